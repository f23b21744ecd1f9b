import { expect, test } from "vitest";
import { parseResponse } from "../../../src/core/http/response.ts";
import { createJsonRoute } from "../../support/loopback.ts";
import { connectBridge } from "../../support/mcp-client.ts";
import { createTool, KEY_AUTH, serveToolSite } from "./site.ts";

const createTypedRoute = (type, body) => createJsonRoute(200, body, { "Content-Type": type });

test("a write is repeated only after a 307 or 308, and the result states its outcome", async () => {
  const methods = ["POST", "PUT", "PATCH", "DELETE"];
  const inputSchema = { type: "object", properties: { status: { type: "integer" } }, required: ["status"] };
  const tools = methods.map((method) => createTool(method, { method, endpoint: "/{status}", inputSchema }));
  using site = await serveToolSite({ target: createJsonRoute(200, { ok: true }) }, { tools });
  await using agent = await connectBridge([site.url]);
  for (const method of methods) {
    for (const [status, expectedMethods, isError, expectedText] of [
      [301, [], true, /Location: \/target\n.*not repeated.*probably not processed/],
      [302, [], true, /Location: \/target\n.*not repeated.*may have processed the request/],
      [303, ["GET"], false, /^{"ok":true}\n.*HTTP 303.*response to GET/],
      [307, [method], false, /^{"ok":true}$/],
      [308, [method], false, /^{"ok":true}$/],
    ]) {
      site.routes[`/${status}`] = createJsonRoute(status, "", { Location: "/target" });
      site.requests.length = 0;
      expect(await agent.call(method, { status })).toEqual({ isError, text: expect.stringMatching(expectedText) });
      expect(site.requests.slice(1).map((request) => request.method)).toEqual(expectedMethods);
    }
  }
});

test("a result has the response's text and its significant headers", async () => {
  const Link = '</mcp.json>; rel="mcp-manifest", </p?a=1,2>; rel=next';
  const challenge = 'Bearer error="insufficient_scope"';
  const cases = {
    cp1252: [createTypedRoute("text/csv; charset=ISO-8859-1", Buffer.from("M\xfcller,\x805", "latin1")), "Müller,€5"],
    utf16: [createTypedRoute('text/plain; charset="utf-16le"', Buffer.from("Müller", "utf16le")), "Müller"],
    markdown: [createTypedRoute("text/markdown", "<!-- generated -->\n# Returns"), "<!-- generated -->\n# Returns"],
    xml: [createTypedRoute("application/xml", "<headlines/>"), "<headlines/>"],
    mislabeled: [createTypedRoute("text/html", '{"a":"<b>"}'), '{"a":"<b>"}'],
    job: [createJsonRoute(202), '{"accepted":true}\n{"_http":{"status":202}}'],
    created: [createJsonRoute(201, "", { Location: "/1" }), '{"done":true}\n{"_http":{"status":201,"location":"/1"}}'],
    paged: [createJsonRoute(200, [1], { Link }), '[1]\n{"_http":{"status":200,"link":"</p?a=1,2>; rel=next"}}'],
    scope: [createJsonRoute(403, "", { "WWW-Authenticate": challenge }), `HTTP 403\nWWW-Authenticate: ${challenge}`],
  };
  using site = await serveToolSite(Object.fromEntries(Object.entries(cases).map(([name, [route]]) => [name, route])));
  await using agent = await connectBridge([site.url]);
  for (const [name, [, text]] of Object.entries(cases)) {
    expect(await agent.call(name)).toEqual({ isError: name === "scope", text });
  }
});

test("no part of a result contains the key", async () => {
  const key = "sk_live_abcdef123";
  const routes = {
    body: createJsonRoute(401, { error: `Invalid token: ${key}` }),
    truncated: createJsonRoute(401, `${"x".repeat(990)} ${key}`),
    link: createJsonRoute(200, [], { Link: `</p?key=${key}>; rel="next"` }),
    challenge: createJsonRoute(401, "", { "WWW-Authenticate": `Bearer error_description="${key}"` }),
    binary: createTypedRoute("application/zip", `\0${key}`),
  };
  using site = await serveToolSite(routes, { auth: () => KEY_AUTH });
  await using agent = await connectBridge([site.url], { API_KEY: `Bearer ${key}` });
  for (const name of Object.keys(routes)) {
    const { text } = await agent.call(name);
    expect(text).toMatch(/\[hidden\]|contains a credential/);
    expect(text).not.toContain("sk_live");
  }
});

