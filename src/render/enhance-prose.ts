import { fromHtml } from "hast-util-from-html";
import { toHtml } from "hast-util-to-html";
import { toSitePath } from "../ui/site-path.ts";
import { linkApiNames } from "./api-links.ts";
import { markDates } from "./dates.ts";

/** Adds the markup that authors do not write: links for API names, and `time` elements for dates. */
export function enhanceProse(html: string, pageUrl: URL): string {
  const tree = fromHtml(html, { fragment: true });
  linkApiNames(tree, pageUrl.pathname, toSitePath);
  markDates(tree);
  return toHtml(tree);
}
