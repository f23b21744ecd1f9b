import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { API_KEY, fillHandlers, fillSession } from "../../support/generated-site.ts";
import { canSkipExecutable } from "../../support/web-servers.ts";
import { createTool, KEY_AUTH, serveGeneratedSite } from "./site.ts";

const tools = [createTool("ping")];
const withKey = { "X-API-Key": API_KEY };

test("an unimplemented handler returns 501, null 204, and one that returns nothing 500", async () => {
  const edit = (code) =>
    code.replace('throwNotImplemented("noResult")', "").replace('throwNotImplemented("noContent")', "null");
  const site = await serveGeneratedSite(
    { tools: [...tools, createTool("noResult"), createTool("noContent")] },
    { edit },
  );
  expect(await site.post("/api/ping", {})).toEqual({ status: 501, error: "ping is not implemented." });
  expect((await site.post("/api/noResult", {})).status).toBe(500);
  expect((await fetch(`${site.url}/api/noContent`, { method: "POST" })).status).toBe(204);
});

test("its package.json lists the packages that these tests run it on", () => {
  const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));
  expect(readJson("package.json").devDependencies).toMatchObject(
    readJson("src/templates/server/package.json").dependencies,
  );
});

test("auth is read from mcp.json at startup, even with a BOM", async () => {
  const overrides = { "mcp.json": `\uFEFF${JSON.stringify({ auth: KEY_AUTH, tools })}` };
  const site = await serveGeneratedSite({ tools }, { overrides });
  expect((await site.post("/api/ping", {})).status).toBe(401);
  expect((await site.post("/api/ping", {}, withKey)).status).toBe(200);
});

test("an API key is needed to start, and checked before the input", async () => {
  await expect(serveGeneratedSite({ auth: KEY_AUTH, tools }, { env: {} })).rejects.toThrow("Set API_KEY");
  const site = await serveGeneratedSite({ auth: KEY_AUTH, tools });
  expect((await site.post("/api/ping", "{")).status).toBe(401);
  expect((await site.post("/api/ping", {}, { "X-API-Key": "wrong" })).status).toBe(401);
  expect((await site.post("/api/ping", {}, withKey)).status).toBe(200);
});

test.each([
  { auth: { type: "oauth2" } },
  { auth: { type: "bearer" } },
  { auth: { ...KEY_AUTH, in: "query" } },
  { auth: { ...KEY_AUTH, name: "two\nlines" } },
  { auth: null },
  { authentication: KEY_AUTH },
  { securitySchemes: { key: KEY_AUTH } },
  { tools: [createTool("ping", {}, { auth: KEY_AUTH })] },
])("every caller gets a 401 under %j until the handlers authenticate it", async (auth) => {
  const site = await serveGeneratedSite({ tools, ...auth });
  const allCredentials = {
    ...withKey,
    Authorization: "Bearer x",
    Cookie: "session=ada",
    "Sec-Fetch-Site": "same-origin",
  };
  expect((await site.post("/api/ping", {}, allCredentials)).status).toBe(401);
});

test.skipIf(canSkipExecutable("sh"))(
  "a bearer token authenticates once agentFor accepts it, under any spelling of OAuth2",
  async () => {
    const edit = (code) =>
      fillHandlers(code).replace("_token) {\n  return null;", 'token) {\n  return token === "good";');
    const site = await serveGeneratedSite({ auth: { type: "OAuth2" }, tools }, { edit });
    expect(await site.curl(0, { ACCESS_TOKEN: "good" })).toEqual({ tool: "ping", input: {} });
    expect(await site.curl(0, { ACCESS_TOKEN: "bad" })).toEqual({ error: "Send a valid bearer token, or sign in." });
  },
);

test("a session authenticates only same-origin requests", async () => {
  const site = await serveGeneratedSite(
    { auth: KEY_AUTH, tools },
    { edit: (server) => fillSession(fillHandlers(server)) },
  );
  const postFrom = (fetchSite) => site.post("/api/ping", {}, { Cookie: "session=ada", "Sec-Fetch-Site": fetchSite });
  expect((await postFrom("same-origin")).status).toBe(200);
  expect((await postFrom("cross-site")).status).toBe(401);
});

test("a preflight needs no key, and only listed origins are allowed", async () => {
  const edit = (server) => server.replace("allowedOrigins = []", 'allowedOrigins = ["https://agent.example"]');
  const site = await serveGeneratedSite({ auth: KEY_AUTH, tools }, { edit });
  const sendPreflight = (Origin) =>
    fetch(`${site.url}/api/ping`, { method: "OPTIONS", headers: { Origin, "Access-Control-Request-Method": "POST" } });
  const allowed = await sendPreflight("https://agent.example");
  expect(allowed.status).toBe(204);
  expect(Object.fromEntries(allowed.headers)).toMatchObject({
    "access-control-allow-origin": "https://agent.example",
    "access-control-allow-headers": "Content-Type, X-API-Key",
    vary: "Origin",
  });
  expect((await sendPreflight("https://other.example")).headers.has("access-control-allow-origin")).toBe(false);
});

