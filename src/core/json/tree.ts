import { getChildIndexes, getMemberKey, recordTape, type Tape } from "./tape.ts";

/**
 * JSON that preserves what `JSON.parse` loses: the order of keys such as "2" and "1", duplicate keys, and the digits
 * of numbers that a double cannot hold. No key is ever a JavaScript property, so `__proto__` is a key like any other.
 */
export type JsonTree = string | boolean | null | TreeNumber | TreeObject | JsonTree[];
export type TreeNumber = { digits: string };
export type TreeObject = { entries: TreeEntry[] };
export type TreeEntry = [key: string, value: JsonTree];

type OptionalTree = JsonTree | undefined;

export const isTreeObject = (value: OptionalTree): value is TreeObject =>
  typeof value === "object" && value !== null && "entries" in value && !Array.isArray(value);

export const isTreeNumber = (value: OptionalTree): value is TreeNumber =>
  typeof value === "object" && value !== null && "digits" in value;

export const getTreeEntries = (value: OptionalTree): TreeEntry[] => (isTreeObject(value) ? value.entries : []);
export const getTreeItems = (value: OptionalTree): JsonTree[] => (Array.isArray(value) ? value : []);
export const getTreeString = (value: OptionalTree): string => (typeof value === "string" ? value : "");

/** For object literals in source code, whose keys are not numeric. */
export const createTreeObject = (fields: Record<string, JsonTree>): TreeObject => ({ entries: Object.entries(fields) });

/** Of duplicate keys the last one counts, as in `JSON.parse`. In an array, a key is an index. */
export function getTreeValue(root: OptionalTree, ...path: string[]): OptionalTree {
  const getChild = (value: OptionalTree, key: string) =>
    Array.isArray(value) && /^\d+$/.test(key)
      ? value[Number(key)]
      : getTreeEntries(value).findLast(([name]) => name === key)?.[1];
  return path.reduce(getChild, root);
}

/** Returns a copy of `root` with `value` at the path. A new key is appended, and `undefined` removes the key. */
export function setTreeValue(root: OptionalTree, [key = "", ...rest]: string[], value: OptionalTree): TreeObject {
  const entries = getTreeEntries(root);
  const child = rest.length > 0 ? setTreeValue(getTreeValue(root, key), rest, value) : value;
  // A parent that the removal leaves empty is removed too.
  if (child === undefined || (value === undefined && getTreeEntries(child).length === 0)) {
    return { entries: entries.filter(([name]) => name !== key) };
  }
  const index = entries.findLastIndex(([name]) => name === key);
  return { entries: index < 0 ? [...entries, [key, child]] : entries.with(index, [key, child]) };
}

export function isJson(text: string): boolean {
  try {
    JSON.parse(text.replace(/^\uFEFF/, ""));
    return true;
  } catch {
    return false;
  }
}

/** `text` must be valid JSON. */
export function parseJsonTree(text: string): JsonTree {
  const tape = recordTape(text, Number.POSITIVE_INFINITY) as Tape;
  const readValue = (index: number): JsonTree => {
    const first = text.charAt(tape.starts[index] as number);
    if (first === "[") return getChildIndexes(tape, index).map(readValue);
    if (first === "{")
      return {
        entries: getChildIndexes(tape, index).map((childIndex) => [
          getMemberKey(text, tape, childIndex),
          readValue(childIndex),
        ]),
      };
    const source = text.slice(tape.starts[index], tape.ends[index]);
    return /[-\d]/.test(first) ? { digits: source } : JSON.parse(source);
  };
  return readValue(0);
}

/** Returns what `JSON.parse` would return for the tree's text. */
export function toPlainValue(tree: OptionalTree): unknown {
  if (Array.isArray(tree)) return tree.map(toPlainValue);
  if (isTreeObject(tree)) return Object.fromEntries(tree.entries.map(([key, value]) => [key, toPlainValue(value)]));
  return isTreeNumber(tree) ? Number(tree.digits) : tree;
}

/** Returns the tree of `JSON.stringify(value)`. */
export const toTree = (value: unknown): JsonTree => parseJsonTree(JSON.stringify(value) ?? "null");
