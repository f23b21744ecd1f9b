import { glob, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Plugin } from "vite";
import { PLACEHOLDER_URL } from "../node/publish/placeholder.ts";

const MODULE_SCRIPT = new RegExp(`<script type="module" src="${PLACEHOLDER_URL.base}([^"]+)"`, "g");

/** Adds `modulepreload` links. Astro references only the entry script, so each import level would cost a round trip. */
export function createModulePreloader(): { plugin: Plugin; injectLinks(directory: string): Promise<void> } {
  const importsByChunk = new Map<string, string[]>();

  function addPreloadLinks(html: string): string {
    const chunkFiles = new Set([...html.matchAll(MODULE_SCRIPT)].map(([, file = ""]) => file));
    for (const file of chunkFiles) for (const imported of importsByChunk.get(file) ?? []) chunkFiles.add(imported);
    const links = [...chunkFiles].map((file) => `<link rel="modulepreload" href="${PLACEHOLDER_URL.base}${file}">`);
    return html.replace("</title>", `</title>${links.join("")}`);
  }

  return {
    plugin: {
      name: "module-preloads",
      writeBundle(_options, bundle) {
        for (const output of Object.values(bundle))
          if (output.type === "chunk") importsByChunk.set(output.fileName, output.imports);
      },
    },
    async injectLinks(directory) {
      for await (const name of glob("**/index.html", { cwd: directory })) {
        const file = path.join(directory, name);
        await writeFile(file, addPreloadLinks(await readFile(file, "utf8")));
      }
    },
  };
}
