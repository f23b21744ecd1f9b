import { writeFiles } from "../../node/publish/files.ts";
import { PLACEHOLDER_URL } from "../../node/publish/placeholder.ts";
import { generateAgentFiles } from "./agent-files.ts";
import { readBuiltPages } from "./built-pages.ts";
import { generatePageContentFiles } from "./page-contents.ts";
import { generateSearchFiles } from "./search-files.ts";
import { generateSitemapFiles } from "./sitemap.ts";

/**
 * Writes the files that are derived from the pages in `outDir`: search indexes, Markdown, sitemap and page contents.
 */
export async function deriveFiles(outDir: string): Promise<void> {
  const pages = await readBuiltPages(outDir, PLACEHOLDER_URL.base);
  await writeFiles(outDir, {
    ...(await generateSearchFiles(pages)),
    ...generateAgentFiles(pages),
    ...generateSitemapFiles(pages),
    ...generatePageContentFiles(pages),
  });
}
