import type { JsonKey } from "./pointer.ts";

export type JsonObject = Record<string, unknown>;

/** A parsed value with a reference to its parent node. */
export interface JsonNode<Value = unknown> {
  value: Value;
  key: JsonKey;
  parent: JsonNode | undefined;
}

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const isObjectNode = (node: JsonNode): node is JsonNode<JsonObject> => isObject(node.value);

export const createRootNode = (value: unknown): JsonNode => ({ value, key: "", parent: undefined });

export const getChildNode = (parent: JsonNode, key: JsonKey): JsonNode => ({
  value: (parent.value as JsonObject)[key],
  key,
  parent,
});

export function getJsonPath(node: JsonNode): JsonKey[] {
  const path: JsonKey[] = [];
  for (let current = node; current.parent; current = current.parent) path.push(current.key);
  return path.reverse();
}

/** The returned node's value is undefined if `keys` do not resolve. */
export function getDescendantNode(ancestor: JsonNode, keys: string[]): JsonNode {
  let node = ancestor;
  for (const key of keys) {
    const { value } = node;
    if (typeof value !== "object" || !value || !Object.hasOwn(value, key))
      return { value: undefined, key, parent: node };
    node = getChildNode(node, Array.isArray(value) ? Number(key) : key);
  }
  return node;
}

export function countKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  let count = 0;
  if (Array.isArray(value)) for (const item of value) count += countKeys(item);
  else for (const key in value) count += 1 + countKeys((value as JsonObject)[key]);
  return count;
}

/** Each JSON Schema type except `null`, as messages name it. */
export const TYPE_LABELS: Record<string, string> = {
  string: "a string",
  number: "a number",
  integer: "an integer",
  boolean: "`true` or `false`",
  object: "an object",
  array: "an array",
};

/** Returns the type of `value` as messages name it. */
export function describeType(value: unknown): string {
  if (value === null || typeof value === "boolean") return `\`${value}\``;
  return TYPE_LABELS[Array.isArray(value) ? "array" : typeof value] ?? "an object";
}
