import { expect, test } from "vitest";
import { runRules } from "../../../src/core/diagnostics/run-rules.ts";
import { traverseSite } from "../../../src/core/discovery/traverse.ts";
import { isSameSite } from "../../../src/core/http/url.ts";
import { DISCOVERY_RULES } from "../../../src/core/rules/discovery/index.ts";

test.each([
  ["http://shop.example", "https://shop.example", true],
  ["https://shop.example", "https://shop.example:443/a", true],
  ["https://shop.example", "http://shop.example", false],
  ["https://shop.example", "https://shop.example:8443", false],
  ["http://shop.example", "https://www.shop.example", false],
  ["https://shop.example", "https://shop.example@other.example", false],
  ["https://shop.example", "blob:https://shop.example/a", false],
])("isSameSite(%s, %s) is %s", (from, to, expected) => {
  expect(isSameSite(new URL(from), new URL(to))).toBe(expected);
});

test.each([
  ["http://shop.example", ["https-required"]],
  ["http://127.0.0.1.example", ["https-required"]],
  ["https://shop.example", []],
  ["http://localhost", []],
])("a page at %s, with its manifest on HTTPS", (origin, expectedRuleIds) => {
  const headers = new Map([
    ["content-type", "application/json"],
    ["access-control-allow-origin", "*"],
  ]);
  const createResponse = (url) => ({ requestedUrl: url, url, redirects: [], status: 200, headers, body: "{}" });
  const page = createResponse(new URL(origin));
  const root = createResponse(new URL(`https://${page.url.host}/.well-known/mcp.json`));
  const tags = { hrefs: [root.url.href], base: page.url, isOutsideHead: false };
  const diagnostics = runRules(DISCOVERY_RULES, (emit) =>
    traverseSite({ page, tags, root, manifest: root }, false, emit),
  );
  expect(diagnostics.map(({ rule }) => rule.id)).toEqual(expectedRuleIds);
});
