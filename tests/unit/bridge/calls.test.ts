import { once } from "node:events";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { serveSite } from "../../../src/node/server/site-server.ts";
import { API_KEY } from "../../support/generated-site.ts";
import { createJsonRoute, serveRoutes } from "../../support/loopback.ts";
import { connectBridge } from "../../support/mcp-client.ts";
import { runCommand } from "../../support/run-command.ts";
import { startStore } from "../../support/store.ts";
import { serveGeneratedSite } from "../codegen/site.ts";
import { createManifest, createTool, KEY_AUTH, serveToolSite } from "./site.ts";

test.each(["legacy", "auto"])("serves the example store to a client whose protocol mode is %s", async (mode) => {
  const store = await startStore();
  onTestFinished(store.close);
  await using agent = await connectBridge([store.url], { API_KEY: store.apiKey }, { versionNegotiation: { mode } });
  const manifest = await (await fetch(`${store.url}/.well-known/mcp.json`)).json();

  const { tools } = await agent.client.listTools();
  expect(tools).toMatchObject(
    manifest.tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
  );
  expect(await agent.call("check_stock", { sku: "SHOE-RED" })).toEqual({
    isError: false,
    text: '{"sku":"SHOE-RED","quantity":12}',
  });
  expect(await agent.call("check_stock", { sku: "none" })).toEqual({
    isError: true,
    text: expect.stringMatching(/^HTTP 404: No such SKU/),
  });
  await expect(agent.call("constructor")).rejects.toThrow("Unknown tool: constructor");
});

test("serves this site's own manifest", async () => {
  const site = await serveSite({ root: "dist", port: 0 });
  onTestFinished(() => void site.close());
  await using agent = await connectBridge([site.url]);
  for (const name of await agent.toolNames()) expect(await agent.call(name), name).toMatchObject({ isError: false });
  expect((await agent.call("list_pages")).text).toContain("Connect an agent");
  expect((await agent.call("read_reference")).text).toContain("document.modelContext");
});

test("a generated server gets the arguments as they were given, from path, query and body", async () => {
  const properties = {
    id: { type: "string" },
    nights: { type: "integer" },
    tags: { type: "array", items: { type: "string" } },
  };
  const inputSchema = { type: "object", properties, required: ["id"] };
  const methods = ["GET", "PATCH", "DELETE"];
  const tools = methods.map((method) => createTool(method, { method, endpoint: "/api/bookings/{id}", inputSchema }));
  const site = await serveGeneratedSite(createManifest(tools, KEY_AUTH));
  await using agent = await connectBridge([site.url], { API_KEY });

  const input = { id: "a b?é#", nights: 2, tags: ["x", "y&z"] };
  for (const name of methods) expect(JSON.parse((await agent.call(name, input)).text)).toEqual({ tool: name, input });
  expect(await agent.call("PATCH", { id: "1", nights: "two" })).toEqual({
    isError: true,
    text: expect.stringMatching(/^Invalid arguments: nights must be integer/),
  });
  expect(await agent.call("DELETE", { id: ".." })).toEqual({
    isError: true,
    text: expect.stringMatching(/\bid\b.*\.\./),
  });
});

test("passes hints on, and states no more than the manifest does", async () => {
  const tools = [
    createTool("read", { method: "GET", title: "Read", annotations: { untrustedContentHint: true } }),
    createTool("drop", { method: "DELETE" }),
    createTool("add", { annotations: { destructiveHint: false, idempotentHint: true } }),
    createTool("other", { inputSchema: { type: "object", properties: { anything: true } } }),
  ];
  using site = await serveToolSite({}, { tools });
  await using agent = await connectBridge([site.url]);
  const [read, drop, add, other] = (await agent.client.listTools()).tools;
  expect(read).toMatchObject({ title: "Read", annotations: { readOnlyHint: true, openWorldHint: true } });
  expect(drop.annotations).toMatchObject({ readOnlyHint: false, destructiveHint: true });
  expect(add.annotations).toMatchObject({ destructiveHint: false, idempotentHint: true });
  expect(other.annotations).not.toHaveProperty("destructiveHint");
  expect(other.inputSchema.properties).toEqual({ anything: {} });
});

