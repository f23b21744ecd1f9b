// Converts OpenAPI's schemas to self-contained JSON Schema 2020-12.
import { parseRef, toRef } from "../json/pointer.ts";
import { isObject, type JsonObject } from "../json/value.ts";
import {
  describeReadOnly,
  filterRefSiblings,
  listComposedSchemas,
  listReadOnlyNames,
  resolveSchema,
} from "./composition.ts";
import { type AddNote, getRefTarget, toArray, toLocalRef, toObject } from "./document.ts";

const SCHEMA_KEYWORD =
  /^(additionalProperties|items|contains|propertyNames|not|if|then|else|contentSchema|unevaluated\w+)$/;
const SCHEMA_ARRAY_KEYWORD = /^(allOf|anyOf|oneOf|prefixItems)$/;
const SCHEMA_MAP_KEYWORD = /^(properties|patternProperties|dependentSchemas)$/;
/** Their subschemas apply to the same value as the parent schema. */
const IN_PLACE_KEYWORD = /^(allOf|anyOf|oneOf|then|else|dependentSchemas)$/;
/** Specific to OpenAPI, or redundant once each `$ref`'s target is copied. */
const OMITTED_KEYWORD =
  /^(x-.*|xml|externalDocs|discriminator|nullable|readOnly|example|\$id|\$schema|\$anchor|\$defs|definitions)$/;

/** YAML aliases can expand a short document exponentially. */
const MAX_VALUE_COUNT = 50_000;
const MAX_DEPTH = 40;

const hasSubschemas = (schema: JsonObject) =>
  Object.keys(schema).some(
    (key) =>
      key === "$ref" || SCHEMA_KEYWORD.test(key) || SCHEMA_ARRAY_KEYWORD.test(key) || SCHEMA_MAP_KEYWORD.test(key),
  );

/** Rewrites the keywords whose OpenAPI 3.0 form differs from JSON Schema. */
function upgradeKeywords(
  { ...schema }: JsonObject,
  { nullable, example, discriminator }: JsonObject,
  addNote: AddNote,
): JsonObject {
  for (const [exclusive, limit] of [
    ["exclusiveMinimum", "minimum"],
    ["exclusiveMaximum", "maximum"],
  ] as const) {
    if (typeof schema[exclusive] !== "boolean") continue;
    [schema[exclusive], schema[limit]] = schema[exclusive] ? [schema[limit], undefined] : [undefined, schema[limit]];
  }
  if (!Array.isArray(schema.examples)) schema.examples = example === undefined ? undefined : [example];
  if (discriminator && schema.oneOf && !schema.anyOf) {
    addNote("A `discriminator` is omitted, so any one of its branches is accepted.");
    [schema.anyOf, schema.oneOf] = [schema.oneOf, undefined];
  }
  if (schema.format === "binary") addNote("A file cannot be sent as JSON, so its parameter is a string.");
  if (schema.type === "string" && toArray(schema.enum).some((value) => typeof value === "number")) {
    addNote("A string's `enum` has unquoted numbers, which no string matches. Quote them in the document.");
  }
  if (nullable !== true) return schema;
  if (schema.$ref || schema.allOf || schema.anyOf || schema.oneOf) {
    const { description, ...rest } = schema;
    return { description, anyOf: [rest, { type: "null" }] };
  }
  if (typeof schema.type === "string") schema.type = [schema.type, "null"];
  if (Array.isArray(schema.enum) && !schema.enum.includes(null)) schema.enum = [...schema.enum, null];
  return schema;
}

