import type { ErrorObject } from "ajv";
import type { ToolArguments } from "../../core/http/request.ts";
import { HttpError } from "./http-error.ts";
import type { Route } from "./routes.ts";
import { INEXACT_NUMBER, isInexactNumber, runWithTimeout } from "./schemas.ts";

const MAX_DEPTH = 32;

/** Merges the body's arguments with the URL's. Throws unless the schema accepts the result. */
export function readArguments(route: Route, body: unknown, urlValues: Map<string, string[]>): ToolArguments {
  if (typeof body !== "object" || !body || Array.isArray(body)) {
    throw new HttpError(400, "The request body must be a JSON object.");
  }
  return runWithTimeout(() => {
    const bodyError = findUnsafeValue(body);
    if (bodyError) throw new HttpError(400, bodyError);
    const input = { ...body, ...coerceUrlValues(route, body, urlValues) };
    const errors = [findUnsafeValue(input), ...route.validate(input).slice(0, 5).map(formatError)].filter(Boolean);
    if (errors.length > 0) throw new HttpError(400, [...new Set(errors)].join(" "));
    return input;
  });
}

/**
 * Whether a path segment can be the argument `name`. With `isLenient`, that
 * includes what an app might parse as one, such as 1abc for an integer.
 */
export function isPathArgument(route: Route, name: string, text: string, isLenient: boolean) {
  if (!Number.isNaN(isLenient ? Number.parseFloat(text) : Number(text))) return true;
  const scores = runWithTimeout(() =>
    getCandidates([text]).map((value) => scoreSchemaMismatch(name, route.validate({ [name]: value }))),
  );
  // No parser reads a word as a number, but one may accept a UUID without its hyphens.
  const expectsNumber = () => scoreSchemaMismatch(name, route.validate({ [name]: 1 })) < (scores[0] ?? 0);
  return scores.includes(0) || (isLenient && !expectsNumber());
}

function findUnsafeValue(value: unknown, path = "input", depth = 0): string | undefined {
  if (typeof value === "number" && isInexactNumber(value)) return `${path} ${INEXACT_NUMBER}.`;
  if (typeof value !== "object" || !value) return undefined;
  if (depth === MAX_DEPTH) return `Arguments exceed the maximum nesting depth of ${MAX_DEPTH}.`;
  if (Object.hasOwn(value, "__proto__")) return `${path}/__proto__ is not allowed.`;
  for (const [key, item] of Object.entries(value)) {
    const error = findUnsafeValue(item, `${path}/${key}`, depth + 1);
    if (error) return error;
  }
  return undefined;
}

function formatError({ instancePath, message, params }: ErrorObject) {
  const detail = params.additionalProperty ?? params.unevaluatedProperty ?? params.allowedValues ?? params.allowedValue;
  return `input${instancePath} ${message}${detail === undefined ? "" : `: ${JSON.stringify(detail)}`}.`;
}

/** A URL holds only strings. Coerces each to the candidate that best matches its schema. */
function coerceUrlValues(route: Route, body: object, urlValues: Map<string, string[]>) {
  // For such an argument, a missing value would become null and satisfy `required`.
  const acceptsAnyType = (name: string) =>
    ["", 0, {}, null].every((value) => scoreSchemaMismatch(name, route.validate({ ...body, [name]: value })) === 0);
  const choices = [...urlValues]
    .filter(([name, texts]) => texts.length > 0 || (!Object.hasOwn(body, name) && !acceptsAnyType(name)))
    .map(([name, texts]) => ({
      name,
      candidates: getCandidates(texts),
      // A missing value becomes null or [] only if the schema accepts that.
      score: texts.length > 0 ? Infinity : 1,
      value: undefined as unknown,
    }));
  for (let index = 0; choices.some(({ score, candidates }) => score > 0 && index < candidates.length); index++) {
    const getTrialValue = ({ score, candidates, value }: (typeof choices)[number]) =>
      score > 0 && index < candidates.length ? candidates[index] : value;
    const trial = Object.fromEntries(choices.map((choice) => [choice.name, getTrialValue(choice)]));
    const errors = route.validate({ ...body, ...trial });
    for (const choice of choices) {
      const score = scoreSchemaMismatch(choice.name, errors);
      if (score < choice.score && index < choice.candidates.length)
        Object.assign(choice, { value: getTrialValue(choice), score });
    }
  }
  return Object.fromEntries(choices.flatMap(({ name, value }) => (value === undefined ? [] : [[name, value]])));
}

function getCandidates(texts: string[]): unknown[] {
  const parsed = texts.map((text) => {
    try {
      const value = JSON.parse(text);
      return typeof value === "object" && findUnsafeValue(value) ? text : value;
    } catch {
      return text;
    }
  });
  if (texts.length === 0) return [null, []];
  return texts.length === 1 ? [texts[0], texts, parsed[0], parsed] : [texts, parsed];
}

/** 0 is a match. A wrong type scores highest, so that errors describe the candidate of the right type. */
function scoreSchemaMismatch(name: string, errors: ErrorObject[]) {
  const pointer = `/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`;
  const argumentErrors = errors.filter(({ instancePath }) => `${instancePath}/`.startsWith(`${pointer}/`));
  return argumentErrors
    .filter(({ keyword }) => keyword === "type")
    .reduce((sum, { instancePath }) => sum + (instancePath === pointer ? 1000 : 1), Math.min(argumentErrors.length, 1));
}