test("converts each kind of response to a result", async () => {
  const png = Buffer.from("89504e470d0a1a0a0000", "hex");
  using site = await serveToolSite({
    exact: createJsonRoute(200, '{"id":9007199254740993}'),
    compressed: createJsonRoute(200, gzipSync('{"a":"é"}'), { "Content-Encoding": "gzip" }),
    empty: createJsonRoute(204),
    picture: createJsonRoute(200, png, { "Content-Type": "image/png" }),
    file: createJsonRoute(200, png, { "Content-Type": "application/zip" }),
    taken: createJsonRoute(409, { reason: "That night is taken." }),
    limited: createJsonRoute(429, { error: "Slow down." }, { "Retry-After": "60" }),
    gateway: createJsonRoute(502, "<html><h1>Bad Gateway</h1></html>", { "Content-Type": "text/html" }),
    login: '<meta charset="utf-8"><form>Sign in</form>',
    reset: (_, response) => void response.destroy(),
    loop: createJsonRoute(307, "", { Location: "/loop" }),
    endless: (_, response) => {
      const writeChunk = () => response.write("x".repeat(100_000));
      response.on("drain", writeChunk);
      writeChunk();
    },
  });
  await using agent = await connectBridge([site.url]);
  const getContent = async (name) => (await agent.client.callTool({ name })).content[0];

  expect(await agent.call("exact")).toEqual({ isError: false, text: '{"id":9007199254740993}' });
  expect(await agent.call("compressed")).toEqual({ isError: false, text: '{"a":"é"}' });
  expect(await agent.call("empty")).toEqual({ isError: false, text: '{"done":true}' });
  expect(await getContent("picture")).toEqual({ type: "image", mimeType: "image/png", data: png.toString("base64") });
  expect((await getContent("file")).resource).toMatchObject({
    mimeType: "application/zip",
    blob: png.toString("base64"),
  });
  const expectedErrors = {
    taken: /^HTTP 409: .*That night is taken/,
    limited: /^HTTP 429: Slow down.\nRetry-After: 60$/,
    gateway: /^HTTP 502: Bad Gateway$/,
    login: /a web page/,
    reset: /closed the connection.\n.*may have processed the request/,
    loop: /redirects more than 5 times/,
    endless: /over 1 MB/,
  };
  for (const [name, expectedMessage] of Object.entries(expectedErrors)) {
    expect(await agent.call(name)).toEqual({ isError: true, text: expect.stringMatching(expectedMessage) });
  }
});

test("rejects a number outside the safe integer range", async () => {
  using site = await serveToolSite({ drop: createJsonRoute(204) });
  await using agent = await connectBridge([site.url]);
  expect(await agent.call("drop", { ids: [1, 2 ** 53] })).toEqual({
    isError: true,
    text: expect.stringMatching(/^Argument ids is outside the safe integer range/),
  });
  expect(site.requests.map(({ path }) => path)).not.toContain("/drop");
});

test("accepts a large number argument, as the generated server does, but not a large integer argument", async () => {
  const inputSchema = { type: "object", properties: { amount: { type: "number" }, id: { type: "integer" } } };
  const tools = [
    createTool("inBody", { inputSchema }),
    createTool("inPath", { endpoint: "/a/{amount}", inputSchema: { ...inputSchema, required: ["amount"] } }),
  ];
  const site = await serveGeneratedSite(createManifest(tools));
  await using agent = await connectBridge([site.url]);
  const input = { amount: 6.02e23 };
  for (const { name } of tools) expect(JSON.parse((await agent.call(name, input)).text)).toEqual({ tool: name, input });
  expect((await agent.call("inBody", { id: 1e19 })).text).toMatch(/^Argument id is outside the safe integer range/);
});

test("cancelling a call ends its request, and the bridge keeps running", async () => {
  const requestReceived = Promise.withResolvers();
  using site = await serveToolSite({
    slow: (_, response) => requestReceived.resolve(response),
    quick: createJsonRoute(200, "1"),
  });
  await using agent = await connectBridge([site.url, "--timeout", "300"]);
  const cancel = new AbortController();
  const call = agent.call("slow", {}, { signal: cancel.signal });
  const closed = once(await requestReceived.promise, "close");
  cancel.abort();
  await expect(call).rejects.toThrow();
  await closed;
  expect(await agent.call("quick")).toEqual({ isError: false, text: "1" });
});

test("a call that times out returns a tool error", async () => {
  using site = await serveToolSite({ slow: () => {} });
  await using agent = await connectBridge([site.url, "--timeout", "3"]);
  expect(await agent.call("slow")).toEqual({
    isError: true,
    text: expect.stringMatching(/^No response within 3 s.\n.*may have processed the request/),
  });
});

test("ends when its input closes, with nothing but the protocol on standard output", async () => {
  using site = await serveToolSite({ one: "" });
  delete site.routes["/"];
  const { status, stdout, stderr } = await runCommand(["bridge", site.url]);
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
  expect(stderr).toContain("Serving 1 tool");
});

test("an invalid or absent manifest gets the findings and no server", async () => {
  using invalid = await serveToolSite({}, { tools: [createTool("two words")] });
  using absent = await serveRoutes({ "/": "<!doctype html>" });
  const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" })}\n`;
  for (const [site, rule] of [
    [invalid, "tool-name-invalid"],
    [absent, "manifest-status"],
  ]) {
    expect(await runCommand(["bridge", site.url], { input })).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining(`[${rule}]`),
    });
  }
});

test.each([
  [[], "Expected exactly one site URL"],
  [["package.json"], "Expected exactly one site URL"],
  [["http://127.0.0.1:1", "--allow-origin", "*"], "one origin in full"],
  [["http://127.0.0.1:1", "--timeout", "soon"], "Invalid --timeout value"],
])("rejects the arguments %j", async (args, expectedMessage) => {
  expect(await runCommand(["bridge", ...args])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(expectedMessage),
  });
});
