import type { JsonFix } from "../../../json/fix.ts";
import type { RecoverableSyntaxError } from "../../../manifest/error-recovery.ts";
import type { ParsedDocument } from "../../../manifest/parse.ts";

/** Returns no fix if the document has a fatal error, because `error` may be a symptom of that one. */
export const createRecoveryFix = (error: RecoverableSyntaxError, document: ParsedDocument): JsonFix | undefined =>
  error.isSafe && !document.fatalError ? () => error.replacement : undefined;
