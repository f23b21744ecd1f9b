import { expect, test } from "vitest";
import { toRequest } from "../../../src/core/http/request.ts";
import { lintManifest } from "../../../src/core/linter/lint-manifest.ts";
import { readOpenApi } from "../../../src/core/openapi/api.ts";
import { BOOKINGS_OPENAPI, createOpenApiDocument } from "../../support/openapi.ts";
import { serveGeneratedSite } from "./site.ts";

function convertDocument(document) {
  const api = readOpenApi(typeof document === "string" ? document : JSON.stringify({ openapi: "3.1.0", ...document }));
  const { manifest, notes } = api.convert(api.operations, api.base);
  return { ...JSON.parse(JSON.stringify(manifest)), notes: [...notes.keys()].join("\n") };
}

const createRef = (name) => ({ $ref: `#/components/schemas/${name}` });
const toJsonContent = (schema) => ({ content: { "application/json": { schema } } });
const TEXT = { type: "string" };

function convertOperation(operation, schemas = {}, method = "post") {
  const { tools, notes } = convertDocument({ paths: { "/a/{id}": { [method]: operation } }, components: { schemas } });
  return { ...tools[0], ...tools[0]?.inputSchema, notes };
}

test("parameters and a body become one schema, in a manifest without errors", () => {
  const { notes, ...manifest } = convertDocument(`\uFEFF${BOOKINGS_OPENAPI.replaceAll("\n", "\r\n")}`);
  expect(manifest).toMatchObject({ name: "Bookings", version: "1.0.0" });
  expect(manifest.tools[0].inputSchema.properties.from.examples).toEqual(["2027-03-01"]);
  expect(manifest.tools[1]).toEqual({
    name: "changeBooking",
    title: "Change a booking",
    description: "Change a booking.",
    endpoint: "/api/bookings/{id}?notify={notify}",
    method: "PATCH",
    inputSchema: {
      type: "object",
      properties: {
        id: { type: "string", description: "The booking's id" },
        notify: { type: "boolean" },
        guests: { type: "integer", exclusiveMinimum: 0 },
        note: { type: ["string", "null"] },
      },
      required: ["id", "guests"],
    },
  });
  for (const omitted of ["`created` is read-only", "X-CSRF-Token", "image/png", "`session`"])
    expect(notes).toContain(omitted);
  expect(lintManifest(JSON.stringify(manifest)).findings.filter(({ severity }) => severity === "error")).toEqual([]);
});

test("components are copied in, even where they refer to themselves, and the server checks them", async () => {
  const { tools } = convertDocument(createOpenApiDocument(1));
  expect(Object.keys(tools[0].inputSchema.$defs)).toEqual(["Item"]);
  const site = await serveGeneratedSite({ tools });
  expect((await site.call(0, { slot: "a", parts: [{ parts: [{ name: 1 }] }] })).error).toBe(
    "input/parts/0/parts/0/name must be string.",
  );
});

test("a name that the path, the query and the body share becomes three arguments", () => {
  const tool = convertOperation({
    parameters: [{ name: "id", in: "query" }],
    requestBody: toJsonContent({ properties: { id: TEXT } }),
  });
  expect([tool.endpoint, Object.keys(tool.properties)]).toEqual([
    "/a/{path_id}?id={query_id}",
    ["path_id", "query_id", "id"],
  ]);
});

test("a body composed with allOf and oneOf is flattened", () => {
  const schemas = {
    Pet: { properties: { kind: TEXT }, required: ["kind"], oneOf: [createRef("Cat"), createRef("Dog")] },
    Cat: { allOf: [createRef("Pet"), { properties: { lives: TEXT, name: TEXT }, required: ["lives", "name"] }] },
    Dog: { allOf: [createRef("Pet"), { properties: { name: TEXT }, required: ["name"] }] },
  };
  const { properties, required, notes } = convertOperation({ requestBody: toJsonContent(createRef("Pet")) }, schemas);
  expect([Object.keys(properties), required]).toEqual([
    ["id", "lives", "name", "kind"],
    ["id", "name", "kind"],
  ]);
  expect(notes).toContain("is a union");
});

test("a query parameter takes the shape whose encoding is its style", () => {
  const [array, object] = [
    { type: "array", items: TEXT },
    { type: "object", properties: { size: TEXT } },
  ];
  const parameters = [
    { name: "tag", schema: array },
    { name: "ids", schema: array, explode: false },
    { name: "page", schema: object },
    { name: "filter", schema: object, style: "deepObject" },
  ].map((parameter) => ({ ...parameter, in: "query" }));
  expect(convertOperation({ parameters }, {}, "get").properties).toEqual({
    id: TEXT,
    tag: array,
    ids: { type: "string", description: "Write it as values separated by commas." },
    size: TEXT,
    "filter[size]": TEXT,
  });
});

const INTEGERS = { type: "array", items: { type: "integer" } };
const READ_ONLY_ID = { type: "integer", readOnly: true };

