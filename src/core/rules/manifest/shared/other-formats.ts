import { DOCUMENT_KINDS, type DocumentKind } from "../../../diagnostics/document-kinds.ts";

export const KEEP_FILE_HINT = "If something relies on it, leave it as it is";

export const describeOtherFormat = (kind: DocumentKind, purpose: string): string =>
  `This is ${DOCUMENT_KINDS[kind].label}, a different format that ${purpose}. ${KEEP_FILE_HINT}: the manifest rules do not apply.`;
