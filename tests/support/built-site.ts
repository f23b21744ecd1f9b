import { existsSync, globSync, readdirSync, statSync } from "node:fs";
import { isPublicFile } from "../../src/node/server/built-site.ts";

/** Lists the pages in `root` as URLs relative to the base path: ``, `manifest/`, `404.html`. */
export const listPagePaths = (root) =>
  globSync("**/*.html", { cwd: root })
    .map((file) => file.replace(/index\.html$/, ""))
    .filter((page) => !page.startsWith("playground/") || page === "playground/")
    .sort();

/** Returns the URL path of the largest page under `directory`. */
export function findLargestPage(directory) {
  const [file] = globSync(`dist/${directory}/*/index.html`).sort((a, b) => statSync(b).size - statSync(a).size);
  return file.replace(/^dist|index\.html$/g, "");
}

export const TABS = globSync("*.mdx", { cwd: "content/spec" }).map((file) => file.replace(".mdx", "/"));

/** Returns the content file that `page` is built from, for error messages. */
export function getSourceFile(page, project = ".") {
  const name = page.replace(/\/$/, "") || "home";
  const candidates = [`content/spec/${name}.mdx`, `content/${name}.mdx`, `content/${name}`];
  return candidates.find((file) => existsSync(`${project}/${file}`)) ?? `/${page}`;
}

export const listPublicFiles = (root) =>
  readdirSync(root, { recursive: true })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => isPublicFile(root, file));