test("the 61st call in a minute is rejected despite X-Forwarded-For, and anonymous calls cannot lock out a key", async () => {
  const site = await serveGeneratedSite({ auth: KEY_AUTH, tools });
  for (const [key, status] of [
    [{}, 401],
    [withKey, 200],
  ]) {
    const call = (n) =>
      fetch(`${site.url}/api/ping`, { method: "POST", headers: { ...key, "X-Forwarded-For": `192.0.2.${n}` } });
    for (let n = 1; n <= 60; n++) expect((await call(n)).status).toBe(status);
    const rejected = await call(61);
    expect(rejected.status).toBe(429);
    expect(Number(rejected.headers.get("retry-after"))).toBeGreaterThan(0);
  }
});

test("with PROXIES set, anonymous callers are distinguished by the IP address that the proxy added", async () => {
  const edit = (code) => fillHandlers(code).replace("callsPerMinute = 60", "callsPerMinute = 1");
  const site = await serveGeneratedSite({ tools }, { edit, env: { PROXIES: "1" } });
  const postFrom = async (addresses) => (await site.post("/api/ping", {}, { "X-Forwarded-For": addresses })).status;
  expect([await postFrom("192.0.2.1"), await postFrom("192.0.2.9, 192.0.2.1"), await postFrom("192.0.2.2")]).toEqual([
    200, 429, 200,
  ]);
});

test("a body in chunks is read, and DELETE, HEAD and OPTIONS need none", async () => {
  const methodsWithoutBody = ["DELETE", "HEAD", "OPTIONS"];
  const site = await serveGeneratedSite({
    tools: [createTool("echo", { a: {} }), ...methodsWithoutBody.map((method) => createTool(method, {}, { method }))],
  });
  const chunked = {
    body: new Blob(['{"a":1}']).stream(),
    duplex: "half",
    headers: { "Content-Type": "application/json" },
  };
  expect((await (await fetch(`${site.url}/api/echo`, { method: "POST", ...chunked })).json()).input).toEqual({ a: 1 });
  for (const method of methodsWithoutBody)
    expect((await fetch(`${site.url}/api/${method}`, { method })).status).toBe(200);
});

test("mounted in an app, it uses that app's session and leaves its other routes and errors alone", async () => {
  const app = `import express from "express";
    import * as site from "./handlers.mjs";
    import { toolRouter } from "./router.mjs";
    const app = express().use(express.json(), express.urlencoded());
    app.use((req, res, next) => { req.user = req.headers.cookie; next(); });
    app.use(toolRouter(site));
    app.all("/{*any}", (req, res) => res.json({ own: req.path, cached: res.get("Cache-Control") }));
    app.use((error, req, res, next) => res.status(418).json({}));
    const server = app.listen(0, "127.0.0.1", () => console.log("http://127.0.0.1:" + server.address().port));`;
  const edit = (code) =>
    fillHandlers(code).replace("visitorFor(_req) {\n  return null;", "visitorFor(req) {\n  return req.user;");
  const overrides = {
    "server.mjs": app,
    "mcp.json": JSON.stringify({ auth: KEY_AUTH, tools: [createTool("echo", { a: {} }), createTool("own")] }),
  };
  const site = await serveGeneratedSite({ tools: [createTool("echo")] }, { edit, overrides });
  const signedIn = { Cookie: "ada", "Sec-Fetch-Site": "same-origin" };
  expect((await site.post("/api/echo", { a: 1 })).status).toBe(401);
  expect((await site.post("/api/echo", { a: 1 }, signedIn)).input).toEqual({ a: 1 });
  expect(
    (await site.post("/api/echo", "a=1", { ...signedIn, "Content-Type": "application/x-www-form-urlencoded" })).status,
  ).toBe(415);
  expect(await site.post("/api/own", {})).toEqual({ status: 200, own: "/api/own" });
  expect(await (await fetch(`${site.url}/api/echo`)).json()).toEqual({ own: "/api/echo" });
  expect((await site.post("/other", "{")).status).toBe(418);
});

test("a bad request gets the status that matches its error", async () => {
  const site = await serveGeneratedSite({ tools });
  for (const body of ["{", "[]", "null"]) expect((await site.post("/api/ping", body)).status).toBe(400);
  expect((await site.post("/api/ping", {}, { "Content-Type": "text/plain" })).status).toBe(415);
  expect((await site.post("/api/ping", { a: "x".repeat(200_000) })).status).toBe(413);
  expect((await site.post("/api/other", {})).status).toBe(404);
  expect((await fetch(`${site.url}/api/ping`)).status).toBe(405);
  const plain = await fetch(site.url, { headers: { "X-Forwarded-Proto": "http" }, redirect: "manual" });
  expect(plain.headers.get("location")).toBe(`${site.url.replace("http", "https")}/`);
});

test.skipIf(canSkipExecutable("sh"))("tools are distinguished by method and query", async () => {
  const createToolAt = (name, endpoint, method = "POST") => createTool(name, {}, { endpoint, method });
  const site = await serveGeneratedSite({
    tools: [
      createToolAt("plain", "/api"),
      createToolAt("remove", "/api", "DELETE"),
      createToolAt("queried", "/api?do=a[1]"),
      createToolAt("spaced", "/café menu"),
      createTool("one", { id: {} }, { endpoint: "/items/{id}" }),
      createToolAt("all", "/items/all"),
      createToolAt("full", "https://api.example/v1/full"),
    ],
  });
  for (const [index, name] of ["plain", "remove", "queried", "spaced", "one", "all"].entries()) {
    expect((await site.curl(index)).tool).toBe(name);
  }
  expect((await site.post("/v1/full", {})).tool).toBe("full");
});
