// Reads a schema through `$ref`, `allOf`, `anyOf` and `oneOf`.
import type { JsonObject } from "../json/value.ts";
import { type AddNote, getRefTarget, resolveRefs, toArray, toObject } from "./document.ts";

/** Beside a `$ref`, these override the target's. */
const OVERRIDING_KEYWORD =
  /^(x-.*|title|description|summary|default|examples?|deprecated|readOnly|writeOnly|nullable|xml|externalDocs|\$comment)$/;
/** The meaning of these depends on their neighbors, so a merge could change it. */
const CONTEXTUAL_KEYWORD = /^(additionalProperties|unevaluated\w+|items|if|then|else)$/;

/** Returns the siblings of a `$ref` that apply. OpenAPI 3.0 ignores constraints there. */
export function filterRefSiblings(document: JsonObject, siblings: JsonObject, addNote: AddNote): JsonObject {
  if (!/^3(\.0|$)/.test(String(document.openapi))) return siblings;
  const entries = Object.entries(siblings).filter(([key]) => {
    if (OVERRIDING_KEYWORD.test(key)) return true;
    addNote(`\`${key}\` beside a \`$ref\` is omitted: OpenAPI 3.0 ignores it.`);
    return false;
  });
  return Object.fromEntries(entries);
}

/** Inlines a schema's top-level `$ref`. The target's constraints and its siblings' both apply. */
export function resolveSchema(document: JsonObject, schema: unknown, addNote: AddNote): JsonObject {
  const { $ref, ...rest } = toObject(schema);
  if (typeof $ref !== "string") return toObject(schema);
  const reference = { $ref, ...filterRefSiblings(document, rest, addNote) };
  return resolveRefs(document, reference, addNote, (target, siblings) => {
    const constraints = Object.keys(siblings).filter((key) => !OVERRIDING_KEYWORD.test(key));
    const hasConflict = constraints.some((key) => key in target && target[key] !== siblings[key]);
    const isContextual = [...constraints, ...Object.keys(target)].some((key) => CONTEXTUAL_KEYWORD.test(key));
    if (!hasConflict && !(isContextual && constraints.some((key) => !/^(type|required|m(in|ax)\w+)$/.test(key)))) {
      return { ...target, ...siblings };
    }
    return { description: target.description, ...siblings, allOf: [target, ...toArray(siblings.allOf)] };
  });
}

/** Returns the `anyOf` and `oneOf` branches, except those that accept only null. */
export const getBranches = (schema: JsonObject): unknown[] =>
  [...toArray(schema.anyOf), ...toArray(schema.oneOf)].filter((branch) => toObject(branch).type !== "null");

/**
 * Returns `root` and the schemas that it is composed of. A union contributes all its branches with `includeUnions`,
 * and otherwise only a sole non-null one.
 */
export function listComposedSchemas(document: JsonObject, root: unknown, includeUnions = false): JsonObject[] {
  // The loop also visits what it adds, and the set ends cycles.
  const schemas = new Set([toObject(root)]);
  for (const schema of schemas) {
    const branches = getBranches(schema);
    const parts = [
      ...(typeof schema.$ref === "string" ? [getRefTarget(document, schema.$ref, () => {})] : []),
      ...toArray(schema.allOf),
      ...(includeUnions || branches.length === 1 ? branches : []),
    ];
    for (const part of parts) schemas.add(toObject(part));
  }
  return [...schemas];
}

/** Returns the non-null types that a schema or any of its parts declares or implies. */
export function getSchemaTypes(document: JsonObject, root: unknown): Set<unknown> {
  const types = listComposedSchemas(document, root, true).flatMap(
    ({ type, items, properties }) => type ?? (items ? "array" : properties ? "object" : []),
  );
  return new Set(types.filter((type) => type !== "null"));
}

/** The outermost `readOnly` wins, so that a property can override its component's. */
export const isReadOnly = (document: JsonObject, schema: unknown): boolean =>
  listComposedSchemas(document, schema).find((part) => "readOnly" in part)?.readOnly === true;

/** Returns the names of the read-only properties of an object schema and of its parts. */
export function listReadOnlyNames(document: JsonObject, schema: unknown): string[] {
  return listComposedSchemas(document, schema)
    .flatMap(({ properties }) => Object.entries(toObject(properties)))
    .flatMap(([name, property]) => (isReadOnly(document, property) ? name : []));
}

export const describeReadOnly = (name: string): string => `\`${name}\` is read-only, so it is omitted.`;
