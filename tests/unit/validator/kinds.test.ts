import { expect, test } from "vitest";
import { fixManifest } from "../../../src/core/linter/fix-manifest.ts";
import { lintManifest } from "../../../src/core/linter/lint-manifest.ts";
import { summarizeReport } from "../../../src/core/linter/summary.ts";
import { createStoreManifest, formatJson } from "./support.ts";

const site = { name: "Shop", description: "A shop.", version: "1.0" };
const tool = { name: "find", description: "Finds things.", inputSchema: { type: "object" } };

test.each([
  ["mcp-server-card", { ...site, protocolVersion: "2025-06-18", tools: [tool] }],
  ["mcp-server-card", { ...site, transport: "stdio", tools: ["find"] }],
  ["mcp-server-card", { ...site, endpoint: "https://shop.example/x", tools: [tool] }],
  ["mcp-server-card", { ...site, url: "https://shop.example/mcp", tools: [tool] }],
  ["mcp-server-card", { ...site, sse_url: "/events" }],
  ["mcp-server-card", { ...site, endpoints: [{ type: "http", url: "/mcp" }] }],
  ["mcp-server-card", { mcp: { endpoints: { http: "/x" }, tools: [tool] } }],
  ["client-configuration", { mcpServers: { shop: { command: "shop" } } }],
  ["client-configuration", { servers: { shop: { type: "http", url: "/mcp" } }, inputs: [] }],
  ["client-configuration", { mcp: { servers: { shop: { command: "shop" } } } }],
  ["mcp-server-card", { ...site, servers: [{ url: "/mcp" }] }],
  ["mcp-server-card", { ...site, servers: [{ transport: "sse", url: "/mcp" }], tools: [tool] }],
  [
    "mcp-server-card",
    { server: { url: "/mcp", transport: "streamable-http" }, tools: [{ name: "a", endpoint: "/a" }] },
  ],
  ["mcp-server-card", { ...site, description: "WebMCP demo", transport: { type: "http", url: "/x" }, tools: [tool] }],
  ["in-page-tool-list", { ...site, protocolVersion: "0.2.0", tools: [tool] }],
  ["in-page-tool-list", { ...site, transport: "webmcp", capabilities: { tools: true }, tools: [tool] }],
  ["in-page-tool-list", { ...site, url: "https://shop.example/classes", tools: [tool] }],
  ["in-page-tool-list", { ...site, webmcp: { tools: [tool] } }],
  ["openapi", { swagger: "2.0", servers: [{ url: "/" }], paths: {} }],
  ["other", { ...site, tools: { find: tool } }],
  ["other", { name_for_model: "shop", api: { type: "openapi" } }],
  ["other", { ...site, serverCard: "/card.json" }],
  ["other", { ...tool, endpoint: "/a" }],
  ["other", [tool]],
  ["other", null],
])("%s gets one finding, a link and no fix: %j", (kind, file) => {
  const report = lintManifest(formatJson(file));
  expect(report).toMatchObject({
    kind,
    valid: false,
    findings: [{ see: expect.stringContaining("/reference/formats/#") }],
  });
  expect(report.findings[0].message).toContain("leave it as it is");
  expect(fixManifest(formatJson(file)).count).toBe(0);
});

test.each([
  ["manifest", {}],
  ["manifest", site],
  ["manifest", { ...site, tools: [{ ...tool, method: "POST" }] }],
  ["manifest", { ...site, tools: [tool, { ...tool, endpoint: "/a" }] }],
  ["near-dialect", { ...site, tools: [{ ...tool, path: "/a" }] }],
  ["near-dialect", { ...site, tools: [{ name: "find", endpoint: "/a", parameters: [] }] }],
  ["near-dialect", { ...site, actions: [{ ...tool, url: "/a" }] }],
])("%s is checked rule by rule: %j", (kind, file) => {
  expect(lintManifest(formatJson(file))).toMatchObject({ kind, valid: false });
});

test("another format's fields do not invalidate a valid manifest", () => {
  const text = createStoreManifest({
    $schema: "/s",
    capabilities: {},
    transport: "http",
    servers: [],
    openapi: "/api.json",
    title: "Shop",
  });
  expect(lintManifest(text)).toEqual({ kind: "manifest", valid: true, findings: [] });
});

test.each(['{"openapi": "3.1.0", "paths": {}}', "# The shop\nopenapi: 3.0.3\npaths: {}\n"])(
  "OpenAPI leads to the builder: %j",
  (text) => {
    expect(lintManifest(text)).toMatchObject({ kind: "openapi", findings: [{ see: "/builder/#import" }] });
  },
);

test("an editor's configuration may have comments and trailing commas, but a card may not", () => {
  const report = lintManifest('{\n  // Ours\n  "servers": { "shop": { "command": "shop" }, }\n}');
  expect(report).toMatchObject({ kind: "client-configuration", findings: [{ rule: "client-configuration" }] });
  expect(summarizeReport(report).text).toBe("A different format");
  expect(summarizeReport(lintManifest('{"serverInfo": {},}')).status).toBe("error");
});
