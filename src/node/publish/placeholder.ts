import type { SiteUrl } from "./site-url.ts";

/** Pages are rendered once with this URL. Publishing substitutes the real one, so changing it needs no Astro build. */
export const PLACEHOLDER_URL = { origin: "https://origin.placeholder.invalid", base: "/base0placeholder/" };

/** Files that require absolute URLs. They are omitted when the site has no origin. */
export const ABSOLUTE_FILES = ["sitemap.xml", "robots.txt"];

/** Matches a tag that requires an absolute URL, in HTML or in a JSON string. An attribute value may contain `>`. */
const ABSOLUTE_TAG = /<(link|meta) data-absolute(?:=\\?"\\?")?((?:"[^"]*"|[^">])*>)\n?/g;

export function replacePlaceholderUrl(text: string, { origin, base }: SiteUrl): string {
  return text
    .replace(ABSOLUTE_TAG, origin ? "<$1$2" : "")
    .replaceAll(PLACEHOLDER_URL.origin, origin ?? "")
    .replaceAll(PLACEHOLDER_URL.base.slice(0, -1), base.slice(0, -1));
}
