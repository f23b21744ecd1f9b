import { expect, test } from "vitest";
import { fixManifest } from "../../../src/core/linter/fix-manifest.ts";
import { createStoreManifest, getRuleIds, STORE, withParameter, withSchema, withTool } from "./support.ts";

const withParameters = (parameters) => withTool({ inputSchema: undefined, parameters });
const getFixedTool = (text) => JSON.parse(fixManifest(text).text).tools[0];

test.each([
  ['"endpoint"', '"url"'],
  ['"inputSchema"', '"input_schema"'],
  ['"inputSchema"', '"parameters"'],
  ['"auth"', '"authentication"'],
  ['"description": "Search', '"descripton": "Search'],
  ['"1.2.0"', '"1.2"'],
  ['"1.2.0"', '"v1.2.0"'],
  ['"1.2.0"', "1.2"],
  ['"POST"', '"post"'],
  ['"/api', '"POST /api'],
  ['"apiKey"', '"api_key"'],
  ['"integer"', '"int"'],
  ["additionalProperties", "additional_properties"],
  ["false", "false,"],
  ["false", "False"],
  ['"POST",', '"POST"'],
  ['"method"', "method"],
  ['"method": "POST"', "'method': 'POST'"],
  ['"POST"', "“POST”"],
  ['"method": ', '"method":\u00A0'],
  ['"1.2.0"', "1.2.0"],
])("%s written as %s is restored to the byte", (expected, invalid) => {
  const windowsText = `\uFEFF${STORE.replaceAll("\n", "\r\n").replaceAll("  ", "\t")}`;
  expect(fixManifest(windowsText.replaceAll(expected, invalid)).text).toBe(windowsText);
});

test("fixManifest repeats until no fixable error remains", () => {
  const broken = STORE.replace("false", "false,")
    .replace('"auth"', '"Auth"')
    .replace('"version": "1.2.0"', '"Version": 1.2');
  expect(fixManifest(`\`\`\`json\n${broken}\`\`\`\n`)).toMatchObject({ text: STORE });
});

test("a number keeps the digits that were written", () => {
  expect(fixManifest(STORE.replace('"1.2.0"', "1.10")).text).toContain('"version": "1.10.0"');
});

test("a method inside the endpoint becomes a field", () => {
  const { text } = fixManifest(withTool({ endpoint: "get /a", method: undefined }));
  expect(JSON.parse(text).tools[0]).toMatchObject({ endpoint: "/a", method: "GET" });
});

test.each([
  ["a format's version", createStoreManifest({ version: undefined, schema_version: "1.0" })],
  ["a date", createStoreManifest({ version: "2026-01-01" })],
  ["a parameter without a name", withParameters([{ type: "string" }])],
  ["a parameter listed twice", withParameters(["a", "a"])],
  ["a parameter in a header", withParameters([{ name: "a", in: "header" }])],
  ["a parameter in the query of a POST", withParameters([{ name: "a", in: "query" }])],
  ["a parameter's fixed value", withParameters({ format: "json", page: "2" })],
  ["a schema of a list", withParameters({ type: "array", items: { type: "string" } })],
  ["a schema without a type", withTool({ inputSchema: { additionalProperties: { type: "string" } } })],
  ["parameters in groups", withParameters({ body: { type: "object", properties: {} } })],
  ["a comment among the parameters", withParameters(["a"]).replace('"a"', '"a" // Keep me')],
  ["a URL that may be a page", withTool({ endpoint: undefined, url: "/find", method: "GET" })],
  ["a URL that may be a form's", withTool({ endpoint: undefined, url: "/contatti/", inputSchema: undefined })],
  ["a URL that takes a form", withTool({ endpoint: undefined, url: "/api/a", contentType: "multipart/form-data" })],
  ["a URL without its method", withTool({ endpoint: undefined, url: "/api/a", method: undefined })],
  ["a keyword whose value would not fit", withParameter({ Required: true })],
  [
    "a keyword that references may name",
    withSchema({ $id: "a", Definitions: { b: {} }, not: { $ref: "a#/Definitions/b" } }),
  ],
  ["a text with a quote inside", STORE.replace("Full Test Store", 'Full" "Test')],
  ["two candidates", withTool({ endpoint: undefined, url: "/a", path: "/b" })],
  ["a page", withTool({ endpoint: undefined, url: "/#contact" })],
  ["a path under a base URL", withTool({ endpoint: undefined, path: "/a" }, { base_url: "https://a.example/v1" })],
  ...[
    { servers: ["https://api.other.example"] },
    { servers: [{ url: "https://test.other.example" }, { url: "https://other.example" }] },
    { host: "https://api.other.example", basePath: "/v2" },
    { options: { baseUrl: "https://api.other.example/v1" } },
    { domain: "other.example" },
    { rootUrl: "https://other.example/a/" },
    { api_prefix: "/v2" },
    { base_url: "{{API}}/v1" },
  ].map((top) => [`a path beside ${JSON.stringify(top)}`, withTool({ endpoint: undefined, path: "/api/a" }, top)]),
  ["a path on the tool's own host", withTool({ endpoint: undefined, path: "/api/a", host: "https://other.example" })],
  ["a parameter with a mark in its name", withParameters({ "q?": "string" })],
  ["a parameter in a header, in other words", withParameters([{ name: "a", location: "header" }])],
  ["a path parameter that the path lacks", withParameters([{ name: "a", in: "path" }])],
  ["a parameter with a word that a schema lacks", withParameters([{ name: "a", type: "string", max: 5 }])],
  ["a parameter that is sometimes required", withParameters({ a: "string, required unless b is given" })],
  ["parameters beside a body", withTool({ inputSchema: undefined, params: ["a"], body: { b: "string" } })],
  ["parameters beside a required list", withTool({ inputSchema: undefined, params: ["a"], required: ["a"] })],
  ["the query of a POST", withTool({ inputSchema: undefined, query_params: ["a"] })],
  ["two methods", withTool({ endpoint: "GET /a", method: "POST" })],
  ["a tool's name", withTool({ name: "check stock" })],
  ["a scheme that auth would refuse", createStoreManifest({ auth: undefined, authentication: { type: "bearer" } })],
  ["a comment", `// Keep me\n${STORE}`],
  ["words around a fence", `Keep me\n\`\`\`json\n${STORE}\`\`\``],
  ["a comma inside a string", `// Not JSON\n${createStoreManifest({ name: 'a\\",]' })}`],
])("%s is not changed", (_, text) => expect(fixManifest(text)).toEqual({ text, count: 0, changes: [] }));

