import { parseRef } from "../../../core/json/pointer.ts";
import { isObject, type JsonObject } from "../../../core/json/value.ts";

export interface SchemaParameter {
  name: string;
  /** Empty if the schema declares no type. */
  types: string[];
  description: string;
  required: boolean;
  choices: unknown[] | undefined;
  sample: unknown;
}

/** Sample arguments that match products in the demo store, so that the first call returns results. */
const SAMPLE_ARGUMENTS = new Map<string, unknown>([
  ["query", "red"],
  ["sku", "SHOE-RED"],
  ["quantity", 1],
]);

const toObject = (value: unknown) => (isObject(value) ? value : {});
const toArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Returns `schema` and the subschemas reachable through `$ref`, `anyOf`, `oneOf` and `allOf`. */
function collectSubschemas(schema: unknown, root: unknown, visited = new Set<JsonObject>()) {
  if (!isObject(schema) || visited.has(schema)) return [...visited];
  visited.add(schema);
  const refTarget = parseRef(String(schema.$ref))?.reduce((node: unknown, key) => Object(node)[key], root);
  for (const subschema of [refTarget, ...[schema.anyOf, schema.oneOf, schema.allOf].flatMap(toArray)]) {
    collectSubschemas(subschema, root, visited);
  }
  return [...visited];
}

/** Returns the values that `subschema` allows, if they can be enumerated. */
function getAllowedValues(subschema: JsonObject): unknown[] | undefined {
  if ("const" in subschema) return [subschema.const];
  if (Array.isArray(subschema.enum)) return subschema.enum;
  return subschema.type === "boolean" ? [true, false] : subschema.type === "null" ? [null] : undefined;
}

function getChoices(subschemas: JsonObject[]): unknown[] | undefined {
  const directValues = getAllowedValues(subschemas[0] ?? {});
  const alternatives = subschemas
    .filter((subschema) => subschema.type || getAllowedValues(subschema))
    .map(getAllowedValues);
  return directValues ?? (alternatives.length > 0 && alternatives.every(Boolean) ? alternatives.flat() : undefined);
}

/** Returns the top-level parameters of `schema`, which may be malformed: browsers accept any object as a schema. */
export function listParameters(schema: unknown): SchemaParameter[] {
  const { properties, required } = toObject(schema);
  return Object.entries(toObject(properties)).map(([name, definition]) => {
    const subschemas = collectSubschemas(definition, schema);
    const { description, default: defaultValue, examples } = Object.assign({}, ...subschemas.toReversed());
    const choices = getChoices(subschemas);
    return {
      name,
      types: [...new Set(subschemas.flatMap(({ type }) => type))].filter((type) => typeof type === "string"),
      description: typeof description === "string" ? description : "",
      required: toArray(required).includes(name),
      choices,
      sample: toArray(examples)[0] ?? defaultValue ?? choices?.[0] ?? SAMPLE_ARGUMENTS.get(name),
    };
  });
}

/**
 * Returns the initial arguments as JSON. `previous` holds the arguments typed for an earlier version of the tool; those
 * whose parameter was removed or changed type are dropped.
 */
export function createInitialArguments(
  parameters: SchemaParameter[],
  previous?: { text: string; parameters: SchemaParameter[] },
): string {
  const getSignature = ({ name, types }: SchemaParameter) => JSON.stringify([name, types]);
  const getSampleEntries = (candidates: SchemaParameter[]) =>
    candidates.filter(({ required }) => required).map(({ name, sample }) => [name, sample]);
  if (!previous) return JSON.stringify(Object.fromEntries(getSampleEntries(parameters)));

  const isMissingFrom = (candidates: SchemaParameter[]) => (parameter: SchemaParameter) =>
    !candidates.map(getSignature).includes(getSignature(parameter));
  const removedNames = previous.parameters.filter(isMissingFrom(parameters)).map(({ name }) => name);
  const addedParameters = parameters.filter(isMissingFrom(previous.parameters));
  const { input } = parseToolArguments(previous.text);
  // Text that is not a JSON object cannot be merged without losing it.
  if (removedNames.length + addedParameters.length === 0 || !isObject(input)) return previous.text;
  const retainedEntries = Object.entries(input).filter(([name]) => !removedNames.includes(name));
  return JSON.stringify(Object.fromEntries([...getSampleEntries(addedParameters), ...retainedEntries]));
}

export function parseToolArguments(text: string): { input?: unknown; parseError?: string } {
  try {
    return { input: JSON.parse(text.trim() || "{}") };
  } catch (error) {
    return { parseError: (error as Error).message };
  }
}

const isStringParameter = ({ types, choices }: SchemaParameter) => !choices && types.includes("string");

/** Returns undefined for an empty field, and `text` itself for a string parameter or invalid JSON. */
export function parseFieldValue(parameter: SchemaParameter, text: string): unknown {
  if (text === "") return undefined;
  try {
    return isStringParameter(parameter) ? text : JSON.parse(text);
  } catch {
    return text;
  }
}

export function formatFieldValue(parameter: SchemaParameter, value: unknown): string {
  return typeof value === "string" && isStringParameter(parameter) ? value : (JSON.stringify(value) ?? "");
}
