import type { LinePosition, TextRange } from "../text/range.ts";
import type { DocumentKind } from "./document-kinds.ts";

export type Severity = "error" | "warning";

export interface FindingLocation extends TextRange, LinePosition {
  /** A JSON pointer, which is empty for the whole file. For a missing field, it names the object that lacks it. */
  pointer: string;
}

export interface Finding extends FindingLocation {
  /** Explained at `/rules/<rule>/`. */
  rule: string;
  severity: Severity;
  /** Plain text, with names in `backticks`. */
  message: string;
  /** The number of occurrences, including this one. */
  count: number;
  /** The locations of up to 100 further occurrences. */
  repeats: FindingLocation[];
  /** Whether at least one occurrence has an automatic fix. */
  fixable: boolean;
  /** A page to read besides the rule's own, as a path from the site's root. */
  see?: string;
}

export interface Report {
  kind: DocumentKind;
  /** True when no finding is an error. */
  valid: boolean;
  findings: Finding[];
}

/** Sorts errors before warnings, and then by offset. */
export function toReport(kind: DocumentKind, findings: Finding[]): Report {
  const getRank = (finding: Finding) => (finding.severity === "error" ? 0 : 1);
  return {
    kind,
    valid: findings.every((finding) => finding.severity !== "error"),
    findings: findings.toSorted((a, b) => getRank(a) - getRank(b) || a.offset - b.offset),
  };
}

/** Splits a message at its backticks, for showing names as code. */
export const splitMessage = (message: string): { text: string; isCode: boolean }[] =>
  message.split("`").map((text, index) => ({ text, isCode: index % 2 === 1 }));
