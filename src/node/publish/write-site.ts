import { promisify } from "node:util";
import { brotliCompress, gzip } from "node:zlib";
import { generateCaddyConfig } from "../../core/hosting/caddy.ts";
import { HOSTING_DIRECTORY, SITE_METADATA_FILE, WELL_KNOWN_DIRECTORY } from "../../core/hosting/file-patterns.ts";
import type { HostedSite } from "../../core/hosting/headers.ts";
import { generateHeadersFile } from "../../core/hosting/headers-file.ts";
import { generateNginxConfig } from "../../core/hosting/nginx.ts";
import { type FileMap, writeFiles } from "./files.ts";
import { applyPagePolicy } from "./page-policy.ts";
import { ABSOLUTE_FILES, replacePlaceholderUrl } from "./placeholder.ts";
import type { SiteUrl } from "./site-url.ts";

/** Other files contain no site URL, and are already compressed. */
const TEXT_FILE = /\.(css|html|js|json|md|svg|txt|xml)$/;

/** The asynchronous zlib calls run in parallel on Node's thread pool. */
const createCompressedCopies = async (name: string, text: string) => ({
  [`${name}.br`]: await promisify(brotliCompress)(text),
  [`${name}.gz`]: await promisify(gzip)(text, { level: 9 }),
});

/** Returns the files to write for one rendered file, keyed by path. */
async function createOutputFiles(name: string, data: Uint8Array, siteUrl: SiteUrl) {
  if (!siteUrl.origin && ABSOLUTE_FILES.includes(name)) return {};
  if (!TEXT_FILE.test(name)) return { [name]: data };
  const resolvedText = replacePlaceholderUrl(new TextDecoder().decode(data), siteUrl);
  const text = name.endsWith(".html") ? applyPagePolicy(resolvedText, name) : resolvedText;
  // Every file in .well-known is public, so compressed copies there would get their own URLs.
  return { [name]: text, ...(!name.startsWith(WELL_KNOWN_DIRECTORY) && (await createCompressedCopies(name, text))) };
}

/** Writes the site for `siteUrl`. Do not modify the written pages: each CSP contains hashes of their inline code. */
export async function writeSite(renderedFiles: FileMap, siteUrl: SiteUrl, outputDirectory: string): Promise<void> {
  const outputFiles = await Promise.all(
    Object.entries(renderedFiles).map(([name, data]) => createOutputFiles(name, data, siteUrl)),
  );
  const site: HostedSite = { url: siteUrl.origin && siteUrl.origin + siteUrl.base, base: siteUrl.base };
  writeFiles(outputDirectory, {
    ...Object.assign({}, ...outputFiles),
    // Without it, GitHub Pages drops _astro and .well-known.
    ".nojekyll": "",
    _headers: generateHeadersFile(site),
    [`${HOSTING_DIRECTORY}/nginx.conf`]: generateNginxConfig(site),
    [`${HOSTING_DIRECTORY}/Caddyfile`]: generateCaddyConfig(site),
    // Written last, so that its presence marks a complete site.
    [SITE_METADATA_FILE]: `${JSON.stringify(site, null, 2)}\n`,
  });
}
