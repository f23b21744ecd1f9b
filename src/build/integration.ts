import { existsSync } from "node:fs";
import { mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { AstroIntegration } from "astro";
import { readFiles } from "../node/publish/files.ts";
import { packSite, publishSite, RENDERED_SITE } from "../node/publish/package.ts";
import { PLACEHOLDER_URL } from "../node/publish/placeholder.ts";
import { readSiteUrl } from "../node/publish/site-url.ts";
import { bundleCli } from "./bundle-cli.ts";
import { deriveFiles } from "./derive/derive.ts";
import { generateSources } from "./generate-sources.ts";
import { generateTemplates } from "./generate-templates.ts";
import { serveLastBuild } from "./last-build.ts";
import { createModulePreloader } from "./preload-modules.ts";
import { assertNoUnknownPages } from "./unknown-pages.ts";

/** Astro empties its output directory before it builds, so it renders here rather than into `dist`. */
const RENDER_DIRECTORY = ".cache/rendered/";

/** Replaces `directory` only after `writeContents` succeeds, so a failed build leaves it intact. */
async function replaceDirectory(
  directory: string,
  writeContents: (newDirectory: string) => Promise<void>,
): Promise<void> {
  const tempDirectory = await mkdtemp(`${directory}-`);
  try {
    await writeContents(path.join(tempDirectory, "new"));
    if (existsSync(directory)) await rename(directory, path.join(tempDirectory, "old"));
    await rename(path.join(tempDirectory, "new"), directory);
  } finally {
    await rm(tempDirectory, { recursive: true });
  }
}

/** Extends `astro build` to generate sources, derive files, bundle the CLI and publish the site. */
export function createSiteIntegration(): AstroIntegration {
  const siteUrl = readSiteUrl();
  const preloader = createModulePreloader();
  let outDir: string;
  return {
    name: "whole-site",
    hooks: {
      async "astro:config:setup"({ command, config, updateConfig }) {
        assertNoUnknownPages();
        await Promise.all([generateSources(), generateTemplates()]);
        outDir = path.resolve(fileURLToPath(config.outDir));
        updateConfig({ vite: { plugins: [preloader.plugin] } });
        if (command !== "build") updateConfig({ base: siteUrl.base });
        else
          updateConfig({
            site: PLACEHOLDER_URL.origin,
            base: PLACEHOLDER_URL.base,
            outDir: new URL(RENDER_DIRECTORY, config.root),
          });
      },
      "astro:server:setup"({ server }) {
        server.middlewares.use(serveLastBuild(outDir, siteUrl.base));
      },
      async "astro:build:done"() {
        await preloader.injectLinks(RENDER_DIRECTORY);
        await Promise.all([deriveFiles(RENDER_DIRECTORY), bundleCli()]);
        await writeFile(RENDERED_SITE, packSite(await readFiles(RENDER_DIRECTORY)));
        await replaceDirectory(outDir, (newDirectory) => publishSite(".", siteUrl, newDirectory));
      },
    },
  };
}
