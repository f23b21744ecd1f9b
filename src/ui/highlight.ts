import { highlightTree, tagHighlighter, tags } from "@lezer/highlight";

export type Language = "json" | "javascript" | "typescript" | "html" | "shell" | "http";
export type Token = { from: number; to: number; className: string };
export type Tokenize = (code: string) => Token[];

const CLASS_HIGHLIGHTER = tagHighlighter([
  { tag: tags.keyword, class: "k" },
  { tag: [tags.string, tags.regexp, tags.attributeValue], class: "s" },
  { tag: [tags.number, tags.bool, tags.null], class: "n" },
  { tag: tags.comment, class: "c" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "f" },
  { tag: [tags.propertyName, tags.attributeName], class: "p" },
  { tag: tags.tagName, class: "t" },
]);

/** The generated shell commands and HTTP header need no parser. Each capture group is named after its CSS class. */
const TOKEN_PATTERNS = {
  shell: /(?<s>'[^']*'|"[^"]*")|\\'|(?<f>\b(?:curl|node|npm|export|webmcp-spec-browser) )|(?<n> --?\w+)/g,
  http: /(?<p>^[\w-]+)|(?<s>"[^"]*")/g,
};

const PARSER_LOADERS = {
  json: async () => (await import("@lezer/json")).parser,
  html: async () => (await import("@lezer/html")).parser,
  javascript: async () => (await import("@lezer/javascript")).parser,
  typescript: async () => (await import("@lezer/javascript")).parser.configure({ dialect: "ts" }),
};

/** Loads only the parser for `language`. */
export async function loadTokenizer(language: Language): Promise<Tokenize> {
  if (language === "shell" || language === "http") {
    return (code) =>
      [...code.matchAll(TOKEN_PATTERNS[language])].map(({ 0: text, index, groups = {} }) => ({
        from: index,
        to: index + text.length,
        className: Object.keys(groups).find((name) => groups[name]) ?? "",
      }));
  }
  const parser = await PARSER_LOADERS[language]();
  return (code) => {
    const tokens: Token[] = [];
    highlightTree(parser.parse(code), CLASS_HIGHLIGHTER, (from, to, className) => tokens.push({ from, to, className }));
    return tokens;
  };
}
