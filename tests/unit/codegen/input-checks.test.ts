import Ajv07 from "ajv";
import Ajv2020 from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import Type from "typebox";
import { expect, test } from "vitest";
import { z } from "zod";
import { generateCurl } from "../../../src/core/codegen/example-calls.ts";
import { canSkipExecutable } from "../../support/web-servers.ts";
import { createPlan, createTool, fillWithoutRateLimit, serveGeneratedSite } from "./site.ts";

const Tree = z.object({
  get children() {
    return z.array(Tree);
  },
});
const ZOD = [
  z.string().min(2).max(3),
  z.string().regex(/^[A-Z]{2}-\d{3}$/),
  z.string().startsWith("sku_"),
  z.email(),
  z.uuid(),
  z.url(),
  z.ipv4(),
  z.iso.date(),
  z.iso.datetime(),
  z.int().min(2).multipleOf(5),
  z.number().gt(0).lt(1),
  z.boolean().nullable(),
  z.enum(["a", "b"]),
  z.literal(2),
  z.tuple([z.string(), z.number()]),
  z.array(z.int()).min(2).max(3),
  z.array(z.int()).min(1).max(1e6),
  z.record(z.string(), z.number()),
  z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("card") }),
    z.object({ kind: z.literal("bank"), a: z.int() }),
  ]),
  Tree,
];
const TYPEBOX = [
  Type.String({ format: "date" }),
  Type.Tuple([Type.String(), Type.Number()]),
  Type.Array(Type.String(), { minItems: 3, uniqueItems: true }),
  Type.Union([Type.Literal("a"), Type.Null()]),
  Type.Intersect([Type.Object({ a: Type.Integer() }), Type.Object({ b: Type.Integer() })]),
  Type.Record(Type.Integer(), Type.Boolean(), { minProperties: 1 }),
  Type.Cyclic({ Node: Type.Object({ next: Type.Optional(Type.Ref("Node")) }) }, "Node"),
  Type.Cyclic({ Node: Type.Object({ a: Type.Array(Type.Ref("Node")) }) }, "Node"),
];
const EMITTED_SCHEMAS = [
  ...ZOD.map((value) => [Ajv2020, z.toJSONSchema(z.object({ value }))]),
  ...ZOD.map((value) => [Ajv07, z.toJSONSchema(z.object({ value }), { target: "draft-7" })]),
  ...TYPEBOX.map((value) => [Ajv07, JSON.parse(JSON.stringify(Type.Object({ value })))]),
];
const createEmittedTools = (method) =>
  EMITTED_SCHEMAS.map(([, inputSchema], index) => createTool(`t${index}`, {}, { inputSchema, method }));

test("on schemas that zod and TypeBox emit, the server's results match Ajv's", async () => {
  const site = await serveGeneratedSite({ tools: createEmittedTools("POST") }, { edit: fillWithoutRateLimit });
  const values = [
    ...[null, true, 0.5, 2, 5, "a", "🙂🙂", "AB-123", "a@b.example", "2027-01-31", "2027-02-31"],
    ...[["a", 1], [1, "a"], [1, 2], ["a", "b", "b"], {}, { a: 1, b: 1 }, { kind: "bank" }, { children: [1] }],
  ];
  for (const [index, [Oracle, schema]] of EMITTED_SCHEMAS.entries()) {
    const isValid = addFormats(new Oracle({ strict: false, logger: false })).compile(schema);
    const inputs = [{}, ...values.map((value) => ({ value }))];
    const responses = await Promise.all(inputs.map((input) => site.call(index, input)));
    const expected = inputs.map((input) => (isValid(input) ? 200 : 400));
    expect(
      responses.map(({ status }) => status),
      JSON.stringify(schema),
    ).toEqual(expected);
  }
});

