import { HOSTING_DIRECTORY } from "../../core/hosting/file-patterns.ts";
import { exportSite } from "../../node/publish/export-site.ts";
import { readSiteUrl } from "../../node/publish/site-url.ts";
import { runWithAbortOnExit } from "../signals.ts";

export async function runExport(packageRoot: string, outputDirectory: string): Promise<void> {
  const siteUrl = readSiteUrl();
  // All writes are synchronous, so with a listener a signal ends the process before the first write or after the last.
  await runWithAbortOnExit(() => exportSite(packageRoot, siteUrl, outputDirectory));
  const location = siteUrl.origin ? siteUrl.origin + siteUrl.base : "the root of any host";
  console.log(
    `Wrote the site to ${JSON.stringify(outputDirectory)}. Serve it at ${location}; its nginx and Caddy configuration is in ${HOSTING_DIRECTORY}.`,
  );
}
