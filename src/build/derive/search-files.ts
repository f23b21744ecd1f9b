import { readFile } from "node:fs/promises";
import * as pagefind from "pagefind";
import { QUICK_INDEX_PATH, SUMMARIES_PATH } from "../../core/search/quick-index.ts";
import type { BuiltPage } from "./built-pages.ts";
import { buildQuickIndex, HINTS_FILE } from "./quick-index.ts";
import { getSectionPath, type Section, splitSections, summarizeSection } from "./sections.ts";

/** Pagefind also writes its own interface, a worker and a second engine, none of which the site loads. */
const UNUSED = /ui\.(js|css)$|highlight\.js$|worker\.js$|^wasm\.unknown/;

async function runPagefind(sections: Section[]): Promise<pagefind.IndexFile[]> {
  try {
    const { index, errors } = await pagefind.createIndex({ forceLanguage: "en" });
    if (!index) throw new Error(`Pagefind did not start: ${errors.join(" ")}`);
    for (const section of sections) {
      const { page, heading, prose, code } = section;
      const added = await index.addCustomRecord({
        url: getSectionPath(section),
        content: `${prose} ${code}`.trim() || heading,
        language: "en",
        meta: heading ? { title: heading, page: page.title } : { title: page.title },
      });
      if (added.errors.length) throw new Error(`Pagefind could not index ${page.path}: ${added.errors.join(" ")}`);
    }
    return (await index.getFiles()).files.filter((file) => !UNUSED.test(file.path));
  } finally {
    await pagefind.close();
  }
}

/** The quick index and Pagefind's files, by path. Both hold one record for each section. */
export async function generateSearchFiles(pages: BuiltPage[]): Promise<Record<string, string | Uint8Array>> {
  const sections = pages.flatMap(splitSections);
  const engineFiles = await runPagefind(sections);
  const hints = JSON.parse(await readFile(HINTS_FILE, "utf8"));
  const quickIndex = buildQuickIndex(sections, hints);
  const summaries = sections
    .slice(0, quickIndex.sections.length)
    .map((each) => [getSectionPath(each), summarizeSection(each)]);
  return {
    [QUICK_INDEX_PATH]: JSON.stringify(quickIndex),
    [SUMMARIES_PATH]: JSON.stringify(Object.fromEntries(summaries)),
    ...Object.fromEntries(engineFiles.map((file) => [`/pagefind/${file.path}`, file.content])),
  };
}
