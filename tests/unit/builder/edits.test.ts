import { Ajv2020 } from "ajv/dist/2020.js";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { printJsonLine } from "../../../src/core/json/print.ts";
import { setTreeValue, toPlainValue, toTree } from "../../../src/core/json/tree.ts";
import { getFormAuthType, setFormAuthType } from "../../../src/features/builder/model/auth.ts";
import {
  buildManifest,
  createFormFromManifest,
  getReadOnlyReason,
  removeToolParameter,
  renameParameter,
} from "../../../src/features/builder/model/form.ts";
import { setItemType, setParameterType } from "../../../src/features/builder/model/parameter-types.ts";
import { reviewForm } from "../../../src/features/builder/model/review.ts";

const createForm = (tool) => createFormFromManifest(toTree({ tools: [tool] }));
const createTool = (tool) => createForm(tool).tools[0];
const buildToolJson = (tool) => toPlainValue(buildManifest({ source: toTree({}), tools: [tool] })).tools[0];
const compileSchema = (schema) => new Ajv2020({ strict: false }).compile(schema);

describe("setParameterType", () => {
  const createParameterWithSchema = (schema) => ({ id: "p", name: "p", required: true, schema: toTree(schema) });
  const changeTypes = (parameter, ...types) =>
    types.reduce((previous, type) => setParameterType(previous, type), parameter);
  const colorSchema = { type: "string", description: "A color", enum: ["red", "blue"], maxLength: 9, default: "red" };

  test("converts a scalar enum to an array of that enum, and back", () => {
    const arrayParameter = changeTypes(createParameterWithSchema(colorSchema), "array");
    const items = { type: "string", enum: ["red", "blue"], maxLength: 9 };
    expect(toPlainValue(arrayParameter.schema)).toEqual({ type: "array", description: "A color", items });
    expect(toPlainValue(changeTypes(arrayParameter, "string").schema)).toEqual(colorSchema);
  });

  test("is independent of intermediate types, and preserves edits between changes", () => {
    const arrayParameter = changeTypes(createParameterWithSchema(colorSchema), "integer", "boolean", "array");
    expect(arrayParameter.schema).toEqual(changeTypes(createParameterWithSchema(colorSchema), "array").schema);
    const described = { ...arrayParameter, schema: setTreeValue(arrayParameter.schema, ["description"], "Colors") };
    expect(toPlainValue(changeTypes(described, "string").schema)).toEqual({ ...colorSchema, description: "Colors" });
  });

  test("followed by setItemType restores the items' enum", () => {
    const booleanArray = setItemType(changeTypes(createParameterWithSchema(colorSchema), "array"), "boolean");
    expect(toPlainValue(booleanArray.schema).items).toEqual({ type: "boolean" });
    expect(toPlainValue(setItemType(booleanArray, "string").schema).items.enum).toEqual(colorSchema.enum);
  });

  test("produces a satisfiable schema, and reverting restores the original", () => {
    const values = ["1", 1, true, [], {}];
    const types = ["string", "integer", "number", "boolean", "array", "object"];
    const schemas = [
      { type: "string", enum: ["1", "2"], default: "1", pattern: "^\\d$" },
      { type: "integer", const: 1, minimum: 0, examples: [1] },
      { type: "boolean", enum: [true], default: true },
      { type: "array", items: { type: "object", properties: { a: { type: "string" } } }, default: [] },
      { type: "array", items: { type: "integer", enum: [1] }, maxItems: 3 },
      { type: "object", properties: { a: { type: "string" } }, additionalProperties: false },
      { type: "string", anyOf: [{ type: "string" }, { type: "null" }], allOf: [{ $ref: "#/$defs/text" }] },
    ];
    const $defs = { text: { type: "string" } };
    const typeSequence = fc.array(fc.constantFrom(...types), { minLength: 1, maxLength: 4 });
    const property = fc.property(fc.constantFrom(...schemas), typeSequence, (schema, selectedTypes) => {
      const changeType = (parameter, type) => setParameterType(parameter, type, toTree({ $defs }));
      const changed = selectedTypes.reduce(changeType, createParameterWithSchema(schema));
      const isValid = compileSchema({ ...toPlainValue(changed.schema), $defs });
      expect(values.filter((value) => isValid(value))).not.toEqual([]);
      expect(toPlainValue(changeType(changed, schema.type).schema)).toEqual(schema);
    });
    return fc.assert(property, { seed: 4, numRuns: 150 });
  });

  function changeFirstParameterType(inputSchema, type) {
    const tool = createTool({ inputSchema });
    return { ...tool, parameters: tool.parameters.with(0, setParameterType(tool.parameters[0], type)) };
  }

  test("does not affect a parameter that has a $ref to the changed one", () => {
    const properties = { from: { type: "string" }, to: { $ref: "#/properties/from" } };
    const isValid = compileSchema(buildToolJson(changeFirstParameterType({ properties }, "integer")).inputSchema);
    expect([isValid({ from: 1, to: "a" }), isValid({ from: 1, to: 1 })]).toEqual([true, false]);
  });

  test("causes a warning if a subschema requires the previous type", () => {
    const schema = { properties: { k: { type: "string" } }, oneOf: [{ properties: { k: { const: "a" } } }] };
    const getWarnings = (type) =>
      reviewForm({ source: toTree({}), tools: [changeFirstParameterType(schema, type)] }).formWarnings;
    expect(getWarnings("array")).toMatchObject([{ message: expect.stringContaining("previous type") }]);
    expect(getWarnings("string")).toEqual([]);
  });
});

