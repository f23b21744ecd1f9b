import { CORE_SCHEMA, floatCoreTag, intCoreTag, load, mergeTag } from "js-yaml";
import { parseRef } from "../json/pointer.ts";
import { isObject, type JsonObject } from "../json/value.ts";

/** Records something that the import changes or omits. */
export type AddNote = (message: string) => void;

export const toObject = (value: unknown): JsonObject => (isObject(value) ? value : {});
export const toArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const toTrimmedString = (value: unknown): string => (typeof value === "string" ? value.trim() : "");

const YAML_OPTIONS = { schema: CORE_SCHEMA.withTags(mergeTag), maxTotalMergeKeys: 1_000_000 };
const NUMBERS_AS_STRINGS = YAML_OPTIONS.schema.withTags(
  ...[intCoreTag, floatCoreTag].map((tag) => ({ ...tag, resolve: (source: string) => source })),
);

function parseDocument(text: string): JsonObject {
  let document: JsonObject;
  try {
    document = toObject(JSON.parse(text));
  } catch {
    document = toObject(load(text, YAML_OPTIONS));
  }
  // These fields are strings, often left unquoted. As a number, 1.10 becomes 1.1.
  const { title, version } = toObject(document.info);
  const variables = toArray(document.servers).flatMap((server) => Object.values(toObject(toObject(server).variables)));
  const values = [title, version, ...variables.map((variable) => toObject(variable).default)];
  if (!values.some((value) => typeof value === "number")) return document;
  const { info, servers } = toObject(load(text, { ...YAML_OPTIONS, schema: NUMBERS_AS_STRINGS, json: true }));
  return { ...document, info, servers };
}

/** Parses JSON or YAML. Returns undefined if it is not OpenAPI, and throws if it is unusable. */
export function readDocument(text: string): JsonObject | undefined {
  let document: JsonObject;
  try {
    document = parseDocument(text);
  } catch (error) {
    throw new Error(`This cannot be parsed as JSON or YAML: ${(error as Error).message.split("\n")[0]}.`);
  }
  const version = document.openapi ?? document.swagger;
  if (!/^\d/.test(String(version))) return undefined;
  if (/^3(\.|$)/.test(String(version))) return document;
  throw new Error(
    `This is ${document.swagger ? "Swagger" : "OpenAPI"} ${version}. Convert it to OpenAPI 3.0 or 3.1 first.`,
  );
}

/** Returns only the fragment of a `$ref` that resolves to the document's `$self`. */
export function toLocalRef(document: JsonObject, ref: string): string {
  const [uri = "", fragment = ""] = ref.split("#");
  const self = toTrimmedString(document.$self);
  if (!uri || !self) return ref;
  const isSelf = uri === self || (URL.canParse(uri, self) && new URL(uri, self).href === self);
  return isSelf ? `#${fragment}` : ref;
}

/** Returns the value that `ref` points to in this document. Nothing is fetched. */
export function getRefTarget(document: JsonObject, ref: string, addNote: AddNote): unknown {
  const getChild = (value: unknown, key: string) =>
    typeof value === "object" && value && Object.hasOwn(value, key) ? (value as JsonObject)[key] : undefined;
  const localRef = toLocalRef(document, ref);
  const target = parseRef(localRef)?.reduce(getChild, document);
  if (target === undefined) {
    addNote(
      localRef.startsWith("#")
        ? `\`${ref}\` does not resolve, so its target is omitted.`
        : `\`${ref}\` is in another file, so its target is omitted. Nothing is fetched: bundle the document into one file first.`,
    );
  }
  return target;
}

/** Follows a chain of `$ref`s. `merge` combines each target with the siblings of its `$ref`; by default they override it. */
export function resolveRefs(
  document: JsonObject,
  value: unknown,
  addNote: AddNote,
  merge = (target: JsonObject, siblings: JsonObject): JsonObject => ({ ...target, ...siblings }),
): JsonObject {
  const visited = new Set<string>();
  let object = toObject(value);
  while (typeof object.$ref === "string") {
    const { $ref, ...siblings } = object;
    if (visited.has($ref)) addNote(`\`${$ref}\` refers only to itself.`);
    object = visited.has($ref) ? siblings : merge(toObject(getRefTarget(document, $ref, addNote)), siblings);
    visited.add($ref);
  }
  return object;
}
