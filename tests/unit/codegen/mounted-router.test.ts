import { expect, test } from "vitest";
import { lintManifest } from "../../../src/core/linter/lint-manifest.ts";
import { API_KEY, fillHandlers } from "../../support/generated-site.ts";
import { createTool, fillWithoutRateLimit, KEY_AUTH, serveGeneratedSite } from "./site.ts";

const APP = `import express from "express";
  import * as site from "./handlers.mjs";
  import { toolRouter } from "./router.mjs";
  const respond = (req, res) => res.status(202).json({});
  const app = express().use(toolRouter(site));
  app.use("/products/logo.png", respond);
  app.get(["/products/new", "/products/2027-sale", "/account", "/tools.js"], respond);
  app.get("/products/:slug", respond);
  app.use("/api", express.Router().get("/orders/:id", respond).get("/me", respond).get("/carts/:id", respond));
  app.use("/users", express.Router().get("/new", respond).get("/:name", respond));
  app.use("/legacy", express().get("/:id", respond));
  app.get("/{*any}", respond);
  const server = app.listen(0, "127.0.0.1", () => console.log("http://127.0.0.1:" + server.address().port));`;
const APP_STATUS = 202;

const createGetTool = (name, endpoint, id) => createTool(name, id && { id }, { method: "GET", endpoint });
const tools = [
  createGetTool("product", "/products/{id}", { type: "integer" }),
  createGetTool("order", "/api/orders/{id}", { type: "integer", maximum: 100 }),
  createGetTool("cart", "/api/carts/{id}", { type: "string", format: "uuid" }),
  createGetTool("me", "/api/me"),
  createGetTool("user", "/users/{id}", { type: "string" }),
  createGetTool("deleted", "/users/all"),
  createGetTool("legacy", "/legacy/{id}", { anyOf: [{ type: "integer" }, { type: "null" }] }),
  createGetTool("color", "/colors/{id}", { enum: ["red"] }),
  createGetTool("account", "https://api.other.example/account"),
];

async function serveApp(edit = (code) => code) {
  const { url } = await serveGeneratedSite(
    { auth: KEY_AUTH, tools },
    {
      edit: (code) => edit(fillWithoutRateLimit(code).replace("async deleted(", "async unused(")),
      overrides: { "server.mjs": APP },
    },
  );
  return async (expectedStatus, paths, options) => {
    for (const path of paths) expect.soft((await fetch(url + path, options)).status, path).toBe(expectedStatus);
  };
}

test("the app keeps its own routes, and no variant of a tool's path skips auth", async () => {
  // The handlers of an earlier release have no ownOrigins.
  const expectStatus = await serveApp((code) => code.replace(/^export const ownOrigins.*/m, ""));
  await expectStatus(APP_STATUS, [
    ...["/products/new", "/products/logo.png", "/products/2027-sale", "/products/red-shoes", "/legacy/about"],
    ...["/users/new", "/users/all", "/colors/chart.svg", "/account", "/tools.js"],
  ]);
  const validPaths = [
    "/api/orders/1",
    "/api/orders/1/",
    "/API/orders/1",
    "/api//orders/1",
    "/api/orders/%31",
    "/Api/me/",
  ];
  const invalidPaths = [
    ...["01", "1abc", "+1", "%20+1", "0x1", "101", "1%E0"].map((id) => `/api/orders/${id}`),
    ...[`/api/carts/${"0".repeat(32)}`, "/legacy/1abc"],
  ];
  for (const method of ["GET", "HEAD"]) {
    await expectStatus(401, [...validPaths, ...invalidPaths, "/users/ada", "/colors/red"], { method });
  }
  await expectStatus(200, validPaths, { headers: { "X-API-Key": API_KEY } });
  await expectStatus(400, invalidPaths, { headers: { "X-API-Key": API_KEY } });
});

test("a full URL in ownOrigins is protected under any Host header", async () => {
  const expectStatus = await serveApp((code) =>
    code.replace("ownOrigins = []", 'ownOrigins = ["https://api.other.example"]'),
  );
  await expectStatus(401, ["/account"]);
});

test("a full URL is served under its own host name, and an exact path wins over a variant", async () => {
  const endpoints = ["/a", "/a/", "/A", "https://127.0.0.1/b", "https://other.example/b"];
  const site = await serveGeneratedSite(
    { tools: endpoints.map((endpoint, index) => createTool(`t${index}`, {}, { endpoint })) },
    { edit: fillHandlers, overrides: { "server.mjs": APP } },
  );
  for (const [index, path] of ["/a", "/a/", "/A", "/b"].entries()) {
    expect((await site.post(path, {})).tool).toBe(`t${index}`);
  }
});

test.each([
  ["/a/{id}", "/a/:id"],
  ["/é/./a?x=1&y=2", "/%C3%A9/a?y=2&x=1&z={id}#b"],
  ["https://a.example", "https://A.example:443/"],
])("the validator and the server both reject %s beside %s", async (...endpoints) => {
  const manifest = {
    name: "Shop",
    description: "A shop.",
    version: "1.0.0",
    tools: endpoints.map((endpoint, index) => createTool(`t${index}`, { id: {} }, { endpoint })),
  };
  const { findings } = lintManifest(JSON.stringify(manifest));
  expect(findings.filter(({ severity }) => severity === "error").map(({ rule }) => rule)).toEqual([
    "endpoint-duplicate",
  ]);
  await expect(serveGeneratedSite(manifest)).rejects.toThrow("t0 and t1 share a method and path");
});
