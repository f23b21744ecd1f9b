import { describe, expect, test } from "vitest";
import { lintManifest } from "../../../src/core/linter/lint-manifest.ts";
import { createStoreManifest, getRuleIds, STORE, withParameter, withSchema, withTool } from "./support.ts";

/** Each rule, or "" for no finding, with the values that give exactly that. */
function testRuleCases(title, toText, cases) {
  describe(title, () => {
    const rows = Object.entries(cases).flatMap(([rule, values]) => values.map((value) => [value, rule]));
    test.each(rows)("%j gives %j", (value, rule) => expect(getRuleIds(toText(value)).join(" ")).toBe(rule));
  });
}

testRuleCases("version", (version) => createStoreManifest({ version }), {
  "": ["0.0.0", "1.0.0-rc.1+b7", "1.0.0-0a"],
  "version-not-semver": ["1.0", "v1.0.0", "01.0.0", "1.0.0-01", "1.0.0\n", "2026-01-01", 1],
  "missing-field": [undefined, " "],
  "wrong-type": [null, [1]],
});

testRuleCases("fields", createStoreManifest, {
  "": [{ author: "" }, { games: 1, date: 2, path: 3, names: [] }, { auth: undefined }],
  "near-miss-field": [
    { author: undefined, auhtor: "A" },
    { Version: "2.0.0" },
    { auth: undefined, authentication: "none" },
  ],
});

testRuleCases("endpoint", (endpoint) => withTool({ endpoint }, { auth: undefined }), {
  "": ["/", "/a//b", "/a:run", "/é", "/.well-known/x", "https://a.example:8443/x", "HTTPS://a.example"],
  "endpoint-leaves-origin": ["//a.example/x", "/\\a.example", "/\t/a.example", "/\n/a.example", "//a.invalid", "//"],
  "endpoint-invalid": [
    "a/b",
    " /a",
    "https:a",
    "https://",
    "https://a b/",
    "wss://a.example",
    "javascript:x",
    "GET /a",
  ],
  "endpoint-template": ["/a/{id}", "/a/:id", "https://a.example/?q={q}"],
  "url-not-https": ["http://localhost/a"],
});

const [firstTool] = JSON.parse(STORE).tools;
testRuleCases(
  "second tool",
  (fields) => createStoreManifest({ tools: [firstTool, { ...firstTool, name: "other", ...fields }] }),
  {
    "": [{ method: "PUT" }, { endpoint: `${firstTool.endpoint}?tool=other` }],
    "endpoint-duplicate": [{}, { endpoint: `${firstTool.endpoint}#other` }],
  },
);

testRuleCases("tool without auth", (fields) => withTool(fields, { auth: { type: "none" } }), {
  "": [
    { name: "address_lookup" },
    { name: "settings" },
    { name: "get_last_update" },
    { description: "商品の在庫を調べて数量を返します" },
  ],
  "write-without-auth": [{ name: "createOrder" }, { name: "cart.add" }, { name: "order_cancel" }, { method: "DELETE" }],
});

const oauth2 = { type: "oauth2", flow: "client_credentials", tokenUrl: "https://a.example/t" };
testRuleCases("auth", (auth) => createStoreManifest({ auth }), {
  "": [{ type: "none" }, oauth2, { ...oauth2, scopes: ["read"] }],
  "oauth2-fields": [
    { ...oauth2, type: "OAuth2" },
    { ...oauth2, flow: "clientCredentials" },
    { ...oauth2, tokenUrl: undefined },
  ],
  "auth-scheme-unknown": [
    { type: "basic" },
    { ...oauth2, flow: "authorization_code" },
    { type: "oauth2", flows: { implicit: {} } },
  ],
  "url-not-https": [{ ...oauth2, tokenUrl: "http://a.example/t" }],
  "missing-field": [{}, { type: "apiKey", in: "header" }],
  "wrong-type": ["none", null],
});

