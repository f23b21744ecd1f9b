import { afterAll, expect, test } from "vitest";
import { createDemoStore } from "../../../src/features/playground/store/demo-store.ts";
import { fetchSessionCookie, startStore } from "../../support/store.ts";

const realStore = await startStore();
const cookie = await fetchSessionCookie(realStore);
const demoStore = createDemoStore();
afterAll(() => realStore.close());

const createPostRequests = (path, inputs) => inputs.map((input) => ["POST", path, JSON.stringify(input)]);
const removeOrderId = (body) => body.replace(/"id":"[^"]+"/, "");

test.each([
  ...createPostRequests("/api/mcp/search_products", [
    { query: "red" },
    { query: " SHOES  red " },
    { query: "e", limit: 2 },
    { query: "piano" },
    { query: " " },
    { query: 7 },
    { query: "red", limit: 0 },
    { query: "red", limit: 1.5 },
    { query: "red", limit: null },
    { query: "red", color: "red" },
    { query: "é".repeat(5000) },
    [],
    null,
  ]),
  ...createPostRequests("/api/orders", [
    { sku: "COAT-RED", quantity: 2 },
    { sku: "COAT-RED", quantity: 4 },
    { sku: "COAT-RED", quantity: "1" },
    { sku: "NONE", quantity: 1 },
  ]),
  ...createPostRequests("/api/mcp/check_stock?x=1", [
    { sku: "COAT-RED" },
    { sku: "SHOE-BLU" },
    { sku: "shoe-red" },
    {},
    { id: 1 },
  ]),
  ["POST", "/api/mcp/check_stock", "{"],
  ["POST", "/api/mcp/other", "{}"],
  ["GET", "/api/mcp/check_stock", ""],
])("request %#, %s %s, gets the same response as from the real store", async (method, path, body) => {
  const url = realStore.url + path;
  const headers = { cookie, "Sec-Fetch-Site": "same-origin" };
  const response = await fetch(url, { method, headers, body: body || undefined });
  const demoResponse = demoStore.handleRequest({ method, url, body });
  expect([demoResponse.status, demoResponse.contentType, removeOrderId(demoResponse.body)]).toEqual([
    response.status,
    response.headers.get("content-type"),
    removeOrderId(await response.text()),
  ]);
});