const q = { type: "string", description: "Words to find" };
test.each([
  [
    [
      { name: "q", ...q, required: true },
      { name: "n", type: "int", default: 5 },
    ],
    { q, n: { type: "integer", default: 5 } },
    ["q"],
  ],
  [[{ name: "q", in: "body", required: false, schema: q }], { q }, []],
  [["q"], { q: {} }, undefined],
  [[{ name: "q", ...q, optional: false }], { q }, ["q"]],
  [[{ name: "q", ...q, isRequired: "true" }], { q }, ["q"]],
  [
    { q: "string (20 at most, required)" },
    { q: { type: "string", description: "string (20 at most, required)" } },
    ["q"],
  ],
  [[{ name: "n", type: "number", min: 1, max: 9 }], { n: { type: "number", minimum: 1, maximum: 9 } }, undefined],
  [[{ name: "q", type: "enum", values: ["a"] }], { q: { enum: ["a"] } }, undefined],
  [[{ name: "q", type: "string[]" }], { q: { type: "array", items: { type: "string" } } }, undefined],
  [
    { a: { type: "object", properties: { q: { ...q, required: true } } } },
    { a: { type: "object", properties: { q }, required: ["q"] } },
    undefined,
  ],
  [[], {}, undefined],
  [{}, {}, undefined],
  [{ q: { ...q, required: true }, type: q }, { q, type: q }, ["q"]],
  [{ q: "string (required)", n: "number?" }, { q: { type: "string" }, n: { type: "number" } }, ["q"]],
  [
    { q: "Words to find", n: "int (1 to 9)" },
    { q: { description: "Words to find" }, n: { type: "integer", description: "int (1 to 9)" } },
    undefined,
  ],
  [{ type: "object", properties: { q: { ...q, required: true } } }, { q }, ["q"]],
  [{ properties: { q } }, { q }, undefined],
])("the parameters %j become a schema, under either name", (parameters, properties, required) => {
  const expected = { type: "object", properties, required };
  expect(getFixedTool(withParameters(parameters)).inputSchema).toEqual(expected);
  const { inputSchema } = getFixedTool(withTool({ inputSchema: parameters }));
  expect({ properties: {}, ...inputSchema }).toEqual(expected);
});

test("a converted list keeps its digits, and the file's line breaks and indent", () => {
  const text = withParameters([{ name: "id", description: "An id", maximum: 1, required: true }])
    .replace('"maximum": 1', '"maximum": 9007199254740993')
    .replaceAll("  ", "\t")
    .replaceAll("\n", "\r\n");
  const fixed = fixManifest(text).text;
  expect(getRuleIds(fixed)).toEqual([]);
  expect(fixed).toContain('\r\n\t\t\t\t\t"id": { "description": "An id", "maximum": 9007199254740993 }\r\n\t\t\t\t},');
});

test("a path on another host becomes that host's URL", () => {
  const text = withTool({ endpoint: undefined, path: "/v3/today" }, { server: { url: "https://api.pollen.example" } });
  expect(getFixedTool(text).endpoint).toBe("https://api.pollen.example/v3/today");
});

test("references follow a renamed keyword", () => {
  const Definitions = { "a b": { $ref: "#/Definitions/c" }, c: q };
  const text = withSchema({ Definitions, not: { $ref: "#/Definitions/a%20b" }, default: { $ref: "#/Definitions/c" } });
  expect(getFixedTool(text).inputSchema).toEqual({
    type: "object",
    definitions: { "a b": { $ref: "#/definitions/c" }, c: q },
    not: { $ref: "#/definitions/a%20b" },
    default: { $ref: "#/Definitions/c" },
  });
});

test("errors are fixed around a comment, and each change is shown once, in the original", () => {
  const text = `// Keep me\n${STORE.replace('"1.2.0"', "'v1.2'").replace("false", "false,")}`;
  expect(fixManifest(text)).toMatchObject({
    text: `// Keep me\n${STORE}`,
    count: 2,
    changes: [
      { line: 5, lead: '"version": ', removed: "'v1.2'", added: '"1.2.0"', tail: "," },
      { removed: ",", added: "" },
    ],
  });
});
