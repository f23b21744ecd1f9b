// Validates a call's arguments against inputSchema, and its result against outputSchema.
import type { JsonSchemaType } from "@modelcontextprotocol/server";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/server/validators/ajv";
import type { ErrorObject } from "ajv";
import type { ToolArguments } from "../../core/http/request.ts";
import { ToolCallError } from "./requests.ts";

const MAX_REPORTED_ERROR_COUNT = 8;

type Validate = (input: unknown) => ErrorObject[];

/** Returns the name of the first argument in `value` that is, or contains, a number for which `predicate` is true. */
function findNumberArgument(value: unknown, predicate: (number: number) => boolean, name = ""): string | undefined {
  if (typeof value === "number") return predicate(value) ? name : undefined;
  if (typeof value !== "object" || !value) return undefined;
  for (const [key, child] of Object.entries(value)) {
    const match = findNumberArgument(child, predicate, Array.isArray(value) ? name : key);
    if (match !== undefined) return match;
  }
  return undefined;
}

const createUnsafeIntegerError = (name: string) =>
  new ToolCallError(
    `Argument ${name} is outside the safe integer range (±${Number.MAX_SAFE_INTEGER}). Pass it as a string.`,
  );

/**
 * An integer outside the safe range can only be passed as a string, so that string must validate as an integer. The
 * validator rejects unsafe integers, so this copy of `input` has a distinct safe integer for each such string.
 */
function substituteLargeIntegers(input: ToolArguments): unknown {
  let count = 0;
  return JSON.parse(JSON.stringify(input), (_, value) => {
    const isLarge = typeof value === "string" && /^-?\d+$/.test(value) && !Number.isSafeInteger(Number(value));
    return isLarge ? Math.sign(Number(value)) * (Number.MAX_SAFE_INTEGER - count++) : value;
  });
}

/** Uses the generated server's validator, so that both accept the same input. It loads on the first call. */
export function createInputValidator(toolName: string, schema: Record<string, unknown>) {
  let validate: Validate | undefined;
  return async (input: ToolArguments): Promise<void> => {
    const { compileSchema, isInexactNumber, runWithTimeout } = await import("../../templates/server/schemas.ts");
    // Parsing the client's JSON may have rounded such a number, so the site would receive another value.
    const inexactName = findNumberArgument(input, isInexactNumber);
    if (inexactName !== undefined) throw createUnsafeIntegerError(inexactName);
    validate ??= compileSchema(toolName, schema);
    const errors = runWithTimeout(validate.bind(undefined, input));
    if (errors.length === 0) return;
    const unsafeInteger = errors.find(({ keyword }) => keyword === "safeInteger");
    if (unsafeInteger) throw createUnsafeIntegerError(unsafeInteger.instancePath.slice(1));
    if (runWithTimeout(validate.bind(undefined, substituteLargeIntegers(input))).length === 0) return;
    const messages = errors.slice(0, MAX_REPORTED_ERROR_COUNT).map(({ instancePath, message, params }) => {
      const detail =
        params.additionalProperty ?? params.unevaluatedProperty ?? params.allowedValues ?? params.allowedValue;
      return `${instancePath.slice(1) || "input"} ${message}${detail === undefined ? "" : `: ${JSON.stringify(detail)}`}`;
    });
    throw new ToolCallError(`Invalid arguments: ${messages.join("; ")}. No request was sent.`);
  };
}

/** Returns how `value` differs from the schema, or undefined if it conforms. */
export type OutputValidator = (value: unknown) => string | undefined;

const sdkValidator = new AjvJsonSchemaValidator();

/** Uses the MCP SDK's validator, as clients do. Returns undefined if `schema` does not compile. */
export function createOutputValidator(schema: object): OutputValidator | undefined {
  try {
    const validate = sdkValidator.getValidator(schema as JsonSchemaType);
    return (value) => validate(value).errorMessage?.slice(0, 1000);
  } catch {
    return undefined;
  }
}
