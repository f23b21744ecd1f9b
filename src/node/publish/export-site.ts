import { readdirSync, renameSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { publishSite } from "./package.ts";
import type { SiteUrl } from "./site-url.ts";

/** The staging directory is inside the output directory, which may be a mount point or have a read-only parent. */
const STAGING_PREFIX = ".webmcp-spec-browser-export-";

const isStagingDirectory = (name: string) => name.startsWith(STAGING_PREFIX);

/** A staging directory left by a killed export does not count as content. */
function assertEmptyDirectory(directory: string): void {
  const name = JSON.stringify(directory);
  const stats = statSync(directory, { throwIfNoEntry: false });
  if (!stats) return;
  if (!stats.isDirectory()) throw new Error(`${name} is a file: expected a new or empty directory.`);
  if (!readdirSync(directory).every(isStagingDirectory)) {
    throw new Error(`${name} is not empty: expected a new or empty directory.`);
  }
}

/** Writes the site to a staging directory, then moves it into `outputDirectory`, which must be new or empty. */
export async function exportSite(packageRoot: string, siteUrl: SiteUrl, outputDirectory: string): Promise<void> {
  assertEmptyDirectory(outputDirectory);
  const stagingDirectory = path.join(outputDirectory, STAGING_PREFIX + crypto.randomUUID());
  try {
    await publishSite(packageRoot, siteUrl, stagingDirectory);
    // Another process may have written here during compression.
    assertEmptyDirectory(outputDirectory);
    for (const name of readdirSync(stagingDirectory)) {
      renameSync(path.join(stagingDirectory, name), path.join(outputDirectory, name));
    }
  } finally {
    rmSync(stagingDirectory, { recursive: true, force: true });
  }
  for (const name of readdirSync(outputDirectory).filter(isStagingDirectory)) {
    rmSync(path.join(outputDirectory, name), { recursive: true, force: true });
  }
}
