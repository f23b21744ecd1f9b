import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import errors from "../../../content/errors.json" with { type: "json" };
import { lintSource } from "../../../src/core/linter/lint-source.ts";
import { detectErrorResult } from "../../../src/features/playground/agent/explain-result.ts";
import { listParameters, parseFieldValue } from "../../../src/features/playground/agent/parameters.ts";
import { findSchemaErrors } from "../../../src/features/playground/agent/schema-errors.ts";
import { ALTERNATE_MESSAGE_PATTERNS, findErrorId } from "../../../src/features/playground/error-lookup.ts";
import { listPlaygroundExamples } from "../../../src/features/playground/examples.ts";
import { formatValue, formatValues } from "../../../src/features/playground/sandbox/format-value.ts";
import { readExample } from "../../../src/render/example-source.ts";

test("every in-page example is listed with its code unchanged", () => {
  const examples = listPlaygroundExamples();
  for (const file of readdirSync("content/examples/in-page")) {
    expect(examples[`in-page/${file}`]).toContain(readExample(`in-page/${file}`));
  }
});

test("the playground's own examples have no findings", () => {
  for (const file of ["cart.html", "demo-form.html"]) {
    expect(lintSource(readFileSync(`src/features/playground/${file}`, "utf8")).findings).toEqual([]);
  }
});

test("findErrorId maps each documented error to its id, and every alternate pattern has a documented id", () => {
  const ids = errors.map(({ id }) => id);
  expect(errors.map(({ name, message }) => findErrorId(`Uncaught ${name}: ${message}`, errors))).toEqual(ids);
  expect(ids).toEqual(expect.arrayContaining(Object.keys(ALTERNATE_MESSAGE_PATTERNS)));
  expect(findErrorId("ReferenceError: x is not defined", errors)).toBeUndefined();
});

test.each([
  [{ type: ["string", "null"] }, "12345"],
  [{ oneOf: [{ $ref: "#/$defs/zip" }, { type: "null" }] }, "12345"],
  [{ allOf: [{ $ref: "#/$defs/zip" }] }, "12345"],
  [{ anyOf: [{ type: "integer" }, { type: "null" }] }, 12345],
  [{ $ref: "#/properties/field" }, 12345],
])("12345 typed into %j is sent as %j", (field, expectedValue) => {
  const [parameter] = listParameters({ properties: { field }, $defs: { zip: { type: "string" } } });
  expect(parseFieldValue(parameter, "12345")).toBe(expectedValue);
});

test.each([
  ['{"isError":true,"content":[]}', "marked"],
  ['{"error":"Sold out"}', "unmarked"],
  ['{"ok":false}', "unmarked"],
  ["Error: sold out", "unmarked"],
  ['"Error: sold out"', "unmarked"],
  ['{"error":null,"ok":true}', undefined],
  ["Errors: none", undefined],
])("detectErrorResult(%s) returns %s", (result, expectedKind) => {
  expect(detectErrorResult(result)).toBe(expectedKind);
});

test("console values are readable and bounded", () => {
  const circular = { name: "a" };
  circular.self = circular;
  expect(formatValue({ list: [1n, undefined, "x"], set: new Set([1]), error: new TypeError("No") })).toBe(
    '{ list: [1, undefined, "x"], set: Set [1], error: TypeError: No }',
  );
  expect(formatValue(circular)).toContain("self: {…}");
  expect(formatValue(new Uint8Array(1e6)).length).toBeLessThan(400);
  expect(formatValues(["%c%s of %d%", "color: red", "half", 2, {}])).toBe("half of 2% {}");
});

test.each([
  [{ anyOf: [{ type: "string" }, { type: "null" }] }, 1, ["é: The value does not match any subschemas."]],
  [{ items: { minimum: 2 } }, [2, 1], ["é/1: 1 is less than 2."]],
  [{ enum: ["a"] }, "a", []],
])("findSchemaErrors for schema %j and value %j", (schema, value, expectedErrors) => {
  expect(findSchemaErrors({ properties: { é: schema }, additionalProperties: false }, { é: value })).toEqual(
    expectedErrors,
  );
});
