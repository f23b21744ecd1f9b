import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { printJsonFile, printJsonLine } from "../../../src/core/json/print.ts";
import { getTreeValue, parseJsonTree, setTreeValue } from "../../../src/core/json/tree.ts";
import { setFormAuthType } from "../../../src/features/builder/model/auth.ts";
import {
  buildManifest,
  createFormFromManifest,
  createParameter,
  renameTool,
} from "../../../src/features/builder/model/form.ts";
import { parseChoice, setParameterType } from "../../../src/features/builder/model/parameter-types.ts";
import { deserializeForm, serializeForm } from "../../../src/features/builder/model/stored-form.ts";

// Manifests are generated as text, because JavaScript objects cannot preserve duplicate keys, key order or large
// numbers.
const keyArbitrary = fc.oneof(
  fc.constantFrom("__proto__", "2", "1", "", "a", "b", "$ref", "entries", "digits"),
  fc.string(),
);
const toObjectText = (pairs) =>
  pairs.length ? `{ ${pairs.map(([name, text]) => `${JSON.stringify(name)}: ${text}`).join(", ")} }` : "{}";
const createArrayArbitrary = (item) => fc.array(item, { maxLength: 3 }).map((items) => `[${items.join(", ")}]`);
const createMapArbitrary = (item) => fc.array(fc.tuple(keyArbitrary, item), { maxLength: 3 }).map(toObjectText);
const toJsonArbitrary = (text) => text.map((value) => JSON.stringify(value));
const { jsonArbitrary } = fc.letrec((tie) => ({
  jsonArbitrary: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom("null", "true", "false", "1.0", "-0", "1e999", "12345678901234567890123"),
    toJsonArbitrary(fc.string({ unit: "binary" })),
    createArrayArbitrary(tie("jsonArbitrary")),
    createMapArbitrary(tie("jsonArbitrary")),
  ),
}));
/** Generates a shuffled subset of `fields` and one unknown field. Some values have the wrong type. */
function createObjectArbitrary(fields) {
  const knownFields = Object.entries(fields).map(([name, value]) =>
    fc.tuple(fc.constant(name), fc.oneof({ arbitrary: value, weight: 6 }, jsonArbitrary)),
  );
  return fc
    .tuple(...knownFields, fc.tuple(keyArbitrary, jsonArbitrary))
    .chain((pairs) => fc.shuffledSubarray(pairs, { minLength: pairs.length - 1 }))
    .map(toObjectText);
}
const parameter = createObjectArbitrary({
  type: fc.constant('"string"'),
  description: jsonArbitrary,
  enum: createArrayArbitrary(jsonArbitrary),
});
const inputSchema = createObjectArbitrary({
  properties: createMapArbitrary(parameter),
  required: createArrayArbitrary(toJsonArbitrary(keyArbitrary)),
  $defs: createMapArbitrary(parameter),
});
const tool = fc.oneof(
  { arbitrary: createObjectArbitrary({ name: toJsonArbitrary(keyArbitrary), inputSchema }), weight: 9 },
  jsonArbitrary,
);
const manifest = createObjectArbitrary({ name: jsonArbitrary, auth: jsonArbitrary, tools: createArrayArbitrary(tool) });

const parseForm = (text) => createFormFromManifest(parseJsonTree(text));
const printForm = (form) => printJsonLine(buildManifest(form));

test("a manifest round-trips through import, storage and export", () => {
  const property = fc.property(manifest, (text) => {
    const stored = deserializeForm(JSON.parse(JSON.stringify(serializeForm(parseForm(text)))));
    expect(printForm(stored)).toBe(text);
    expect(JSON.parse(printJsonFile(buildManifest(stored)))).toEqual(JSON.parse(text));
  });
  return fc.assert(property, { seed: 5, numRuns: 500 });
});

test("editing one parameter changes nothing else", () => {
  const property = fc.property(manifest, (text) => {
    const form = parseForm(text);
    const edited = form.tools
      .flatMap(({ parameters }) => parameters)
      .find(({ schema }) => getTreeValue(schema, "description"));
    fc.pre(edited !== undefined);
    const before = printJsonLine(getTreeValue(edited.schema, "description"));
    edited.schema = setTreeValue(edited.schema, ["description"], "the new text");
    expect(printForm(form)).toContain('"the new text"');
    expect(printForm(form).replace('"the new text"', () => before)).toBe(text);
  });
  return fc.assert(property, { seed: 5, numRuns: 200 });
});

test("the store's manifest round-trips byte for byte", () => {
  const text = readFileSync("content/examples/store/mcp.json", "utf8");
  expect(printJsonFile(buildManifest(parseForm(text)))).toBe(text);
});

const createManifestText = (schema) => `{ "tools": [{ "inputSchema": ${schema} }] }`;

test("a rename through an empty and a duplicate name loses neither parameter", () => {
  const form = parseForm(
    createManifestText('{ "properties": { "a": 1, "b": 2, "c": 3 }, "required": ["c", "gone", "b"] }'),
  );
  const renameAndPrint = (name) => {
    form.tools[0].parameters[1].name = name;
    return printForm(form);
  };
  expect(renameAndPrint("")).toContain('{ "a": 1, "": 2, "c": 3 }');
  expect(renameAndPrint("a")).toContain('{ "a": 1, "a": 2, "c": 3 }');
  expect(renameAndPrint("ab")).toBe(
    createManifestText('{ "properties": { "a": 1, "ab": 2, "c": 3 }, "required": ["c", "gone", "ab"] }'),
  );
});

test("`required` is updated when parameters are removed, added or made optional", () => {
  const form = parseForm(createManifestText('{ "properties": { "a": 1, "b": 2 }, "required": ["a", "b"] }'));
  const [, b] = form.tools[0].parameters;
  form.tools[0].parameters = [
    { ...b, required: false },
    { ...createParameter(), name: "c", schema: true },
  ];
  expect(printForm(form)).toBe(createManifestText('{ "properties": { "b": 2, "c": true }, "required": ["c"] }'));
});

test("renaming an imported tool does not change its endpoint", () => {
  const [imported] = parseForm('{ "tools": [{ "name": "a", "endpoint": "/api/mcp/a" }] }').tools;
  expect(printJsonLine(renameTool(imported, "b").source)).toBe('{ "name": "b", "endpoint": "/api/mcp/a" }');
});

test("enum values keep their characters through a type change", () => {
  const text = '{ "type": "string", "enum": ["1.50", "a, b", "007", null] }';
  const numeric = setParameterType({ schema: parseJsonTree(text) }, "number").schema;
  expect(printJsonLine(numeric)).toBe('{ "type": "number", "enum": [1.50, "a, b", "007", null] }');
  expect(printJsonLine(setParameterType({ schema: numeric }, "string").schema)).toBe(text);
  expect(printJsonLine(["-", "-1.", "-1.0"].map((typed) => parseChoice(typed, numeric)))).toBe('["-", "-1.", -1.0]');
});

test("changing the auth type preserves unknown fields, and reverting restores the others", () => {
  const form = parseForm('{ "auth": { "type": "apiKey", "in": "header", "name": "My-Key", "docs": "/keys" } }');
  const formWithoutAuth = setFormAuthType(form, "none");
  expect(printForm(formWithoutAuth)).toBe('{ "auth": { "type": "none", "docs": "/keys" } }');
  expect(JSON.parse(printForm(setFormAuthType(setFormAuthType(formWithoutAuth, "oauth2"), "apiKey")))).toEqual(
    JSON.parse(printForm(form)),
  );
});
