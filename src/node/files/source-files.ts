import { createReadStream, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { isSourceFile } from "../../core/analysis/source-kind.ts";
import type { SourceFile } from "../../core/analysis/source-text.ts";
import { MAX_BYTES } from "../../core/manifest/limits.ts";
import { TargetError } from "../target-error.ts";
import { readBounded } from "./read-bounded.ts";

export interface SourceListing {
  files: SourceFile[];
  /** Files in a directory that could not be read, each with the reason. */
  readErrors: string[];
}

const ALWAYS_SKIPPED_DIRECTORY =
  /^(\..*|node_modules|bower_components|jspm_packages|vendor|site-packages|__tests__|__mocks__)$/;
/** Skipped only in a project root: elsewhere these names may be routes or modules. */
const PROJECT_OUTPUT_DIRECTORY =
  /^(dist|build|out|_site|coverage|storybook-static|playwright-report|target|tests?|e2e)$/;
const FILE_TOO_LARGE_MESSAGE = `The file is over ${MAX_BYTES / 2 ** 20} MB, the size limit.`;

const toPosixPath = (file: string) => path.normalize(file).replaceAll(path.sep, "/");

function decodeSource(bytes: Buffer): string {
  if (bytes.length > MAX_BYTES) throw new TargetError(FILE_TOO_LARGE_MESSAGE);
  if (bytes.subarray(0, 8).includes(0)) throw new TargetError("The file is not UTF-8 text. Save it as UTF-8.");
  return bytes.toString();
}

const describeReadError = (error: Error) =>
  error instanceof TargetError ? error.message : `Cannot read the file (${error.message}).`;

/** Skips symbolic links to directories, which can point to dependencies or form cycles. */
function walkDirectory(directory: string, listing: SourceListing, isTarget: boolean): void {
  const entries = readdirSync(directory, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  const isProject = isTarget || entries.some(({ name }) => name === "package.json");
  for (const entry of entries) {
    const filePath = path.join(directory, entry.name);
    try {
      if (entry.isDirectory()) {
        const isSkipped =
          ALWAYS_SKIPPED_DIRECTORY.test(entry.name) || (isProject && PROJECT_OUTPUT_DIRECTORY.test(entry.name));
        if (!isSkipped) walkDirectory(filePath, listing, false);
      } else if (isSourceFile(entry.name) && !entry.name.startsWith("._")) {
        const stats = statSync(filePath);
        if (stats.size > MAX_BYTES) throw new TargetError(FILE_TOO_LARGE_MESSAGE);
        if (stats.isFile())
          listing.files.push({ name: toPosixPath(filePath), text: decodeSource(readFileSync(filePath)) });
      }
    } catch (error) {
      listing.readErrors.push(`${toPosixPath(filePath)} was not read. ${describeReadError(error as Error)}`);
    }
  }
}

/** Reads a file, the source files of a directory, or standard input if `filePath` is undefined. */
export async function readSourceFiles(filePath: string | undefined): Promise<SourceListing> {
  const listing: SourceListing = { files: [], readErrors: [] };
  try {
    if (filePath && statSync(filePath).isDirectory()) {
      walkDirectory(filePath, listing, true);
    } else {
      const bytes = await readBounded(
        filePath ? createReadStream(filePath, { highWaterMark: 1 << 20 }) : process.stdin,
      );
      listing.files.push({ name: filePath ? toPosixPath(filePath) : "<stdin>", text: decodeSource(bytes) });
    }
  } catch (error) {
    throw new TargetError(describeReadError(error as Error));
  }
  return listing;
}