testRuleCases("parameter", withParameter, {
  "": [
    { type: ["string", "null"], "x-unit": "kg", example: 1, nullable: true },
    { default: { typ: 1, $ref: "#/none" }, properties: { requierd: true, type: true } },
    { $ref: "#" },
    { $anchor: "a", items: { $ref: "#a" } },
    { $id: "p", $defs: { "a/b": true }, items: { $ref: "#/$defs/a~1b" } },
    { $defs: { a: { $id: "https://a.example/s/a", $defs: { b: true } } }, $ref: "https://a.example/s/a#/$defs/b" },
    { $id: "https://a.example/s/p", $defs: { a: { $id: "https://a.example/s/a" } }, items: { $ref: "a" } },
    { $defs: { a: { $id: "urn:shop:a", $anchor: "x" } }, $ref: "urn:shop:a#x" },
    { description: "😀".repeat(150) },
    { properties: { a: true }, anyOf: [{ required: ["a"] }] },
  ],
  "schema-invalid": [
    { type: "date" },
    { minLength: -1 },
    { enum: "a" },
    { items: [true] },
    { items: { properties: { a: "string" } } },
  ],
  "schema-keyword-misspelt": [{ maxlength: 1 }, { requierd: [] }, { ref: "#" }, { items: { tpye: "string" } }],
  "schema-ref-dangling": [{ $ref: "#/constructor" }, { $ref: "#/%" }, { $ref: "#b" }, { $ref: "#/type" }],
  "schema-ref-remote": [{ $ref: "https://a.example/s" }, { default: { $id: "a" }, $ref: "a" }],
  "length-over-budget": [{ description: "x".repeat(151) }],
  "required-undeclared": [{ required: ["toString"] }],
  "schema-pattern-invalid": [{ pattern: "(" }, { patternProperties: { "[": true } }],
});

const $schema = "http://json-schema.org/draft-07/schema#";
testRuleCases("draft-07", (keywords) => withSchema({ $schema, ...keywords }), {
  "": [{ items: [true], additionalItems: false }],
  "schema-invalid": [{ items: [{ type: "x" }] }],
});

const getDraftUri = (name) => `http://json-schema.org/draft${name}/schema#`;
testRuleCases("older drafts", (keywords) => withSchema(keywords), {
  "schema-dialect-unknown": [
    { $schema: getDraftUri("-03"), additionalProperties: { type: "any", required: true } },
    { $schema: getDraftUri("-04"), additionalProperties: { minimum: 0, exclusiveMinimum: true } },
    { $schema: getDraftUri("-04"), definitions: { a: { id: "#a" } }, not: { $ref: "#a" } },
    { $schema: getDraftUri("-06"), items: [true] },
    { $schema: getDraftUri("/2019-09"), $recursiveAnchor: true, items: [true] },
  ],
  "schema-invalid schema-dialect-unknown": [{ $schema: getDraftUri("-04"), not: { type: "date" } }],
});

testRuleCases("lengths", withTool, {
  "": [{ name: "n".repeat(30), description: "word ".repeat(100) }],
  "length-over-budget": [{ name: "n".repeat(31) }, { description: `${"word ".repeat(100)}.` }],
});

testRuleCases("base URL", createStoreManifest, {
  "": [
    { base_url: "/api" },
    { base_url: "https://shop.example", homepage: "https://shop.example/" },
    { api: { url: "https://api.example/openapi.json" }, server: { url: "https://api.example/mcp" } },
  ],
  "base-url-ignored": [
    { baseUrl: "/v2" },
    { server: { url: "https://api.example" } },
    { servers: [{ url: "https://api.example/v1" }] },
  ],
});

test.each([
  ["/stock/{sku}", /bridge/],
  ["/stock/:sku?also={sku}", /bridge/],
  ["/stock/{id}", /`id` names no parameter/],
  ["/stock/<sku>", /Nothing fills/],
  ["/stock?q=sku:{sku}", /Nothing fills/],
])("the message for %s names what fills it", (endpoint, pattern) => {
  expect(lintManifest(withTool({ endpoint })).findings).toMatchObject([{ message: expect.stringMatching(pattern) }]);
});

test("a manifest's homepage does not make another host trusted", () => {
  const text = withTool({ endpoint: "https://other.example/a" }, { homepage: "https://other.example" });
  expect(getRuleIds(text)).toEqual(["credentials-to-other-host"]);
});

test("a full URL on the host that serves the manifest gets no credentials warning", () => {
  const text = withTool({ endpoint: "https://shop.example/a" });
  expect(lintManifest(text, "https://shop.example/.well-known/mcp.json").findings).toEqual([]);
  expect(lintManifest(text, "https://other.example/").findings[0].rule).toBe("credentials-to-other-host");
});

test("repeats are one finding, which counts them all and lists the first hundred", () => {
  const tool = { ...JSON.parse(STORE).tools[0], inputSchema: undefined };
  const tools = Array.from({ length: 500 }, (_, index) => ({ ...tool, endpoint: `/t${index}`, name: `t${index}` }));
  const { findings } = lintManifest(createStoreManifest({ tools }));
  expect(findings).toMatchObject([{ rule: "missing-field", pointer: "/tools/0", count: 500 }]);
  expect(findings[0].repeats.map((location) => location.pointer)).toEqual(
    tools.slice(0, 100).map((_, index) => `/tools/${index + 1}`),
  );
});

test("a quoted name is short and holds no control character", () => {
  const [{ message }] = lintManifest(withSchema({ required: [`\u001b[2J\u202e\`${"a".repeat(999)}`] })).findings;
  expect(message).toMatch(/^[^\p{C}]{1,200}$/u);
});
