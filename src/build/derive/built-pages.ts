import { glob, readFile } from "node:fs/promises";
import path from "node:path";
import type { Element, Root } from "hast";
import { fromHtml } from "hast-util-from-html";
import { select, selectAll } from "hast-util-select";
import { toString as getTextContent } from "hast-util-to-string";
import { PAGE_KINDS, type PageKind } from "../../core/page-kind.ts";

export interface BuiltPage {
  /** Relative to the site root, without the base path: `/manifest/`. */
  path: string;
  group: PageKind;
  title: string;
  description: string;
  keywords: string;
  document: Root;
  main: Element;
  /** A copy of `main` without navigation, buttons, scripts and other non-content elements. */
  content: Element;
}

const NON_CONTENT_SELECTOR = "nav, button, script, style, svg, template, [data-chrome]";

/** Returns a deep copy of `root` without the elements that match `selector`. */
export function cloneWithout(root: Element, selector: string): Element {
  const excludedNodes = new Set<unknown>(selectAll(selector, root));
  const cloneElement = (node: Element): Element => ({
    ...node,
    properties: { ...node.properties },
    children: node.children
      .filter((child) => !excludedNodes.has(child))
      .map((child) => (child.type === "element" ? cloneElement(child) : { ...child })),
  });
  return cloneElement(root);
}

async function readPage(outDir: string, file: string): Promise<BuiltPage[]> {
  const document = fromHtml(await readFile(path.join(outDir, file), "utf8"));
  const main = select("main#main", document);
  if (!main) return [];
  const pagePath = `/${file.replaceAll(path.sep, "/").replace(/index\.html$/, "")}`;
  const getMetaContent = (name: string) => String(select(`meta[name=${name}]`, document)?.properties.content ?? "");
  const group = main.properties.dataKind as PageKind;
  const title = getTextContent(select("h1", main) ?? main);
  const content = cloneWithout(main, group === "utility" ? "main > :not(h1, .lead)" : NON_CONTENT_SELECTOR);
  const [description, keywords] = [getMetaContent("description"), getMetaContent("keywords")];
  return [{ path: pagePath, group, title, description, keywords, document, main, content }];
}

/** Parses the pages in `outDir`, in reading order. Deriving files from this HTML avoids a second renderer. */
export async function readBuiltPages(outDir: string, base: string): Promise<BuiltPage[]> {
  const files = await Array.fromAsync(glob("**/index.html", { cwd: outDir }));
  const pages = (await Promise.all(files.sort().map((file) => readPage(outDir, file)))).flat();

  // The chain of `rel=next` links defines the reading order.
  const pagesByUrl = new Map(pages.map((page) => [base + page.path.slice(1), page]));
  const readingOrder = new Map<BuiltPage, number>();
  const findLinkedPage = (link?: Element) => pagesByUrl.get(String(link?.properties.href));
  let page = findLinkedPage(select(".tabs a", pages[0]?.document));
  for (; page && !readingOrder.has(page); page = findLinkedPage(select("a[rel=next]", page.main)))
    readingOrder.set(page, readingOrder.size);

  const getSortIndex = (entry: BuiltPage) =>
    readingOrder.get(entry) ?? readingOrder.size + entry.path.split("/").length;
  return pages.sort(
    (a, b) => PAGE_KINDS.indexOf(a.group) - PAGE_KINDS.indexOf(b.group) || getSortIndex(a) - getSortIndex(b),
  );
}
