import { type DefaultTreeAdapterTypes, defaultTreeAdapter, parse } from "parse5";
import { resolveUrl } from "../http/url.ts";
import { isManifestRelation } from "./link-header.ts";

type Element = DefaultTreeAdapterTypes.Element;

export interface LinkTags {
  /** The unresolved `href` of each manifest link tag in the head. */
  hrefs: string[];
  base: URL;
  /** Whether a manifest link tag is outside the head. */
  isOutsideHead: boolean;
}

/** Parsing time is quadratic in the nesting depth. */
const MAX_NESTING_DEPTH = 512;
const STOP_PARSING = Symbol("the rest of the page cannot change the result");

const getAttribute = (element: Element, name: string) => element.attrs.find((item) => item.name === name)?.value;
const isInHead = (element: Element) => element.parentNode?.nodeName === "head";

/** Finds the manifest's link tags as a browser would, so that one in a comment or a script does not count. */
export function findLinkTags(html: string, pageUrl: URL): LinkTags {
  const links: Element[] = [];
  let baseHref: string | undefined;
  let depth = 0;
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    createElement(...args) {
      const element = defaultTreeAdapter.createElement(...args);
      if (element.tagName === "link" && isManifestRelation(getAttribute(element, "rel"))) links.push(element);
      if (element.tagName === "base") baseHref ??= getAttribute(element, "href");
      return element;
    },
    onItemPush({ tagName }) {
      if (++depth > MAX_NESTING_DEPTH || (tagName === "body" && links.length > 0)) throw STOP_PARSING;
    },
    onItemPop: () => depth--,
  };
  try {
    if (/mcp-manifest/i.test(html)) parse(html, { treeAdapter });
  } catch (error) {
    if (error !== STOP_PARSING) throw error;
  }
  return {
    hrefs: links.filter(isInHead).map((link) => getAttribute(link, "href")?.trim() ?? ""),
    base: resolveUrl(baseHref ?? "", pageUrl) ?? pageUrl,
    isOutsideHead: !links.every(isInHead),
  };
}
