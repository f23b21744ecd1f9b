import { existsSync, lstatSync, realpathSync } from "node:fs";
import type { SourceFile } from "../../core/analysis/source-text.ts";
import { TargetError } from "../target-error.ts";
import { readSourceFiles, type SourceListing } from "./source-files.ts";

/** Reads the source files under `paths`. A file that several paths or symbolic links lead to is listed once. */
export async function readProjectFiles(paths: string[]): Promise<SourceListing> {
  const filesByRealPath = new Map<string, SourceFile>();
  const readErrors: string[] = [];
  for (const filePath of paths) {
    if (!existsSync(filePath)) throw new TargetError(`${filePath}: No such file or directory.`);
    const listing = await readSourceFiles(filePath).catch((error: Error) => {
      throw new TargetError(`${filePath}: ${error.message}`);
    });
    readErrors.push(...listing.readErrors);
    for (const file of listing.files) {
      const realPath = realpathSync.native(file.name);
      if (!filesByRealPath.has(realPath) || !lstatSync(file.name).isSymbolicLink()) filesByRealPath.set(realPath, file);
    }
  }
  return { files: [...filesByRealPath.values()], readErrors };
}