/** Converts the schemas of one tool, and collects the components that they refer to. */
export function createSchemaConverter(document: JsonObject, addNote: AddNote) {
  const names = new Map<string, string>();
  const usedNames = new Set<string>();
  let remainingValueCount = MAX_VALUE_COUNT;

  function consumeBudget(depth: number): void {
    if (remainingValueCount-- <= 0 || depth > MAX_DEPTH)
      throw new Error("Its schema is too large or too deep for a tool.");
  }

  function consumeBudgetRecursively(value: unknown, depth: number): void {
    consumeBudget(depth);
    if (typeof value === "object" && value)
      for (const item of Object.values(value)) consumeBudgetRecursively(item, depth + 1);
  }

  function registerDefinition(ref: string): string {
    if (!names.has(ref)) {
      const baseName = parseRef(ref)?.at(-1) ?? "schema";
      const name = usedNames.has(baseName) ? `${baseName}_${usedNames.size}` : baseName;
      names.set(ref, name);
      usedNames.add(name);
    }
    return toRef(["$defs", names.get(ref) as string]);
  }

  function omitReadOnly(schema: JsonObject, names: string[]): JsonObject {
    if (names.length === 0) return schema;
    for (const name of names) addNote(describeReadOnly(name));
    const properties = Object.entries(toObject(schema.properties)).filter(([name]) => !names.includes(name));
    return {
      ...schema,
      ...(isObject(schema.properties) && { properties: Object.fromEntries(properties) }),
      ...(Array.isArray(schema.required) && { required: schema.required.filter((name) => !names.includes(name)) }),
    };
  }

  function convertKeyword(key: string, value: unknown, depth: number, readOnlyNames: string[]): unknown {
    const inherited = IN_PLACE_KEYWORD.test(key) ? readOnlyNames : [];
    const convertItem = (schema: unknown) => convertSchema(schema, depth + 2, inherited);
    if (key === "$ref" && typeof value === "string") return registerDefinition(toLocalRef(document, value));
    if (SCHEMA_ARRAY_KEYWORD.test(key)) return toArray(value).map(convertItem);
    if (SCHEMA_MAP_KEYWORD.test(key))
      return Object.fromEntries(Object.entries(toObject(value)).map(([name, schema]) => [name, convertItem(schema)]));
    if (SCHEMA_KEYWORD.test(key) && !Array.isArray(value)) return convertSchema(value, depth + 1, inherited);
    if (key === "items" || (key === "required" && !Array.isArray(value))) {
      addNote(`A schema's \`${key}\` is not valid OpenAPI, so it is omitted.`);
      return undefined;
    }
    consumeBudgetRecursively(value, depth);
    const isRounded = (item: unknown) => typeof item === "number" && Math.abs(item) > Number.MAX_SAFE_INTEGER;
    if ([value].flat().some(isRounded))
      addNote(`A number in a schema's \`${key}\` exceeds 2^53 - 1, and may be rounded.`);
    return value;
  }

  /** Inlines a component that has no subschemas, or that requires a property which is read-only only here. */
  function inlineRef(source: JsonObject, readOnlyNames: string[]): JsonObject {
    const { $ref, ...siblings } = source;
    if (typeof $ref !== "string") return source;
    const component = toObject(getRefTarget(document, $ref, addNote));
    const componentNames = readOnlyNames.length > 0 ? listReadOnlyNames(document, component) : [];
    const externalNames = readOnlyNames.filter((name) => !componentNames.includes(name));
    const needsCopy = externalNames.some((name) =>
      listComposedSchemas(document, component).some(({ required }) => toArray(required).includes(name)),
    );
    if (needsCopy || !hasSubschemas(component)) return resolveSchema(document, source, addNote);
    return { $ref, ...filterRefSiblings(document, siblings, addNote) };
  }

  /** `inheritedNames` are the read-only properties of the schemas that apply to the same object. */
  function convertSchema(source: unknown, depth = 0, inheritedNames: string[] = []): JsonObject | boolean {
    consumeBudget(depth);
    if (!isObject(source)) return source !== false && {};
    const readOnlyNames = [...new Set([...inheritedNames, ...listReadOnlyNames(document, source)])];
    const schema = omitReadOnly(inlineRef(source, readOnlyNames), readOnlyNames);
    consumeBudgetRecursively(schema.example, depth);
    const entries = Object.entries(schema)
      .filter(([key, value]) => value !== undefined && !OMITTED_KEYWORD.test(key))
      .map(([key, value]) => [key, convertKeyword(key, value, depth, readOnlyNames)]);
    return upgradeKeywords(Object.fromEntries(entries), schema, addNote);
  }

  /** Call this last. Converting a component can register more, which the loop also visits. */
  function convertDefinitions(): JsonObject | undefined {
    const entries = [];
    for (const [ref, name] of names) entries.push([name, convertSchema(getRefTarget(document, ref, addNote))]);
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }

  return { convertSchema, convertDefinitions };
}
