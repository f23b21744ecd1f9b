import { migrateSources } from "../../core/migration/migrate-sources.ts";
import { formatCount } from "../../core/text/format-count.ts";
import { readProjectFiles } from "../../node/files/read-project.ts";
import { assertReplaceable, listFileChanges, replaceFiles } from "../../node/files/replace-files.ts";
import { escapeControlCharacters } from "../formatters/terminal.ts";
import { formatUnifiedDiff } from "../formatters/unified-diff.ts";
import { parseOptions, UsageError } from "../options.ts";
import { EXIT_CODES } from "../run-targets.ts";
import { runWithAbortOnExit } from "../signals.ts";

const USAGE = `Usage: webmcp-spec-browser migrate [options] PATH...

Rewrites code for any older form of WebMCP, in place, so that it works under document.modelContext,
window.toolManager and Firefox's prototype. What it cannot rewrite is listed, with the edit to make.

A path is one of:
  FILE        HTML, JavaScript, TypeScript, JSX, Vue, Svelte or Astro
  DIRECTORY   all such files in it, except dependencies, build output and tests

Options:
  --dry-run    print a unified diff, and write nothing
  -h, --help   print this help

Exit status: 0 nothing is left to do, 1 manual edits are listed, 2 could not run.`;

const OPTIONS = { "dry-run": { type: "boolean", default: false }, help: { type: "boolean", short: "h" } } as const;

/** Returns the exit code. */
export async function runMigrate(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, OPTIONS);
  if (values.help) {
    console.log(USAGE);
    return EXIT_CODES.success;
  }
  if (positionals.length === 0) throw new UsageError("Missing PATH: expected a file or a directory.");
  const isDryRun = values["dry-run"];
  // In a dry run, standard output holds only the diff.
  const printLine = (line: string) => (isDryRun ? console.error : console.log)(escapeControlCharacters(line));

  const { files, readErrors } = await readProjectFiles(positionals);
  const { fixes, manualEdits } = migrateSources(files);
  const changes = listFileChanges(files, fixes);
  if (isDryRun) {
    changes.forEach(assertReplaceable);
    process.stdout.write(changes.map(formatUnifiedDiff).join(""));
  } else {
    // All writes are synchronous, so with a listener a signal ends the process before the first write or after the last.
    await runWithAbortOnExit(async () => replaceFiles(changes));
    for (const { name } of changes) printLine(`${name}: migrated`);
  }
  for (const { source, line, column, message } of manualEdits)
    printLine(`${source}:${line}:${column}: manual edit: ${message}`);
  readErrors.forEach(printLine);
  const remainingCount = manualEdits.length + readErrors.length;
  const remainder = remainingCount > 0 ? ` ${formatCount(remainingCount, "manual edit")} left.` : "";
  printLine(
    `${isDryRun ? "Would migrate" : "Migrated"} ${changes.length.toLocaleString("en")} of ${formatCount(files.length, "source file")}.${remainder}`,
  );
  return remainingCount > 0 ? EXIT_CODES.invalid : EXIT_CODES.success;
}
