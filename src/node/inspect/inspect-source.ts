import { lintSources } from "../../core/linter/lint-source.ts";
import { formatCount } from "../../core/text/format-count.ts";
import { readSourceFiles, type SourceListing } from "../files/source-files.ts";
import { resolveTarget } from "../files/target.ts";
import { TargetError } from "../target-error.ts";
import type { InspectResult } from "./result.ts";

type TargetOutcome = InspectResult[] | TargetError;

/** Finding no tool is an error. Otherwise a mistyped directory would always pass in CI. */
function createNoToolsResult(source: string, { files, readErrors }: SourceListing): InspectResult {
  const message = `No WebMCP tool was found in ${formatCount(files.length, "source file")}. If tools are created at run time, or come from a dependency or build output, inspect the page's URL.`;
  const emptyLocation = { pointer: "", line: 0, column: 0, offset: 0, length: 0 };
  const finding = { source, rule: "no-page-tools", severity: "error", message, ...emptyLocation } as const;
  const findings = [{ ...finding, count: 1, repeats: [], fixable: false }];
  return { source, kind: "source-files", valid: false, findings, unanalyzed: [], tools: [], notes: readErrors };
}

/** Analyzes all targets together, since one may import from another. */
async function inspectAllTargets(targets: string[]): Promise<Map<string, TargetOutcome>> {
  const outcomes = new Map<string, TargetOutcome>();
  const listings = new Map<string, SourceListing>();
  for (const argument of targets) {
    try {
      const target = resolveTarget(argument, (directory) => directory);
      if (target.type === "site") continue;
      listings.set(argument, await readSourceFiles(target.type === "file" ? target.path : undefined));
    } catch (error) {
      if (!(error instanceof TargetError)) throw error;
      outcomes.set(argument, error);
    }
  }

  const files = new Map([...listings.values()].flatMap(({ files }) => files.map((file) => [file.name, file])));
  const reports = new Map(lintSources([...files.values()]).map((report) => [report.source, report]));
  const reportedNotes = new Set<string>();
  const hasReports = reports.size > 0;
  for (const [argument, listing] of listings) {
    const results = listing.files.flatMap(({ name }): InspectResult[] => {
      const report = reports.get(name);
      // A file that two targets share is reported once.
      if (!report || !reports.delete(name)) return [];
      // A note is printed once in a run, with the first file that has it.
      const notes = report.notes.filter((note) => !reportedNotes.has(note));
      for (const note of notes) reportedNotes.add(note);
      return [{ ...report, notes }];
    });
    results[0]?.notes.push(...listing.readErrors);
    const mayBeEmpty = hasReports && listing.readErrors.length === 0;
    outcomes.set(argument, results.length > 0 || mayBeEmpty ? results : [createNoToolsResult(argument, listing)]);
  }
  return outcomes;
}

const outcomesByTargets = new WeakMap<string[], ReturnType<typeof inspectAllTargets>>();

/** Returns one result for each file of the target `argument` that uses WebMCP. */
export async function inspectSource(argument: string, targets: string[]): Promise<InspectResult[]> {
  const outcomes = outcomesByTargets.get(targets) ?? inspectAllTargets(targets);
  outcomesByTargets.set(targets, outcomes);
  const outcome = (await outcomes).get(argument) ?? [];
  if (outcome instanceof TargetError) throw outcome;
  return outcome;
}