test.each([
  (schema) => ({ allOf: [schema] }),
  (schema) => ({ anyOf: [schema, { type: "null" }] }),
  (schema) => ({ oneOf: [{ allOf: [schema] }, { type: "null" }] }),
])("style and explode apply under composition %#", (wrap) => {
  const parameters = [
    { name: "ids", in: "query", explode: false, schema: wrap(createRef("Ids")) },
    { name: "filter", in: "query", style: "deepObject", schema: wrap({ properties: { color: TEXT } }) },
  ];
  const { endpoint, properties, notes } = convertOperation({ parameters }, { Ids: INTEGERS }, "get");
  expect(properties).toMatchObject({ ids: TEXT, "filter[color]": TEXT });
  expect(toRequest("GET", endpoint, { id: "a", ids: "1,2", "filter[color]": "red" }).url).toBe(
    "/a/a?ids=1,2&filter%5Bcolor%5D=red",
  );
  expect(notes).toMatch(/`ids` becomes a string.*\n`filter` becomes one argument/);
});

test("a deepObject that may also be a scalar keeps both forms", () => {
  const schema = { anyOf: [{ type: "object", properties: { gt: TEXT } }, { type: "integer" }] };
  const { properties } = convertOperation({ parameters: [{ name: "at", in: "query", style: "deepObject", schema }] });
  expect(properties).toEqual({ id: TEXT, at: { anyOf: [{ type: "integer" }] }, "at[gt]": TEXT });
});

test("a $ref and its siblings both apply in 3.1, and only the $ref in 3.0", async () => {
  const schemas = {
    Base: { type: "object", required: ["name"], properties: { name: TEXT } },
    Code: { type: "string", maxLength: 2 },
  };
  const extend = (properties) => ({ ...createRef("Base"), properties, required: ["extra"] });
  const schema = extend({ extra: { ...createRef("Code"), maxLength: 5 }, child: extend({ extra: TEXT }) });
  const document = { paths: { "/a": { post: { requestBody: toJsonContent(schema) } } }, components: { schemas } };
  const site = await serveGeneratedSite({ tools: convertDocument(document).tools });
  const valid = { name: "a", extra: "ab" };
  const inputs = [valid, { extra: "x" }, { ...valid, extra: "abc" }, { ...valid, child: { extra: "x" } }];
  const responses = await Promise.all(inputs.map((input) => site.call(0, input)));
  expect(responses.map(({ status }) => status)).toEqual([200, 400, 400, 400]);

  const { tools, notes } = convertDocument({ ...document, openapi: "3.0.3" });
  expect(tools[0].inputSchema).toEqual(schemas.Base);
  expect(notes).toContain("`required` beside a `$ref` is omitted");
});

test("a read-only property is omitted wherever it is required, and does not rename the path's", () => {
  const schemas = {
    Id: READ_ONLY_ID,
    Pet: { properties: { id: createRef("Id"), name: TEXT } },
    Saved: { allOf: [{ required: ["id", "name"] }] },
  };
  const id = { allOf: [createRef("Id")] };
  const { endpoint, properties, required, $defs } = convertOperation(
    {
      parameters: [{ name: "id", in: "path", schema: id }],
      requestBody: toJsonContent({
        required: ["id"],
        properties: { id, pet: { allOf: [createRef("Pet"), createRef("Saved")] } },
      }),
    },
    schemas,
  );
  expect({ endpoint, properties, required, $defs }).toEqual({
    endpoint: "/a/{id}",
    properties: {
      id: { allOf: [{ type: "integer" }] },
      pet: { allOf: [{ $ref: "#/$defs/Pet" }, { allOf: [{ required: ["name"] }] }] },
    },
    required: ["id"],
    $defs: { Pet: { properties: { name: TEXT } } },
  });
});

test("an optional body needs its required properties only once it has any", () => {
  const schema = { required: ["reason"], properties: { reason: TEXT, comment: TEXT } };
  const { required, dependentRequired } = convertOperation({
    requestBody: { required: false, ...toJsonContent(schema) },
  });
  expect([required, dependentRequired]).toEqual([["id"], { comment: ["reason"] }]);
});

test("application/json is preferred to media types that only resemble it", () => {
  const content = {
    "application/json-patch+json": { schema: INTEGERS },
    "application/jsonl": { schema: INTEGERS },
    "application/json; charset=utf-8": { schema: { properties: { op: TEXT } } },
  };
  expect(convertOperation({ requestBody: { content } })).toMatchObject({ properties: { op: TEXT }, notes: "" });
});

test.each([
  "openapi: 3.1.0\ninfo: { version: 1.10 }\nservers: [{ url: '/{v}', variables: { v: { default: 2.0 } } }]\npaths: { /a: { get: {} } }",
  '{"openapi":"3.1.0","info":{"version":1.10},"servers":[{"url":"/{v}","variables":{"v":{"default":2.0}}}],"paths":{"/a":{"get":{}}}}',
])("an unquoted version keeps its digits %#", (text) => {
  expect(convertDocument(text)).toMatchObject({ version: "1.10.0", tools: [{ endpoint: "/2.0/a" }] });
});

