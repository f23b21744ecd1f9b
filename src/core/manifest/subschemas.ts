import { getChildNode, isObject, isObjectNode, type JsonNode, type JsonObject } from "../json/value.ts";

type ValueKind = "schema" | "array" | "map" | "schema or array";

const withValueKind = (valueKind: ValueKind, ...keywords: string[]) =>
  keywords.map((keyword) => [keyword, valueKind] as const);

const COMMON_KEYWORDS = [
  ...withValueKind("schema", "additionalProperties", "contains", "propertyNames", "not", "if", "then", "else"),
  ...withValueKind("array", "allOf", "anyOf", "oneOf"),
  ...withValueKind("map", "properties", "patternProperties", "definitions", "dependencies"),
];
const DRAFT_07_KEYWORDS = new Map([
  ...COMMON_KEYWORDS,
  ...withValueKind("schema", "additionalItems"),
  ...withValueKind("schema or array", "items"),
]);
const DRAFT_2020_KEYWORDS = new Map([
  ...COMMON_KEYWORDS,
  ...withValueKind("schema", "items", "unevaluatedItems", "unevaluatedProperties", "contentSchema"),
  ...withValueKind("array", "prefixItems"),
  ...withValueKind("map", "$defs", "dependentSchemas"),
]);
const DRAFT_2019_KEYWORDS = new Map([...DRAFT_2020_KEYWORDS, ...DRAFT_07_KEYWORDS]);

const COMPOSITION_KEYWORDS = ["allOf", "anyOf", "oneOf", "$ref", "if"];

/** Whether other schemas may add properties or requirements to `schema`. */
export const isComposedSchema = (schema: JsonObject): boolean =>
  COMPOSITION_KEYWORDS.some((keyword) => schema[keyword] !== undefined);

/** Calls `visitSchema` for `root` and each schema object in it, with the keyword that contains that schema. */
export function forEachSubschema(
  root: JsonNode<JsonObject>,
  dialect: string,
  visitSchema: (schema: JsonNode<JsonObject>, keyword?: string) => void,
): void {
  const keywords =
    dialect === "2020" ? DRAFT_2020_KEYWORDS : dialect === "2019" ? DRAFT_2019_KEYWORDS : DRAFT_07_KEYWORDS;

  function traverseSchema(schema: JsonNode, parentKeyword?: string): void {
    if (!isObjectNode(schema)) return;
    visitSchema(schema, parentKeyword);
    for (const keyword in schema.value) {
      const valueKind = keywords.get(keyword);
      if (!valueKind) continue;
      const keywordNode = getChildNode(schema, keyword);
      const { value } = keywordNode;
      if (Array.isArray(value)) {
        if (valueKind.endsWith("array"))
          for (const index of value.keys()) traverseSchema(getChildNode(keywordNode, index), keyword);
      } else if (valueKind === "map") {
        if (isObject(value)) for (const name in value) traverseSchema(getChildNode(keywordNode, name), keyword);
      } else if (valueKind !== "array") {
        traverseSchema(keywordNode, keyword);
      }
    }
  }
  traverseSchema(root);
}
