import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { fromHtml } from "hast-util-from-html";
import { selectAll } from "hast-util-select";
import { getSourceFile, listPagePaths } from "./built-site.ts";

/** Finds the broken internal links, assets and anchors in `root`, each with its source file. */
export function findDeadLinks(root, base = "/", project = ".") {
  const getFilePath = (page) => path.join(root, /(^|\/)$/.test(page) ? `${page}index.html` : page);
  const trees = new Map(listPagePaths(root).map((page) => [page, fromHtml(readFileSync(getFilePath(page), "utf8"))]));
  const ids = new Map(
    [...trees].map(([page, tree]) => [page, selectAll("[id]", tree).map((node) => node.properties.id)]),
  );

  function isDead(url) {
    if (!url.pathname.startsWith(base)) return true;
    const target = decodeURI(url.pathname.slice(base.length));
    if (!existsSync(getFilePath(target)) || !statSync(getFilePath(target)).isFile()) return true;
    return url.hash !== "" && !ids.get(target)?.includes(decodeURIComponent(url.hash.slice(1)));
  }

  return [...trees].flatMap(([page, tree]) =>
    selectAll("[href], [src], [data-copy^='/']", tree)
      .map(({ properties }) => properties.href ?? properties.src ?? properties.dataCopy)
      .filter((link) => {
        const url = new URL(link, `http://site.test${base}${page}`);
        return url.host === "site.test" && isDead(url);
      })
      .map((link) => `${getSourceFile(page, project)}: ${link}`),
  );
}
