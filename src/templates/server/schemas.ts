import { createContext, Script } from "node:vm";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020, type ErrorObject } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { HttpError } from "./http-error.ts";

export type Schema = Record<string, unknown>;

export const INEXACT_NUMBER = "is too large a number to be parsed exactly";

// 6.02e23 is parsed as written. An id of 16 to 21 significant digits may have been rounded.
export function isInexactNumber(number: number) {
  const magnitude = Math.abs(number);
  if (magnitude >= 1e21) return magnitude === Infinity;
  return magnitude > Number.MAX_SAFE_INTEGER && Number(number.toPrecision(15)) !== number;
}

// Common escapes such as \- are syntax errors under the u flag.
function createRegExp(pattern: string, flags: string) {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
}
createRegExp.code = "createRegExp";

// The 2019 class also reads draft-07, and tuples written as an array in `items`.
const [ajv2020, ajv2019] = [Ajv2020, Ajv2019].map((Ajv) => {
  const ajv = new Ajv({
    strict: false,
    allErrors: true,
    ownProperties: true,
    multipleOfPrecision: 6,
    code: { regExp: createRegExp, optimize: false },
    logger: false,
  });
  ajv.addKeyword({
    keyword: "safeInteger",
    type: "number",
    errors: false,
    error: { message: INEXACT_NUMBER },
    validate: (_schema: unknown, value: number) => Math.abs(value) <= Number.MAX_SAFE_INTEGER,
  });
  return addFormats(ajv).removeKeyword("id");
}) as [Ajv2020, Ajv2019];

const DATA_KEYWORD = /^(const|enum|default|examples?|dependentRequired)$/;
const SCHEMA_MAP_KEYWORD = /^(properties|patternProperties|\$defs|definitions|dependentSchemas|dependencies)$/;

function mapValues(object: object, convert: (value: unknown, key: string) => unknown): Schema {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, convert(value, key)]));
}

/** Rewrites the OpenAPI 3.0 and draft-04 keywords that Ajv rejects. Data and property names are unchanged. */
function normalizeSchema(source: unknown): unknown {
  if (typeof source !== "object" || !source) return source;
  if (Array.isArray(source)) return source.map(normalizeSchema);
  const { nullable, ...schema } = mapValues(source, (value, key) => {
    if (DATA_KEYWORD.test(key)) return value;
    const isMap = SCHEMA_MAP_KEYWORD.test(key) && typeof value === "object" && value && !Array.isArray(value);
    return isMap ? mapValues(value, normalizeSchema) : normalizeSchema(value);
  });
  for (const [keyword, limit] of [
    ["exclusiveMinimum", "minimum"],
    ["exclusiveMaximum", "maximum"],
  ] as const) {
    if (typeof schema[keyword] === "boolean") schema[keyword] = schema[keyword] ? schema[limit] : undefined;
  }
  const types = [schema.type].flat();
  if (types.includes("integer") && !types.includes("number")) schema.safeInteger = true;
  if (nullable !== true) return schema;
  return schema.type ? { ...schema, nullable } : { anyOf: [schema, { type: "null" }] };
}

/** Returns a function that lists an input's validation errors. */
export function compileSchema(toolName: string, source: Schema) {
  const { $schema, $async, ...schema } = normalizeSchema(source) as Schema;
  const ajv = /draft-0|2019/.test(String($schema)) || !ajv2020.validateSchema(schema) ? ajv2019 : ajv2020;
  try {
    const validate = ajv.compile(schema);
    ajv.removeSchema(); // Another tool may use the same $id.
    return (input: unknown): ErrorObject[] => (validate(input) ? [] : (validate.errors ?? []));
  } catch (error) {
    throw new Error(`The inputSchema of ${toolName} cannot be used. ${error}`);
  }
}

const timeoutRunner = { script: new Script("callback()"), context: createContext() };

/** A recursive schema or a backtracking pattern can take minutes on a small input. */
export function runWithTimeout<Result>(callback: () => Result): Result {
  timeoutRunner.context.callback = callback;
  try {
    return timeoutRunner.script.runInContext(timeoutRunner.context, { timeout: 250 });
  } catch (error) {
    if ((error as { code?: string }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new HttpError(400, "Argument validation timed out after 250 ms. Send simpler arguments.");
  }
}
