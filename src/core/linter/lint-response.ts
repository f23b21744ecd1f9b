import { applyFixes, type FixResult } from "../diagnostics/apply-fixes.ts";
import { type FindingLocation, type Report, toReport } from "../diagnostics/finding.ts";
import { groupDiagnostics } from "../diagnostics/group.ts";
import { runRules } from "../diagnostics/run-rules.ts";
import { findStatusLine, isBodyMissing, splitCurlOutput } from "../discovery/curl-output.ts";
import { getFinalUrl } from "../discovery/response.ts";
import { traverseCurlOutput } from "../discovery/traverse.ts";
import { MAX_BYTES } from "../manifest/limits.ts";
import { RESPONSE_RULES } from "../rules/discovery/response-rules.ts";
import { createLineIndex } from "../text/lines.ts";
import type { TextRange } from "../text/range.ts";
import { findManifestEdits } from "./fix-manifest.ts";
import { lintManifest } from "./lint-manifest.ts";

export const isCurlOutput = (text: string): boolean => findStatusLine(text) !== undefined;

/** Applies the safe fixes to a manifest, or to the body of pasted curl output. */
export const fixManifestOrResponse = (original: string): FixResult =>
  applyFixes(original, (text) => {
    const output = splitCurlOutput(text);
    if (!output) return findManifestEdits(text);
    const edits = output.status === 200 ? findManifestEdits(output.body) : [];
    return edits.map((edit) => ({ ...edit, ...output.toOriginal(edit) }));
  });

/** Lints the headers and body of curl output, with locations relative to `text`. Lints any other text as a manifest. */
export function lintManifestOrResponse(text: string): Report {
  const output = text.length > MAX_BYTES ? undefined : splitCurlOutput(text);
  if (!output) return lintManifest(text);

  const findLine = createLineIndex(text);
  const addLinePosition = (range: TextRange) => ({ ...range, ...findLine(range.offset) });
  const headFindings = groupDiagnostics(
    runRules(RESPONSE_RULES, (emit) => traverseCurlOutput(output, emit)),
    ({ header = "" }) => ({ pointer: "", ...addLinePosition(output.headerLines.get(header) ?? output.statusLine) }),
  );
  if (output.status !== 200 || isBodyMissing(output)) return toReport("unread", headFindings);

  const toOriginalLocation = <Location extends FindingLocation>(location: Location) => ({
    ...location,
    ...addLinePosition(output.toOriginal(location)),
  });
  const { kind, findings } = lintManifest(output.body, getFinalUrl(output)?.href);
  const bodyFindings = findings.map((finding) => ({
    ...toOriginalLocation(finding),
    repeats: finding.repeats.map(toOriginalLocation),
  }));
  return toReport(kind, [...headFindings, ...bodyFindings]);
}
