import { checkDraft2020, KEYWORDS } from "../../generated/meta-schemas.js";
import { createSpellChecker } from "../text/spelling.ts";

export const KEYWORD_SET = new Set(KEYWORDS);
export const suggestKeyword = createSpellChecker(KEYWORDS);

export const DRAFT_07 = /^https?:\/\/json-schema\.org\/draft-07\/schema#?$/;
export const DRAFT_2020 = /^https?:\/\/json-schema\.org\/draft\/2020-12\/schema#?$/;

export const OTHER_DRAFT = /^https?:\/\/json-schema\.org\/draft(?:-0[346]|\/2019-09)\/schema#?$/;

/** Returns the draft that `$schema` names, such as `07`. The default, also for an unknown URI, is `2020`. */
export const getSchemaDialect = ($schema: unknown): string =>
  typeof $schema === "string" && (DRAFT_07.test($schema) || OTHER_DRAFT.test($schema))
    ? (/\d+/.exec($schema)?.[0] ?? "")
    : "2020";

export const SCHEMA_TYPES = ["string", "number", "integer", "boolean", "object", "array", "null"];
const TYPE_SYNONYMS = new Map(
  Object.entries({
    str: "string",
    text: "string",
    int: "integer",
    float: "number",
    double: "number",
    bool: "boolean",
    list: "array",
    dict: "object",
  }),
);

/** Returns the JSON Schema type for a name such as `String` or `int`. */
export function readType(value: unknown): string | undefined {
  const name = typeof value === "string" ? value.toLowerCase() : "";
  return SCHEMA_TYPES.includes(name) ? name : TYPE_SYNONYMS.get(name);
}

export const isValidKeywordValue = (keyword: string, value: unknown): boolean => checkDraft2020({ [keyword]: value });
