// The `--fix` option of `check` and `inspect`.
import type { SourceFile } from "../core/analysis/source-text.ts";
import type { FixResult } from "../core/diagnostics/apply-fixes.ts";
import { formatCount } from "../core/text/format-count.ts";
import { readProjectFiles } from "../node/files/read-project.ts";
import { listFileChanges, replaceFiles } from "../node/files/replace-files.ts";
import { redactPassword, resolveTarget } from "../node/files/target.ts";
import { TargetError } from "../node/target-error.ts";
import { escapeControlCharacters } from "./formatters/terminal.ts";
import { UsageError } from "./options.ts";
import { runWithAbortOnExit } from "./signals.ts";

type FileKind = "manifest" | "source";

function resolveFilePath(argument: string, kind: FileKind): string {
  try {
    const target = resolveTarget(argument, kind === "source" ? (directory) => directory : undefined);
    if (target.type === "file") return target.path;
  } catch (error) {
    throw error instanceof TargetError ? new TargetError(`${redactPassword(argument)}: ${error.message}`) : error;
  }
  throw new UsageError(`--fix needs a file or a directory, not ${JSON.stringify(argument)}.`);
}

async function findFixes(files: SourceFile[], kind: FileKind): Promise<[string, FixResult][]> {
  if (kind === "manifest") {
    const { fixManifestOrResponse } = await import("../core/linter/lint-response.ts");
    return files.map(({ name, text }) => [name, fixManifestOrResponse(text)]);
  }
  const { fixProject } = await import("../core/linter/fix-sources.ts");
  return fixProject(files);
}

/** Applies the safe fixes to the files of `targets`. It prints to standard error, which keeps `--json` output valid. */
export async function fixTargets(targets: string[], kind: FileKind): Promise<void> {
  const { files } = await readProjectFiles(targets.map((target) => resolveFilePath(target, kind)));
  const fixes = new Map((await findFixes(files, kind)).filter(([, { count }]) => count > 0));
  await runWithAbortOnExit(async () => replaceFiles(listFileChanges(files, fixes)));
  for (const [name, { count }] of fixes)
    console.error(escapeControlCharacters(`${name}: applied ${formatCount(count, "change")}.`));
}
