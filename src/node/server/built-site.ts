import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { isPrivateFile, SITE_METADATA_FILE } from "../../core/hosting/file-patterns.ts";
import type { HostedSite } from "../../core/hosting/headers.ts";

export function readSiteMetadata(root: string): HostedSite {
  const metadataPath = path.join(root, SITE_METADATA_FILE);
  if (!existsSync(metadataPath)) throw new Error(`There is no built site in ${root}. Run npm run build in a checkout.`);
  return JSON.parse(readFileSync(metadataPath, "utf8"));
}

/**
 * Whether `file` may be served. It is relative to `root`, with forward slashes, and must be the canonical path,
 * which excludes `..`, doubled slashes and symbolic links.
 */
export function isPublicFile(root: string, file: string): boolean {
  if (isPrivateFile(file)) return false;
  try {
    const realPath = realpathSync.native(path.join(root, file));
    return (
      path.relative(realpathSync.native(root), realPath).replaceAll(path.sep, "/") === file &&
      statSync(realPath).isFile()
    );
  } catch {
    return false;
  }
}
