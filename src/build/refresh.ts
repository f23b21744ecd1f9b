// Usage: refresh.ts [--keep-url]. Builds into dist, unless that build is up to date and has the same site URL. If
// SITE_URL is unset, the site URL is empty or, with --keep-url, that of the last build.
import { spawnSync } from "node:child_process";
import { existsSync, globSync, readFileSync, statSync } from "node:fs";
import { SITE_METADATA_FILE } from "../core/hosting/file-patterns.ts";
import type { HostedSite } from "../core/hosting/headers.ts";

const METADATA_PATH = `dist/${SITE_METADATA_FILE}`;
// The globs match directories too, whose modification time changes when a file is deleted.
const INPUT_GLOBS = ["{content,public,src}/**", "{content,public,src}/**/.*/**", "astro.config.mjs", "package*.json"];

const lastBuild: HostedSite | undefined = existsSync(METADATA_PATH)
  ? JSON.parse(readFileSync(METADATA_PATH, "utf8"))
  : undefined;
const siteUrl = process.env.SITE_URL ?? (process.argv.includes("--keep-url") ? lastBuild?.url : undefined) ?? "";

function isUpToDate(): boolean {
  if (!lastBuild || (lastBuild.url ?? "") !== siteUrl || !existsSync("lib/cli.js")) return false;
  const buildTimeMs = statSync(METADATA_PATH).mtimeMs;
  return globSync(INPUT_GLOBS, { exclude: ["src/generated"] }).every((input) => statSync(input).mtimeMs <= buildTimeMs);
}

if (!isUpToDate()) {
  console.error(`Building the site${siteUrl && ` for ${siteUrl}`}.`);
  // The build logs to standard error, so that scripts can parse what npm pack prints.
  const env = { ...process.env, SITE_URL: siteUrl };
  process.exitCode = spawnSync(process.execPath, ["src/build/build.ts"], { env, stdio: ["ignore", 2, 2] }).status ?? 1;
}