test.skipIf(canSkipExecutable("sh")).each(["POST", "GET"])(
  "each %s command sends arguments that its schema accepts",
  async (method) => {
    const otherSchemas = [
      { type: "object", properties: { parent: { $ref: "#" } } },
      { type: "object", $ref: "#/$defs/a", $defs: { a: { properties: { n: { type: "integer" } }, required: ["n"] } } },
      { type: "object", properties: { n: { type: "integer", minimum: 5, default: 0 } }, required: ["n"] },
      { type: "object", properties: { a: {}, b: {} }, oneOf: [{ required: ["a"] }, { required: ["b"] }] },
    ];
    const tools = [
      ...createEmittedTools(method),
      ...otherSchemas.map((inputSchema, index) => createTool(`o${index}`, {}, { inputSchema, method })),
    ];
    const site = await serveGeneratedSite({ tools }, { edit: fillWithoutRateLimit });
    for (const [index, { name, inputSchema }] of tools.entries()) {
      expect.soft(await site.curl(index), JSON.stringify(inputSchema)).toMatchObject({ tool: name });
    }
  },
);

test("a command's arguments are readable, and a comment reports when none are valid", () => {
  const getCommand = (properties) =>
    generateCurl(createPlan({ tools: [createTool("a", properties)] }).tools[0], {}, "http://localhost");
  expect(
    getCommand({ q: { type: "string" }, n: { type: "integer" }, sku: { type: "string", examples: ["A-1"] } }),
  ).toContain(`-d '{"q":"example","n":1,"sku":"A-1"}'`);
  expect(getCommand({ a: { not: {} } })).toMatch(/^# No arguments were found/);
  expect(getCommand({ a: { type: "array", minItems: 1e9 } })).toMatch(/^# No arguments were found/);
});

test("arguments in the path and the query arrive as they were sent", async () => {
  const properties = {
    id: { type: "integer" },
    file: { type: "string" },
    zip: { type: "string", pattern: "^\\d{5}$" },
    all: { type: "boolean" },
    q: { anyOf: [{ type: "string" }, { type: "null" }] },
    tags: { type: "array", items: { type: "string" } },
    sizes: { type: "array", items: { type: "integer" } },
    near: { type: "object" },
  };
  const tools = ["GET", "PUT"].map((method) =>
    createTool(method, properties, { method, endpoint: "/find/:id/{file}.json?v=2&every={all}" }),
  );
  const site = await serveGeneratedSite({ tools });
  const input = {
    id: 7,
    file: "a/b ?#%é.c",
    zip: "12345",
    all: true,
    q: "null",
    tags: ["1"],
    sizes: [1],
    near: { a: 1 },
  };
  for (const index of tools.keys()) {
    for (const sent of [input, { ...input, q: null, tags: [], sizes: [1, 2] }]) {
      expect((await site.call(index, sent)).input).toEqual(sent);
    }
    const getError = async (change) => (await site.call(index, { ...input, ...change })).error;
    expect(await getError({ zip: "1234" })).toBe('input/zip must match pattern "^\\d{5}$".');
    expect(await getError({ id: "x" })).toBe("input/id must be integer.");
    expect(await getError({ sizes: ["x"] })).toBe("input/sizes/0 must be integer.");
    expect(await getError({ zip: undefined })).toBe("input must have required property 'zip'.");
  }
  expect((await fetch(`${site.url}/find/1/%E0.json?v=2`)).status).toBe(400);
});

test("escaped hyphens and decimal multiples validate, and an uncompilable schema fails at startup", async () => {
  const site = await serveGeneratedSite({
    tools: [createTool("a", { phone: { pattern: "^\\d{3}\\-\\d{4}$" }, price: { multipleOf: 0.01 } })],
  });
  expect((await site.call(0, { phone: "555-1234", price: 19.99 })).status).toBe(200);
  expect((await site.call(0, { phone: "555", price: 1 })).status).toBe(400);
  await expect(serveGeneratedSite({ tools: [createTool("b", { a: { $ref: "#/missing" } })] })).rejects.toThrow(
    "The inputSchema of b",
  );
});

test("a number that would be rounded is rejected, in the body and in the query", async () => {
  const n = { type: "integer" };
  const site = await serveGeneratedSite({ tools: [createTool("a", { n }), createTool("b", { n }, { method: "GET" })] });
  const error = "input/n is too large a number to be parsed exactly.";
  expect((await site.post("/api/a", '{"n":9007199254740993}')).error).toBe(error);
  expect(await (await fetch(`${site.url}/api/b?n=9007199254740993`)).json()).toEqual({ error });
});

test("a large number is accepted unless it is an integer argument or may have been rounded", async () => {
  const site = await serveGeneratedSite({
    tools: [createTool("a", { n: { type: "number" } }), createTool("b", { n: { type: "integer" } })],
  });
  for (const n of [6.02e23, -1e18, Number.MAX_VALUE]) expect((await site.call(0, { n })).input).toEqual({ n });
  for (const [name, literal] of [
    ["a", "1234567890123456789"],
    ["a", "1e999"],
    ["b", "10000000000000000001"],
  ]) {
    expect((await site.post(`/api/${name}`, `{"n":${literal}}`)).error).toContain("too large");
  }
});

test("data and property names that look like keywords are unchanged", async () => {
  const data = { nullable: true, exclusiveMinimum: true, type: "integer" };
  const properties = { a: { const: data }, b: { enum: [[data]] }, nullable: true, properties: { nullable: true } };
  const site = await serveGeneratedSite({ tools: [createTool("a", properties)] });
  const input = { a: data, b: [data], nullable: 1, properties: null };
  expect((await site.call(0, input)).input).toEqual(input);
  expect((await site.call(0, { ...input, a: {} })).status).toBe(400);
});

test("input that is slow to validate is rejected, and the server stays available", async () => {
  const createBranch = (op) => ({
    properties: { args: { items: { $ref: "#/properties/f" } }, op: { const: op } },
    type: "object",
  });
  const f = { anyOf: [createBranch("and"), createBranch("or"), { type: "string" }] };
  const site = await serveGeneratedSite({
    tools: [createTool("a", { f }), createTool("b", { text: { pattern: "^(a+)+$" } })],
  });
  const createNested = (depth) => (depth ? { args: [createNested(depth - 1)], op: "or" } : "x");
  expect((await site.call(0, { f: createNested(20) })).error).toBe("Arguments exceed the maximum nesting depth of 32.");
  expect((await site.call(1, { text: `${"a".repeat(60)}!` })).error).toContain("validation timed out");
  expect((await site.call(0, { f: createNested(5) })).status).toBe(200);
});

test("inherited names are neither declared nor supplied", async () => {
  const site = await serveGeneratedSite({ tools: [createTool("empty"), createTool("needs", { constructor: {} })] });
  expect((await site.post("/api/empty", '{"__proto__":1}')).error).toBe("input/__proto__ is not allowed.");
  expect((await site.post("/api/needs", {})).error).toBe("input must have required property 'constructor'.");
});

test("older forms of a schema start the server, and are enforced", async () => {
  const properties = {
    size: { nullable: true, allOf: [{ type: "integer" }] },
    price: { type: "number", minimum: 0, exclusiveMinimum: true, multipleOf: 0.01 },
  };
  const { call } = await serveGeneratedSite({ tools: [createTool("buy", properties)] });
  const inputs = [
    { size: null, price: 1234567.89 },
    { size: "1", price: 1 },
    { size: 1, price: 0 },
  ];
  const statuses = [];
  for (const input of inputs) statuses.push((await call(0, input)).status);
  expect(statuses).toEqual([200, 400, 400]);
});

test("path arguments arrive unchanged and cannot traverse, and a required one of any type is required", async () => {
  const text = { type: "string" };
  const { call, url } = await serveGeneratedSite({
    tools: [
      createTool("range", { from: text, to: text }, { endpoint: "/api/range/{from}-{to}", method: "GET" }),
      createTool("file", { id: text }, { endpoint: "/api/file/{id}", method: "GET" }),
      createTool("any", { value: {} }, { method: "GET" }),
    ],
  });
  const range = { from: "2024-01-01", to: "2024-02-01" };
  expect(JSON.stringify(await call(0, range))).toContain(JSON.stringify(range).slice(1, -1));
  expect((await fetch(`${url}/api/file/..%2F..%2Fetc`)).status).toBe(400);
  expect((await call(2, {})).status).toBe(400);
});