test("3.2's querystring parameters and references to $self are imported", () => {
  const schema = { $ref: "https://a.example/api.yaml#/components/schemas/Query" };
  const parameters = [{ name: "all", in: "querystring", content: { "application/x-www-form-urlencoded": { schema } } }];
  const { tools } = convertDocument({
    $self: "https://a.example/api.yaml",
    paths: { "/a": { get: { parameters } } },
    components: { schemas: { Query: { properties: { q: TEXT } } } },
  });
  expect(tools[0].inputSchema.properties).toEqual({ q: TEXT });
});

test("operations that differ only by a fragment get a note", () => {
  expect(convertDocument({ paths: { "/#a": { post: {} }, "/#b": { post: {} } } }).notes).toContain(
    "endpoint of `post_a`",
  );
});

test("a body argument as a parameter, as in Swagger 2, is the body", () => {
  const { properties } = convertOperation({
    parameters: [{ name: "body", in: "body", schema: { properties: { a: TEXT } } }],
  });
  expect(properties).toEqual({ id: TEXT, a: TEXT });
});

test.each([
  [{ requestBody: toJsonContent({ type: "array" }) }, "Not imported. Its body is not a JSON object"],
  [
    { requestBody: toJsonContent({ properties: { a: { $ref: "other.yaml#/A" } } }) },
    "`other.yaml#/A` is in another file",
  ],
  [{ requestBody: toJsonContent(createRef("Gone")) }, "does not resolve"],
  [{ requestBody: { content: { "multipart/form-data": {} } } }, "It takes `multipart/form-data`"],
  [{ requestBody: { content: { "application/merge-patch+json": {} } } }, "It takes `application/merge-patch+json`"],
  [{ requestBody: { content: { "application/jsonl": {} } } }, "Not imported"],
  [{ requestBody: { content: { "application/json-patch+json": {} } } }, "Not imported"],
  [{ deprecated: true }, "It is deprecated"],
  [{ parameters: [{ name: "q", in: "query", ...toJsonContent(TEXT) }] }, "JSON, with its quotes"],
  [{ parameters: [{ name: "q", in: "query", schema: { const: 2 ** 60 } }] }, "may be rounded"],
  [
    {
      parameters: [{ name: "q", in: "query", style: "deepObject", schema: { properties: { a: { type: "object" } } } }],
    },
    "`q[a]` is a nested object",
  ],
  [{ parameters: [{ name: "If-Match", in: "header", required: true }] }, "required header parameter `If-Match`"],
])("%j gets a note", (operation, note) => {
  expect(convertOperation(operation).notes).toContain(note);
});

test.each([
  [{ type: "apiKey", in: "header", name: "X-Key" }, { name: "X-Key" }],
  [{ type: "http", scheme: "bearer" }, { name: "Authorization" }],
  [{ type: "oauth2", flows: { clientCredentials: { tokenUrl: "/token" } } }, { tokenUrl: "https://a.example/token" }],
  [{ type: "apiKey", in: "cookie", name: "sid" }, { name: "X-API-Key" }],
  [{ type: "apiKey", in: "header", name: "X-CSRF-Token" }, { name: "X-API-Key" }],
  [undefined, { name: "X-API-Key" }],
])("the scheme %j never gives an open manifest", (scheme, auth) => {
  const document = {
    servers: [{ url: "https://a.example/v1" }],
    paths: { "/a": { get: { security: [{ scheme: [] }] } } },
  };
  expect(convertDocument({ ...document, components: { securitySchemes: { scheme } } }).auth).toMatchObject(auth);
});

test("names are made usable and unique", () => {
  const paths = { "/a/{id}": { get: {}, put: { operationId: "a/b c" }, post: { operationId: "a b/c" } } };
  expect(convertDocument({ paths }).tools.map(({ name }) => name)).toEqual(["get_a_id", "a_b_c", "a_b_c_2"]);
});

test("YAML aliases that expand exponentially fail only their operation", () => {
  const levels = Array.from({ length: 30 }, (_, n) => `x-${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join("\n");
  const paths = "paths: { /a: { put: {}, get: { parameters: [{ name: q, in: query, example: *a30 }] } } }";
  const { tools, notes } = convertDocument(`openapi: 3.1.0\nx-0: &a0 a\n${levels}\n${paths}`);
  expect([tools.length, notes]).toEqual([1, expect.stringContaining("too large")]);
});

test("an unusable document throws its cause, and other text returns undefined", () => {
  expect(() => readOpenApi("openapi: 3.1.0\npaths:\n  a: [\n")).toThrow(/JSON or YAML: .*\(\d+:\d+\)/);
  expect(() => readOpenApi("openapi: 3.1.0\npaths: { /a: { get: { $ref: get.yaml } } }")).toThrow(
    "bundle the document",
  );
  expect(() => readOpenApi("openapi: 3.1.0")).toThrow("no operations");
  expect(readOpenApi('{ "openapi": "https://a.example/api.json", "tools": [] }')).toBeUndefined();
});

test.each([
  ["A page of rooms, with the total", "List rooms. Returns: A page of rooms, with the total."],
  ["OK", "List rooms."],
  ["The request succeeded", "List rooms."],
])("a description takes %j from the response only if it is informative", (description, expected) => {
  expect(convertOperation({ summary: "List rooms", responses: { 200: { description } } }).description).toBe(expected);
});
