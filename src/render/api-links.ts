import type { Element, ElementContent, Parents } from "hast";
import { toString as getText } from "hast-util-to-string";
import type { ApiEntry } from "../core/webmcp/model.ts";
import { listNames } from "../core/webmcp/names.ts";
import type { ApiName } from "../core/webmcp/page-notes.ts";
import { API_MODEL } from "./api-model.ts";

/** Names that prose also uses for other things: ordinary words, and the manifest's fields. */
const AMBIGUOUS_NAME = /^(?!tool[a-z-]{2})[a-z]+$|^(input|output)Schema$/;
const UNLINKED_ELEMENTS = new Set(["a", "button", "h1", "h2", "h3", "h4", "nav", "pre", "summary", "thead"]);
/** The API that a source label is about, by the label's class. */
const API_BY_CLASS: Record<string, ApiName> = { draft: "draft", "former-draft": "document" };

const ENTRIES_BY_NAME = Map.groupBy(
  API_MODEL.entries.flatMap((entry) => listNames(entry).map((name) => ({ name, entry }))),
  ({ name }) => name,
);

function findEntry(code: string, api: ApiName): ApiEntry | undefined {
  const name = code.replace(/^new (\w+).*/, "$1.constructor").replace(/(?<!=)\(\)$/, "");
  if (AMBIGUOUS_NAME.test(name)) return undefined;
  const entries = ENTRIES_BY_NAME.get(name)?.map(({ entry }) => entry);
  return entries?.find((entry) => entry.api === api) ?? entries?.[0];
}

function getApiContext({ properties }: Element): ApiName | undefined {
  const classNames = (properties.className ?? []) as string[];
  return (properties.dataApi as ApiName | undefined) ?? classNames.map((name) => API_BY_CLASS[name]).find(Boolean);
}

/**
 * Links the first mention of each API name in each section of `tree` to its entry. A name that several APIs have
 * resolves to the API of the enclosing source label or `data-api` attribute, and otherwise to Chrome's.
 * `pageUrl` is the page's own path, and `toUrl` adds the site's base to a path.
 */
export function linkApiNames(tree: Parents, pageUrl: string, toUrl: (path: string) => string): void {
  const linkedUrls = new Set<string>();
  function visit(parent: Parents, api: ApiName): void {
    parent.children = (parent.children as ElementContent[]).map((node) => {
      if (node.type !== "element") return node;
      // A reader can arrive at any heading or table row without having read what precedes it.
      if (/^(h[23]|tr)$/.test(node.tagName)) linkedUrls.clear();
      if (node.tagName === "a") linkedUrls.add(String(node.properties.href));
      if (UNLINKED_ELEMENTS.has(node.tagName)) return node;
      if (node.tagName !== "code") {
        visit(node, getApiContext(node) ?? api);
        return node;
      }
      // A type in IDL already contains its links.
      if (node.children.some(({ type }) => type === "element")) return node;
      const entry = findEntry(getText(node), api);
      const href = entry && toUrl(entry.path);
      if (!href || href === pageUrl || linkedUrls.has(href)) return node;
      linkedUrls.add(href);
      return { type: "element", tagName: "a", properties: { href }, children: [node] };
    });
  }
  visit(tree, "document");
}
