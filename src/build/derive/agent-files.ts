import { select } from "hast-util-select";
import { getMarkdownPath, SITE_NAME } from "../../core/site.ts";
import { PLACEHOLDER_URL } from "../../node/publish/placeholder.ts";
import type { BuiltPage } from "./built-pages.ts";
import { convertPageToMarkdown } from "./markdown.ts";

/** The heading that lists `page` in llms.txt. The format reserves "Optional" for links that an agent may skip. */
function getSectionHeading({ group, document }: BuiltPage): string {
  if (group === "tab") return "The five tabs";
  if (group === "rule") return "Optional";
  return String(select(".sidebar", document)?.properties.dataGroup ?? "Index");
}

/** Generates each page's Markdown version, the llms*.txt files and pages.json, keyed by path. */
export function generateAgentFiles(allPages: BuiltPage[]): Record<string, string> {
  const { origin, base } = PLACEHOLDER_URL;
  const pages = allPages.filter((page) => page.group !== "utility");
  const toAbsoluteUrl = (path: string) => origin + base + path.slice(1);
  const markdownUrls = new Map(
    pages.map((page) => [base + page.path.slice(1), toAbsoluteUrl(getMarkdownPath(page.path))]),
  );

  const markdownPages = pages.map((page) => {
    const markdown = convertPageToMarkdown(page, (href) => {
      if (href.startsWith("#")) return toAbsoluteUrl(getMarkdownPath(page.path)) + href;
      if (!href.startsWith("/")) return href;
      return href.replace(/^[^#]*/, (target) => markdownUrls.get(target) ?? origin + target);
    });
    return { ...page, markdown, url: toAbsoluteUrl(getMarkdownPath(page.path)) };
  });

  // Rule pages are omitted: there are too many, and /rules/ already links to them.
  const indexedPages = markdownPages.filter(
    (page) => page.group === "tab" || page.group === "reference" || page.path === "/rules/",
  );
  const formatLink = (page: (typeof markdownPages)[number]) => `- [${page.title}](${page.url}): ${page.description}`;
  const home = markdownPages.find((page) => page.group === "home");
  const index = [
    `# ${SITE_NAME}`,
    `> ${home?.description}`,
    `Start with [the overview](${home?.url}), or take the whole reference in [one file](${toAbsoluteUrl("/llms-full.txt")}).`,
    `The checkers' rules are in [a file of their own](${toAbsoluteUrl("/llms-rules.txt")}).`,
    ...[...Map.groupBy(indexedPages, getSectionHeading)].map(([heading, members]) =>
      [`## ${heading}\n`, ...members.map(formatLink)].join("\n"),
    ),
  ];

  const joinMarkdown = (selectedPages: typeof markdownPages) =>
    selectedPages.map((page) => page.markdown).join("\n---\n\n");
  return {
    ...Object.fromEntries(markdownPages.map((page) => [getMarkdownPath(page.path), page.markdown])),
    "/llms.txt": `${index.join("\n\n")}\n`,
    "/llms-full.txt": joinMarkdown(markdownPages.filter((page) => page.group !== "rule")),
    "/llms-rules.txt": joinMarkdown(markdownPages.filter((page) => page.group === "rule")),
    "/pages.json": JSON.stringify({
      pages: markdownPages.map(({ path, title, description, url }) => ({ path, title, description, markdown: url })),
    }),
  };
}
