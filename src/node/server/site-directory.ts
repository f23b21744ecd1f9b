import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/**
 * Returns the package's `dist` directory. The downloadable tarball omits it, so there the site is unpacked into a
 * temporary directory, which is removed synchronously when `signal` aborts.
 */
export async function prepareSiteDirectory(packageRoot: string, signal: AbortSignal): Promise<string> {
  const distDirectory = path.join(packageRoot, "dist");
  if (existsSync(distDirectory)) return distDirectory;
  const directory = mkdtempSync(path.join(tmpdir(), "webmcp-spec-browser-"));
  signal.addEventListener("abort", () => rmSync(directory, { recursive: true, force: true }));
  const { publishSite } = await import("../publish/package.ts");
  await publishSite(packageRoot, { origin: undefined, base: "/" }, directory);
  return directory;
}
