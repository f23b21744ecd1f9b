// A tool takes one flat object of arguments, while a body may be composed of several schemas.
import type { JsonObject } from "../json/value.ts";
import { describeReadOnly, isReadOnly, listReadOnlyNames, resolveSchema } from "./composition.ts";
import { type AddNote, resolveRefs, toArray, toObject } from "./document.ts";

export interface BodyFields {
  /** The unconverted schemas. */
  properties: Map<string, unknown>;
  required: string[];
  /** Other keywords that apply to the whole object. */
  keywords: JsonObject;
}

const PRESERVED_KEYWORDS = ["additionalProperties", "unevaluatedProperties", "patternProperties", "dependentRequired"];
const OMITTED_KEYWORDS = [
  "not",
  "if",
  "minProperties",
  "maxProperties",
  "propertyNames",
  "dependentSchemas",
  "enum",
  "const",
];
const MAX_PART_COUNT = 2000;

export const createEmptyFields = (): BodyFields => ({ properties: new Map(), required: [], keywords: {} });

function joinProperties(parts: BodyFields[], keyword: "allOf" | "anyOf"): Map<string, unknown> {
  const byName = new Map<string, unknown[]>();
  for (const [name, schema] of parts.flatMap(({ properties }) => [...properties])) {
    const schemas = byName.get(name) ?? [];
    if (!schemas.some((other) => other === schema || isSameRef(other, schema))) byName.set(name, [...schemas, schema]);
  }
  const joinSchemas = (schemas: unknown[]) => ({
    description: schemas.map((schema) => toObject(schema).description).find(Boolean),
    [keyword]: schemas,
  });
  return new Map([...byName].map(([name, schemas]) => [name, schemas.length > 1 ? joinSchemas(schemas) : schemas[0]]));
}

const isSameRef = (a: unknown, b: unknown) => toObject(a).$ref !== undefined && toObject(a).$ref === toObject(b).$ref;

/** Returns the fields of an object schema, or undefined for a schema of another type. */
export function flattenObjectSchema(document: JsonObject, root: unknown, addNote: AddNote): BodyFields | undefined {
  let remainingPartCount = MAX_PART_COUNT;

  function readPart(source: unknown, ancestors: unknown[]): BodyFields | undefined {
    if (remainingPartCount-- <= 0) throw new Error("Its schema is too large or too deep for a tool.");
    // A base schema may list as its branches the schemas that extend it.
    const identity = toObject(source).$ref ?? source;
    if (ancestors.includes(identity)) return createEmptyFields();
    const schema = resolveSchema(document, source, addNote);
    if (schema.type === undefined ? schema.items : ![schema.type].flat().includes("object")) return undefined;
    const readParts = (schemas: unknown) => toArray(schemas).map((part) => readPart(part, [...ancestors, identity]));

    const parts = readParts(schema.allOf);
    for (const schemas of [schema.oneOf, schema.anyOf].filter((schemas) => toArray(schemas).length > 0)) {
      const branches = readParts(schemas).filter((branch) => branch !== undefined);
      if (toArray(schemas).filter((branch) => toObject(branch).type !== "null").length > 1) {
        addNote(
          "A schema is a union. The tool takes the properties of each object branch, and your server validates the combination.",
        );
      }
      const required = branches[0]?.required.filter((name) =>
        branches.every((branch) => branch.required.includes(name)),
      );
      parts.push(required && { properties: joinProperties(branches, "anyOf"), required, keywords: {} });
    }
    if (!parts.every((part) => part !== undefined)) return undefined;

    for (const key of OMITTED_KEYWORDS)
      if (key in schema) addNote(`An object's \`${key}\` is omitted, so your server must validate it.`);
    const directFields: BodyFields = {
      properties: new Map(Object.entries(toObject(schema.properties))),
      required: toArray(schema.required).map(String),
      keywords: Object.fromEntries(PRESERVED_KEYWORDS.filter((key) => key in schema).map((key) => [key, schema[key]])),
    };
    const allParts = [...parts, directFields];
    return {
      properties: joinProperties(allParts, "allOf"),
      required: allParts.flatMap(({ required }) => required),
      keywords: Object.assign({}, ...allParts.map(({ keywords }) => keywords)),
    };
  }
  return readPart(root, []);
}

/** Matches `application/json` and the `+json` types, and no stream of values such as `application/jsonl`. */
export const isJsonMediaType = (type: string): boolean => /^\s*[\w.-]+\/([\w.-]+\+)?json\s*(;|$)/i.test(type);

/** Returns the media type that is closest to the `application/json` object that agents send. */
function selectMediaType(types: string[], addNote: AddNote): string {
  const exact =
    types.find((type) => /^\s*application\/json\s*(;|$)/i.test(type)) ??
    types.find((type) => /^\s*(application|\*)\/\*\s*(;|$)/i.test(type));
  if (exact) return exact;
  const closest =
    types.find((type) => isJsonMediaType(type) && !/json-patch/i.test(type)) ??
    types.find((type) => /^\s*application\/\*\+json|form-(data|urlencoded)/i.test(type));
  if (!closest) throw new Error(`Its body is \`${types[0]}\`, and agents send a JSON object.`);
  addNote(`It takes \`${closest}\`. Agents send \`application/json\`, so have it accept that too.`);
  return closest;
}

/** An optional body may be omitted, but one that has any property needs its required ones. */
function makeOptional({ properties, required, keywords }: BodyFields): BodyFields {
  const existing = toObject(keywords.dependentRequired);
  const dependencies = [...new Set([...properties.keys(), ...required])]
    .map(
      (name) =>
        [name, [...new Set([...required, ...toArray(existing[name])])].filter((other) => other !== name)] as const,
    )
    .filter(([, names]) => names.length > 0);
  const dependentRequired = { ...existing, ...Object.fromEntries(dependencies) };
  return { properties, required: [], keywords: { ...keywords, ...(dependencies.length > 0 && { dependentRequired }) } };
}

/** Throws if arguments cannot produce the body. */
export function convertBody(document: JsonObject, requestBody: unknown, addNote: AddNote): BodyFields {
  const body = resolveRefs(document, requestBody, addNote);
  const content = toObject(body.content);
  if (Object.keys(content).length === 0) return createEmptyFields();
  const { schema } = resolveRefs(document, content[selectMediaType(Object.keys(content), addNote)], addNote);
  const fields = flattenObjectSchema(document, schema, addNote);
  if (!fields) throw new Error("Its body is not a JSON object, which is all that agents send.");

  const readOnlyNames = new Set(listReadOnlyNames(document, schema));
  for (const [name, property] of fields.properties) if (isReadOnly(document, property)) readOnlyNames.add(name);
  for (const name of readOnlyNames) {
    addNote(describeReadOnly(name));
    fields.properties.delete(name);
  }
  fields.required = fields.required.filter((name) => !readOnlyNames.has(name));

  if (fields.required.length === 0 || body.required === true) return fields;
  if (body.required === false) {
    addNote("Its body is optional. A call without body arguments may send `{}`, so have it accept that.");
    return makeOptional(fields);
  }
  // OpenAPI's default is false, but dropping `required` would hide from agents what the body needs.
  addNote("Its body has required properties and no `required: false`, so it is treated as required.");
  return fields;
}
