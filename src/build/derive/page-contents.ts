import { select, selectAll } from "hast-util-select";
import { toHtml } from "hast-util-to-html";
import { toString as getTextContent } from "hast-util-to-string";
import { PAGE_CONTENT_FILE, type PageContent, TAB_CONTENTS_PATH } from "../../core/page-content.ts";
import type { BuiltPage } from "./built-pages.ts";

const extractPageContent = ({ path, document, main }: BuiltPage): PageContent => ({
  path,
  build: String(main.properties.dataBuild),
  title: getTextContent(select("title", document) ?? main),
  head: toHtml(selectAll("[data-page]", document)),
  main: toHtml(main),
  // Skips the first stylesheet, which all pages share.
  styles: selectAll("head style ~ style", document).map(getTextContent).join(""),
});

/** Generates the JSON files for client-side navigation. Pages with their own script or style need a full load. */
export function generatePageContentFiles(pages: BuiltPage[]): Record<string, string> {
  const swappablePages = pages.filter(({ group, main }) => group !== "utility" && !select("script, style", main));
  const tabs = swappablePages.filter(({ group }) => group === "tab" || group === "home");
  return Object.fromEntries([
    [TAB_CONTENTS_PATH, JSON.stringify(tabs.map(extractPageContent))],
    ...swappablePages.map((page) => [page.path + PAGE_CONTENT_FILE, JSON.stringify(extractPageContent(page))]),
  ]);
}
