// Formats that the examples use and Shiki lacks.
import type { LanguageRegistration } from "shiki";

const COMMENT = { name: "comment", match: String.raw`(?<!\S)#.*` };

const createGrammar = (name: string, patterns: LanguageRegistration["patterns"]): LanguageRegistration => ({
  name,
  scopeName: `source.${name}`,
  patterns: [COMMENT, ...patterns],
  repository: {},
});

export const GRAMMARS = [
  createGrammar("caddyfile", [
    { name: "string", match: String.raw`"(?:\\.|[^"\\])*"|${"`[^`]*`"}` },
    { name: "constant", match: String.raw`\{[^\s{}]+\}|(?<!\S)\d+(?!\S)` },
    { name: "entity.name.function", match: String.raw`(?<!\S)@\S+|^[^\s{}]+` },
    { name: "keyword", match: String.raw`(?<=^\s+)[a-z_]+(?!\S)` },
    { name: "support.type.property-name", match: String.raw`(?<=^\s+(?:header )?)[-+]?[A-Z][\w-]*` },
  ]),
  createGrammar("headers", [
    { name: "keyword", match: String.raw`^\S+` },
    {
      match: String.raw`([\w-]+):(.*)`,
      captures: { 1: { name: "support.type.property-name" }, 2: { name: "string" } },
    },
  ]),
];