test("a refused connection is not reported as a possible write", async () => {
  using closedSite = await serveToolSite({});
  using site = await serveToolSite({ save: createJsonRoute(307, "", { Location: closedSite.url }) });
  await using agent = await connectBridge([site.url, "--allow-origin", closedSite.url]);
  closedSite[Symbol.dispose]();
  expect((await agent.call("save")).text).toMatch(/^[^\n]*connection was refused[^\n]*$/);
});

test("invalid arguments are rejected without a request", async () => {
  const properties = { size: { enum: ["S", "M"] }, id: { type: "string" } };
  const inputSchema = { type: "object", properties, required: ["id"], additionalProperties: false };
  using site = await serveToolSite({ save: createJsonRoute(204) }, { tools: [createTool("save", { inputSchema })] });
  await using agent = await connectBridge([site.url]);
  const { isError, text } = await agent.call("save", { size: "L", extra: 1 });
  expect(isError).toBe(true);
  for (const expected of ["'id'", '"extra"', '["S","M"]']) expect(text).toContain(expected);
  expect(site.requests.map(({ path }) => path)).not.toContain("/save");
});

test("an integer argument outside the safe range is accepted as a string", async () => {
  const inputSchema = { type: "object", properties: { id: { type: "integer" } }, required: ["id"] };
  const id = "1234567890123456789";
  const tools = [createTool("get", { method: "GET", endpoint: "/{id}", inputSchema })];
  using site = await serveToolSite({ [id]: createJsonRoute(200, "1") }, { tools });
  await using agent = await connectBridge([site.url]);
  expect(await agent.call("get", { id })).toEqual({ isError: false, text: "1" });
  expect((await agent.call("get", { id: "7" })).text).toMatch(/^Invalid arguments: id must be integer/);
});

test.each(["legacy", "auto"])("a client in %s mode gets outputSchema and structured content", async (mode) => {
  const outputSchema = { type: "object", properties: { id: { type: "integer" } }, required: ["id"] };
  const tools = [
    ...["valid", "invalid"].map((name) => createTool(name, { outputSchema })),
    createTool("array", { outputSchema: { type: "array" } }),
    createTool("broken", { outputSchema: { $ref: "#/missing" } }),
  ];
  const routes = {
    valid: createJsonRoute(200, { id: 1 }),
    invalid: createJsonRoute(200, { id: "x" }),
    array: createJsonRoute(200, [1]),
  };
  using site = await serveToolSite(routes, { tools });
  await using agent = await connectBridge([site.url], {}, { versionNegotiation: { mode } });
  const definitions = (await agent.client.listTools()).tools;
  expect([definitions[0].outputSchema, definitions[3].outputSchema]).toEqual([outputSchema, undefined]);
  expect((await agent.client.callTool({ name: "valid" })).structuredContent).toEqual({ id: 1 });
  expect((await agent.client.callTool({ name: "array" })).structuredContent).toEqual(
    mode === "legacy" ? { result: [1] } : [1],
  );
  expect(await agent.call("invalid")).toEqual({
    isError: true,
    text: expect.stringMatching(/^{"id":"x"}\n.*succeeded.*does not match outputSchema/),
  });
});

test.each([
  ["application/json", '[9007199254740993,9007199254740991,"1e999"]', ["9007199254740993", 9007199254740991, "1e999"]],
  ["application/json", "[0.30000000000000004,6.02e23,1e999]", [0.30000000000000004, 6.02e23, "1e999"]],
  ["application/json", "[1.000000000000000001]", ["1.000000000000000001"]],
  ["text/plain", "1.10", { result: "1.10" }],
  ["text/html", "OK", { result: "OK" }],
])("the page code's result for the %s body %s", (type, body, expected) => {
  expect(parseResponse(200, body, new Headers({ "Content-Type": type }))).toEqual(expected);
});
