import { realpathSync } from "node:fs";
import path from "node:path";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import type { FileChange } from "../../node/files/replace-files.ts";

/** The path is relative to the working directory, with symbolic links resolved, as `git apply` requires. */
export function formatUnifiedDiff({ name, originalText, text }: FileChange): string {
  const relativePath = path.relative(process.cwd(), realpathSync(name)).replaceAll(path.sep, "/");
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(
    `a/${relativePath}`,
    `b/${relativePath}`,
    originalText,
    text,
    undefined,
    undefined,
    options,
  );
}
