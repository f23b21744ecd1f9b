import { type OutputUnit, type Schema, Validator } from "@cfworker/json-schema";

const MAX_ERROR_COUNT = 8;

/** Errors for these keywords only repeat that a subschema failed, which has its own error. */
const APPLICATOR_KEYWORD_PATTERN =
  /^(properties|patternProperties|additionalProperties|items|prefixItems|allOf|\$ref)$/;
/** Errors inside `anyOf` and `oneOf` branches are omitted, because they contradict each other. */
const BRANCH_LOCATION_PATTERN = /\/(anyOf|oneOf)\/\d+\//;

function formatSchemaError({ keyword, instanceLocation, error }: OutputUnit): string {
  const path = decodeURIComponent(instanceLocation.slice(2));
  const message = (keyword === "false" ? "The schema does not allow it." : error)
    .replace(/^Instance does not have required property (".*")\.$/s, "$1 is required.")
    .replace(/^Instance type "(\w+)" is invalid\. Expected (.*)\.$/, "Expected $2, not $1.")
    .replace(/^Instance/, "The value");
  return path ? `${path}: ${message}` : message;
}

/** Returns messages for the violations of `schema` in `input`. Throws if `schema` is invalid. */
export function findSchemaErrors(schema: Schema, input: unknown): string[] {
  const draft = String(schema.$schema).includes("draft-07") ? "7" : "2020-12";
  return new Validator(schema, draft, false)
    .validate(input)
    .errors.filter(
      ({ keyword, keywordLocation }) =>
        !APPLICATOR_KEYWORD_PATTERN.test(keyword) && !BRANCH_LOCATION_PATTERN.test(keywordLocation),
    )
    .slice(0, MAX_ERROR_COUNT)
    .map(formatSchemaError);
}
