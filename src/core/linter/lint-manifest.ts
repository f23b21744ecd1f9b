import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { type Finding, type Report, toReport } from "../diagnostics/finding.ts";
import { groupDiagnostics } from "../diagnostics/group.ts";
import { runRules } from "../diagnostics/run-rules.ts";
import { getFixRanges, type JsonFix } from "../json/fix.ts";
import { getLocationRange, type JsonLocation } from "../json/location.ts";
import { toPointer } from "../json/pointer.ts";
import { getJsonPath } from "../json/value.ts";
import { MAX_BYTES } from "../manifest/limits.ts";
import { type ParsedDocument, parseDocument } from "../manifest/parse.ts";
import { findSecrets, type Secret } from "../manifest/secrets.ts";
import { type TraversalOptions, traverseDocument } from "../manifest/traverse.ts";
import { MANIFEST_RULES } from "../rules/manifest/index.ts";
import { createLineIndex, findFloorIndex } from "../text/lines.ts";
import type { TextRange } from "../text/range.ts";

/** Detects the format of `text` and runs the manifest rules on it. `servedFrom` is its URL, if known. */
export function lintManifest(text: string, servedFrom?: string): Report {
  const document = parseDocument(text);
  const secrets = document.kind === "unread" || document.kind === "html" ? [] : findSecrets(text);
  const report = lintDocument(document, text, { servedFrom, secrets });
  if (secrets.length > 0) redactSecrets(report.findings, secrets);
  return report;
}

/** Returns the text of a UTF-8 file, or the report that rejects it. A caller may stop reading one byte past `maxBytes`. */
export function decodeManifest(bytes: Uint8Array, maxBytes = MAX_BYTES): string | Report {
  if (bytes.length > maxBytes)
    return lintDocument({ kind: "unread", text: "", exceededLimit: { unit: "bytes", max: maxBytes } });
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return lintDocument({ kind: "unread", text: "", hasInvalidEncoding: true });
  }
}

/** Returns one diagnostic for each occurrence, before grouping and without redaction of secrets. */
export function collectManifestDiagnostics(
  document: ParsedDocument,
  options: TraversalOptions = {},
): Diagnostic<JsonLocation, JsonFix>[] {
  const diagnostics = runRules(MANIFEST_RULES, (emit) => traverseDocument(document, emit, options));

  // Rewriting a value would drop a syntax error inside it that has no fix, such as a comment.
  const unsafeOffsets = document.recoveredErrors?.filter(({ isSafe }) => !isSafe).map(({ offset }) => offset);
  if (!unsafeOffsets?.length) return diagnostics;
  const containsUnsafeOffset = ({ offset, length }: TextRange) => {
    const nearestOffset = unsafeOffsets[findFloorIndex(unsafeOffsets, offset + length - 1)] as number;
    return nearestOffset >= offset && nearestOffset < offset + length;
  };
  for (const diagnostic of diagnostics) {
    if ("offset" in diagnostic.location) continue;
    if (getFixRanges(diagnostic, document.sourceMap).some(containsUnsafeOffset)) diagnostic.fix = undefined;
  }
  return diagnostics;
}

/** `source` is the text with its byte order mark, which columns do not count. */
function lintDocument(document: ParsedDocument, source = "", options?: TraversalOptions): Report {
  const { kind, sourceMap } = document;
  const getLinePosition = createLineIndex(source);
  const findings = groupDiagnostics(collectManifestDiagnostics(document, options), (location) => {
    const { offset, length } = getLocationRange(location, sourceMap);
    const path = "offset" in location ? (sourceMap?.getPathAtOffset(offset) ?? []) : getJsonPath(location);
    const { line, column } = getLinePosition(offset);
    return { pointer: toPointer(path), line, column, offset, length };
  });
  return toReport(kind, findings);
}

const SECRET_PREFIX_LENGTH = 6;

/** Messages and pointers quote keys and names, which can contain a secret. Matches by prefix, since quotes are truncated. */
function redactSecrets(findings: Finding[], secrets: Secret[]): void {
  const prefixes = new Set(secrets.map(({ value }) => value.slice(0, SECRET_PREFIX_LENGTH)));
  const redactText = (text: string) => {
    for (let offset = 0; offset + SECRET_PREFIX_LENGTH <= text.length; offset++) {
      if (prefixes.has(text.slice(offset, offset + SECRET_PREFIX_LENGTH))) return "…";
    }
    return text;
  };
  for (const finding of findings) {
    finding.message = finding.message.replace(/(?<=`)[^`]+(?=`)/g, redactText);
    for (const location of [finding, ...finding.repeats])
      location.pointer = location.pointer.replace(/[^/]+/g, redactText);
  }
}
