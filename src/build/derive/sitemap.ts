import { PLACEHOLDER_URL } from "../../node/publish/placeholder.ts";
import type { BuiltPage } from "./built-pages.ts";

export function generateSitemapFiles(pages: BuiltPage[]): Record<string, string> {
  const site = PLACEHOLDER_URL.origin + PLACEHOLDER_URL.base;
  const urls = pages.map((page) => `<url><loc>${(site + page.path.slice(1)).replaceAll("&", "&amp;")}</loc></url>`);
  const head = '<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">';
  return {
    "/sitemap.xml": [head, ...urls, "</urlset>\n"].join("\n"),
    "/robots.txt": `User-agent: *\nAllow: /\nSitemap: ${site}sitemap.xml\n`,
  };
}
