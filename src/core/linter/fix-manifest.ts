import { applyFixes, type FixResult } from "../diagnostics/apply-fixes.ts";
import { getFixRanges } from "../json/fix.ts";
import { parseDocument } from "../manifest/parse.ts";
import type { TextEdit } from "../text/edits.ts";
import { collectManifestDiagnostics } from "./lint-manifest.ts";

/** Applies every safe fix and leaves the rest of `text` unchanged. */
export const fixManifest = (text: string): FixResult => applyFixes(text, findManifestEdits);

export function findManifestEdits(text: string): TextEdit[] {
  const document = parseDocument(text);
  const fixable = collectManifestDiagnostics(document).filter(({ fix }) => fix);
  // Syntax errors are fixed first, in a pass of their own, because the other fixes parse their source as JSON.
  const syntaxErrors = fixable.filter(({ location }) => "offset" in location);
  const ranges = (syntaxErrors.length > 0 ? syntaxErrors : fixable).flatMap((diagnostic) =>
    getFixRanges(diagnostic, document.sourceMap),
  );
  // Several diagnostics may rewrite the same range. The first one applies.
  const rangesByKey = new Map(ranges.toReversed().map((range) => [`${range.offset}+${range.length}`, range]));
  return [...rangesByKey.values()].reverse().map(({ offset, length, transform }) => ({
    offset,
    length,
    replacement: transform(text.slice(offset, offset + length)),
  }));
}
