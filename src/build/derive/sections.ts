import type { Element, ElementContent } from "hast";
import { toString as getText } from "hast-util-to-string";
import { type BuiltPage, cloneWithout } from "./built-pages.ts";

/** The text from one heading to the next: what a search hit points to. A page's opening has no heading. */
export interface Section {
  page: BuiltPage;
  anchor: string;
  heading: string;
  prose: string;
  code: string;
  /** Where its links lead, with their text. */
  links: [href: string, text: string][];
  /** The API names that it defines, from `data-names`, each with its `data-name-rank`. */
  names: [name: string, rank: number][];
}

const INLINE_ELEMENTS = new Set(["a", "b", "strong", "em", "i", "code", "span", "mark", "time"]);
export const getSectionPath = ({ page, anchor }: Section): string => (anchor ? `${page.path}#${anchor}` : page.path);
const collapseWhitespace = (text: string) => text.replace(/\s+/g, " ").trim();

function createSection(page: BuiltPage, anchor: string, heading: string): Section {
  return { page, anchor, heading, prose: "", code: "", links: [], names: [] };
}

/** A heading with `data-search="merge"` adds its text to the page's opening. `data-search="skip"` omits an element. */
export function splitSections(page: BuiltPage): Section[] {
  const opening = createSection(page, "", "");
  const sections = [opening];
  let section = opening;

  function collectNames({ properties }: Element): void {
    const rank = Number(properties.dataNameRank ?? 0);
    for (const name of String(properties.dataNames ?? "").match(/\S+/g) ?? []) section.names.push([name, rank]);
  }

  function visit(node: ElementContent): void {
    if (node.type === "text") section.prose += node.value;
    if (node.type !== "element") return;
    if (node.tagName === "a") section.links.push([String(node.properties.href), getText(node)]);
    const isHeading = /^h[23]$/.test(node.tagName) && node.properties.id;
    if (isHeading && node.properties.dataSearch === "merge") section = opening;
    else if (isHeading) {
      section = createSection(page, String(node.properties.id), collapseWhitespace(getText(node)));
      sections.push(section);
    }
    collectNames(node);
    if (isHeading) return;
    if (node.properties.dataLang === "text") section.prose += ` ${getText(node)} `;
    else if (node.tagName === "pre") section.code += `${getText(node)}\n`;
    else visitChildren(node);
  }

  function visitChildren({ children, tagName }: Element): void {
    children.forEach(visit);
    if (!INLINE_ELEMENTS.has(tagName)) section.prose += " ";
  }

  // A rule's examples are near copies of one manifest, so only its explanation is indexed.
  const examples = page.group === "rule" ? "h2, h2 ~ *, p:has(.severity), " : "";
  visitChildren(
    cloneWithout(
      page.content,
      `${examples}[data-search=skip], h1, .byline, .mark, .code figcaption, thead, .cards:not(.diagram), .index`,
    ),
  );
  return sections.map((entry) => ({
    ...entry,
    prose: collapseWhitespace(entry.prose),
    code: collapseWhitespace(entry.code),
  }));
}

const SUMMARY_LENGTH = 120;

export function summarizeSection({ prose, code }: Section): string {
  const text = prose || code;
  return text.length <= SUMMARY_LENGTH ? text : `${text.slice(0, text.lastIndexOf(" ", SUMMARY_LENGTH))}…`;
}
