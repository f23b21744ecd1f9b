import { type Schema, Validator } from "@cfworker/json-schema";
import { type GenerateOptions, generateSync, type JsonSchema } from "json-schema-faker";
import { splitEndpoint, type ToolArguments } from "../http/request.ts";
import { printJsonLine } from "../json/print.ts";
import type { JsonTree } from "../json/tree.ts";
import { isObject } from "../json/value.ts";

/** Schemas can refer to themselves or require millions of items, so an example has a size limit. */
const MAX_VALUE_COUNT = 300;
const MAX_OPTIONAL_PROPERTY_COUNT = 4;
const RANDOM_ATTEMPT_COUNT = 12;

const EXAMPLE_BY_FORMAT = new Map([
  ["date", "2027-01-31"],
  ["date-time", "2027-01-31T12:00:00Z"],
  ["time", "12:00:00Z"],
  ["duration", "P1D"],
  ["email", "name@example.com"],
  ["uri", "https://example.com/"],
  ["url", "https://example.com/"],
  ["uuid", "00000000-0000-4000-8000-000000000000"],
  ["byte", "ZXhhbXBsZQ=="],
]);

/** Returns `fallback` if validation throws, as it does on a pattern that is invalid under the `u` flag. */
function isAccepted(schema: unknown, value: unknown, fallback: boolean): boolean {
  try {
    return new Validator(structuredClone(schema) as Schema, "2020-12").validate(value).valid;
  } catch {
    return fallback;
  }
}

/** Replaces a random string or number with a readable one, if `schema` accepts that. */
function toReadableValue(value: unknown, schema: JsonSchema): unknown {
  if (!isObject(schema) || typeof value === "object") return value;
  const declared = [...(Array.isArray(schema.examples) ? schema.examples : []), schema.default];
  const defaults = [
    schema.enum?.[0],
    EXAMPLE_BY_FORMAT.get(schema.format ?? "") ?? (schema.format ? value : "example"),
  ];
  const candidates = [...declared, ...defaults, 1, schema.minimum, false];
  return (
    candidates.find((other) => typeof other === typeof value && other !== "" && isAccepted(schema, other, false)) ??
    value
  );
}

/** The faker reads a tuple only as `prefixItems`, and would generate as much as any limit allows. */
function toFakerSchema(schemaText: string): JsonSchema & object {
  return JSON.parse(schemaText, (key, value) => {
    if (/^min(Items|Length|Properties|Contains)$/.test(key) && value > MAX_VALUE_COUNT) return undefined;
    if (key === "maxItems" && value > 1) return undefined;
    if (key === "pattern" && typeof value === "string" && /\{\d{4}/.test(value)) return undefined;
    if (!isObject(value) || !Array.isArray(value.items)) return value;
    return { ...value, prefixItems: value.items, items: value.additionalItems };
  });
}

function generateValue(schema: JsonSchema, options: GenerateOptions, isReadable: boolean): unknown {
  let remainingValueCount = MAX_VALUE_COUNT;
  const outputTransform = (value: unknown, subschema: JsonSchema) => {
    if (remainingValueCount-- <= 0) throw new Error("The example is too large.");
    return isReadable ? toReadableValue(value, subschema) : value;
  };
  try {
    return generateSync(schema, { maxDepth: 8, maxDefaultItems: 1, ...options, outputTransform });
  } catch {
    return undefined;
  }
}

/** Returns the most readable of several generated inputs that the schema accepts. */
export function generateExampleArguments(tree: JsonTree, endpoint: string): { input: ToolArguments; isValid: boolean } {
  const text = printJsonLine(tree);
  const [schema, simplified] = [JSON.parse(text), toFakerSchema(text)];
  const optionalNames = Object.keys(schema.properties ?? {}).slice(0, MAX_OPTIONAL_PROPERTY_COUNT);
  const { pathNames } = splitEndpoint(endpoint);
  for (const name of pathNames) {
    const property = simplified.properties?.[name];
    if (isObject(property) && property.type === "string") property.minLength ||= 1;
  }
  const addRequired = (names: string[]) => ({
    ...simplified,
    required: [...new Set([schema.required ?? [], names, pathNames].flat())],
  });
  let input: ToolArguments | undefined;
  for (let seed = 0; seed < 2 + RANDOM_ATTEMPT_COUNT; seed++) {
    const options = { seed, optionalsProbability: seed % 2 && seed > 2 ? 0.5 : 0, ...(seed === 0 && { minItems: 1 }) };
    const candidate = generateValue(addRequired(seed === 0 ? optionalNames : []), options, seed < 4);
    if (!isObject(candidate)) continue;
    if (isAccepted(schema, candidate, true)) return { input: candidate, isValid: true };
    input ??= candidate;
  }
  return { input: input ?? {}, isValid: false };
}
