import { getMarkdownPath } from "../../core/site.ts";
import { toSitePath } from "../../ui/site-path.ts";

/** Accepts a page path with or without an origin, base path, fragment or `.md` extension. */
function normalizePagePath(input: string): string {
  const { pathname } = URL.parse(input.trim(), location.origin) ?? { pathname: input };
  const base = toSitePath("/");
  const sitePath = `${pathname}/`.startsWith(base) ? pathname.slice(base.length - 1) : pathname;
  return sitePath.replace(/(\/index)?(\.md|\.html)?\/?$/, "/");
}

export default async function readPage(input: string) {
  const path = normalizePagePath(input);
  const { pages }: { pages: { path: string }[] } = await (await fetch(toSitePath("/pages.json"))).json();
  if (!pages.some((page) => page.path === path)) {
    return { error: `No page has the path ${path}. Find a path with search_reference, or start from /.` };
  }
  const response = await fetch(toSitePath(getMarkdownPath(path)));
  if (!response.ok) return { error: `GET ${response.url} returned HTTP ${response.status}.` };
  return { path, markdown: await response.text() };
}
