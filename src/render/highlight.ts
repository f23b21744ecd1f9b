import path from "node:path";
import type { Element, ElementContent } from "hast";
import { toHtml } from "hast-util-to-html";
import { type BundledLanguage, bundledLanguages, getSingletonHighlighter, type ThemedToken } from "shiki";
import { GRAMMARS } from "./grammars.ts";

/** Maps each token class to its TextMate scopes. code.css defines the colors for both themes. */
const SCOPES_BY_CLASS = {
  k: ["keyword", "storage", "variable.language"],
  s: ["string", "punctuation.definition.string"],
  n: ["constant", "entity.name.constant"],
  c: ["comment", "punctuation.definition.comment"],
  f: ["entity.name.function", "support.function", "entity.name.command"],
  p: ["support.type.property-name", "meta.object-literal.key", "entity.other.attribute-name", "entity.name.tag.http"],
  t: ["entity.name.tag", "support.class.component"],
  "": ["keyword.operator", "string.unquoted.argument", "meta.template.expression"],
};
const MAX_INDENT_LEVEL = 8;

// Shiki returns only colors, so this theme encodes each class's index as a color.
const classes = Object.keys(SCOPES_BY_CLASS);
const theme = {
  name: "classes",
  fg: "#999999",
  settings: Object.values(SCOPES_BY_CLASS).map((scope, index) => ({
    scope,
    settings: { foreground: `#00000${index}` },
  })),
};

const createSpan = (className: string[], children: ElementContent[]): Element => ({
  type: "element",
  tagName: "span",
  properties: { className },
  children,
});

const WORD_BREAK: Element = { type: "element", tagName: "wbr", properties: {}, children: [] };

function renderToken({ content, color = "" }: ThemedToken, allowsWordBreaks: boolean): ElementContent[] {
  const segments = allowsWordBreaks ? content.split(/(?=\.[a-z])|(?<=\()(?!\))/) : [content];
  const nodes = segments.flatMap((value): ElementContent[] => {
    const text = { type: "text", value } as const;
    if (!allowsWordBreaks) return [text];
    return [...(value.startsWith(".") ? [WORD_BREAK] : []), text, ...(value.endsWith("(") ? [WORD_BREAK] : [])];
  });
  const className = classes[Number.parseInt(color.slice(1), 10)];
  return className && content.trim() ? [createSpan([className], nodes)] : nodes;
}

/** Adds a class for the indent level, which CSS uses for the hanging indent of a wrapped line. */
function renderLine(tokens: ThemedToken[]): string {
  const text = tokens.map((token) => token.content).join("");
  if (!text) return "";
  const indent = Math.min(Math.ceil(text.search(/\S|$/) / 2), MAX_INDENT_LEVEL);
  // A long call chain has no spaces, so without <wbr> it would wrap inside an identifier on a narrow screen.
  const allowsWordBreaks = /\S{32}/.test(text);
  const nodes = tokens.flatMap((token) => renderToken(token, allowsWordBreaks));
  return toHtml(createSpan(indent ? ["l", `i${indent}`] : ["l"], nodes));
}

const findLanguage = (id: string) =>
  GRAMMARS.find(({ name }) => name === id) ??
  (Object.hasOwn(bundledLanguages, id) ? (id as BundledLanguage) : undefined);

/** Detects the language from the extension of `file`, or from a name such as `nginx.conf` or `_headers`. */
export function detectLanguage(file: string): string {
  const { name, ext } = path.parse(file.toLowerCase());
  return [ext.slice(1), name.replace(/^_/, "")].find(findLanguage) ?? "text";
}

/** Returns `code` as HTML. An unknown `lang` is rendered as plain text. */
export async function highlightCode(code: string, lang: string): Promise<string> {
  const language = findLanguage(lang);
  const highlighter = await getSingletonHighlighter({ langs: language ? [language] : [], themes: [theme] });
  const options = { lang: language ? (lang as BundledLanguage) : "text", theme, tokenizeTimeLimit: 0 } as const;
  const lines = highlighter.codeToTokensBase(code, options);
  return lines.map(renderLine).join("\n");
}