test("reviewForm warns about an imported array whose enum has only scalars", () => {
  const inputSchema = { type: "object", properties: { tags: { type: "array", enum: ["a"] } } };
  expect(reviewForm(createForm({ inputSchema })).formWarnings).toMatchObject([
    { message: expect.stringContaining("no agent can send it") },
  ]);
});

describe("renaming or removing a parameter", async () => {
  const stringSchema = { type: "string" };
  const properties = {
    a: { ...stringSchema, minLength: 2 },
    b: stringSchema,
    c: { $ref: "#/properties/a" },
    d: { $ref: "#/$defs/pair" },
  };
  const $defs = { pair: { required: ["a"], properties: { a: stringSchema } } };
  const CONSTRAINTS = [
    { anyOf: [{ required: ["a"] }, { required: ["b"] }] },
    { oneOf: [{ required: ["a"] }, { required: ["b"] }] },
    { dependentRequired: { a: ["b"], c: ["a"] } },
    { dependentSchemas: { b: { required: ["a"] } } },
    JSON.parse('{ "if": { "properties": { "a": { "const": "xx" } } }, "then": { "required": ["b"] } }'),
    { not: { required: ["a", "b"] } },
    { propertyNames: { enum: ["a", "b"] } },
    { $ref: "#/$defs/pair" },
  ];
  const createSchema = (constraint) => ({
    type: "object",
    properties,
    additionalProperties: false,
    $defs,
    ...constraint,
  });
  const value = fc.constantFrom("x", "xx", "yy", { a: "x" });
  const inputs = await fc.sample(fc.record({ a: value, b: value, c: value, d: value }, { requiredKeys: [] }), {
    seed: 2,
    numRuns: 300,
  });

  test.each(CONSTRAINTS)("a rename preserves validation results with %j", (constraint) => {
    const tool = createTool({ inputSchema: createSchema(constraint) });
    const { id } = tool.parameters[0];
    const renamed = ["", "b", "e/f g"].reduce((previous, name) => renameParameter(previous, id, name), tool);
    const [before, after] = [
      compileSchema(createSchema(constraint)),
      compileSchema(buildToolJson(renamed).inputSchema),
    ];
    const renameInputKey = ({ a, ...rest }) => (a === undefined ? rest : { ...rest, "e/f g": a });
    expect(inputs.map((input) => after(renameInputKey(input)))).toEqual(inputs.map((input) => before(input)));
  });

  test.each(CONSTRAINTS)("a removed parameter is no longer required by %j", (constraint) => {
    const tool = createTool({ inputSchema: createSchema(constraint) });
    const [before, after] = [
      compileSchema(createSchema(constraint)),
      compileSchema(buildToolJson(removeToolParameter(tool, tool.parameters[0])).inputSchema),
    ];
    const others = inputs.filter((input) => !("a" in input));
    expect(others.filter((input) => before(input) && !after(input))).toEqual([]);
    expect([after({ b: "x" }), after({ b: "x", c: "x" })]).toEqual([true, false]);
  });

  test("a rename updates the discriminator", () => {
    const tool = createTool({
      inputSchema: { properties: { kind: stringSchema }, discriminator: { propertyName: "kind" } },
    });
    const { discriminator } = buildToolJson(renameParameter(tool, tool.parameters[0].id, "sort")).inputSchema;
    expect(discriminator).toEqual({ propertyName: "sort" });
  });

  test("a rename updates only that parameter's endpoint placeholder", () => {
    let tool = createTool({
      endpoint: "/{shop}/:id/{rest}",
      inputSchema: { properties: { shop: stringSchema, id: stringSchema } },
    });
    const typeNames = (...names) => {
      for (const name of names) tool = renameParameter(tool, tool.parameters[1].id, name, false);
      return buildToolJson(tool).endpoint;
    };
    expect(typeNames("i", "", "shop", "shop_id")).toBe("/{shop}/:shop_id/{rest}");
    expect(typeNames("rest", "rest-id")).toBe("/{shop}/{rest-id}/{rest}");
  });
});

test.each([
  { parameters: { type: "object", properties: { q: {} } } },
  { input_schema: { type: "object", properties: { q: {} } } },
  { parameters: [{ name: "q" }] },
  { inputSchema: { allOf: [{ $ref: "#/$defs/all" }], $defs: { all: { $ref: "#", unevaluatedProperties: false } } } },
  { inputSchema: { propertyNames: { enum: ["q"] } } },
  { inputSchema: { $ref: "#/$defs/all", $defs: { all: { properties: { q: {} }, additionalProperties: false } } } },
])("getReadOnlyReason prevents adding a parameter to %j", (tool) => {
  expect(getReadOnlyReason(toTree(tool))).toMatch(/parameters/);
  expect(getReadOnlyReason(toTree({ ...tool, inputSchema: { type: "object" } }))).toBeUndefined();
});

test("getFormAuthType agrees with the validator, and setFormAuthType writes a valid auth object", () => {
  const readAuthType = (manifest) => getFormAuthType(createFormFromManifest(toTree(manifest)));
  const queryKeyManifest = { auth: { type: "apiKey", in: "query", name: "key" } };
  expect(
    [{}, { auth: { type: "OAuth2" } }, { authentication: { type: "bearer" } }, queryKeyManifest].map(readAuthType),
  ).toEqual(["none", "oauth2", undefined, undefined]);
  expect(printJsonLine(setFormAuthType(createFormFromManifest(toTree(queryKeyManifest)), "apiKey").source)).toContain(
    '"in": "header", "name": "key"',
  );
});
