import type { Element, ElementContent } from "hast";
import { select, selectAll } from "hast-util-select";
import { toMdast } from "hast-util-to-mdast";
import { toString as getTextContent } from "hast-util-to-string";
import { gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";
import { type BuiltPage, cloneWithout } from "./built-pages.ts";

const createText = (value: string): ElementContent => ({ type: "text", value });
const createElement = (tagName: string, children: ElementContent[], properties = {}): Element => ({
  type: "element",
  tagName,
  properties,
  children,
});

function flattenCodeBlock(figure: Element): void {
  const caption = selectAll("figcaption > :is(span, small)", figure).map(getTextContent);
  const code = createElement("code", [createText(getTextContent(select("pre", figure) ?? figure))], {
    className: [`language-${figure.properties.dataLang ?? "text"}`],
  });
  figure.children = [
    createElement("p", [createElement("em", [createText(caption.join(", "))])]),
    createElement("pre", [code]),
  ];
}

/** `rewriteHref` maps each link's `href` to the URL to use in the Markdown. */
export function convertPageToMarkdown(page: BuiltPage, rewriteHref: (href: string) => string): string {
  const content = cloneWithout(page.content, "[aria-hidden]");
  for (const figure of selectAll("figure.code", content)) flattenCodeBlock(figure);
  for (const link of selectAll(":is(h2, h3) > a[href^='#']", content)) link.tagName = "span";
  for (const link of selectAll("a[href]", content)) link.properties.href = rewriteHref(String(link.properties.href));
  for (const mark of selectAll(".mark", content)) {
    const [label, note] = selectAll("b, small", mark).map(getTextContent);
    mark.children = [createElement("strong", [createText(note ? `${label} (${note})` : `${label}`)])];
  }
  return toMarkdown(toMdast(content), { bullet: "-", extensions: [gfmToMarkdown({ tablePipeAlign: false })] });
}
