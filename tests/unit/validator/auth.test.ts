import { expect, test } from "vitest";
import { lintManifest } from "../../../src/core/linter/lint-manifest.ts";
import { readAuth } from "../../../src/core/manifest/auth.ts";
import { createStoreManifest, getRuleIds, withTool } from "./support.ts";

const key = { type: "apiKey", in: "header", name: "X-Key" };
const none = { type: "none" };
const tokenUrl = "https://shop.example/token";

test.each([
  [createStoreManifest({ auth: undefined }), { kind: "none" }, ""],
  [
    createStoreManifest({ auth: none, authentication: "none", security: { contact: "a@shop.example" } }),
    { kind: "none" },
    "",
  ],
  [withTool({ requiresAuth: false }, { auth: none }), { kind: "none" }, ""],
  [withTool({ requiresAuth: true }, { auth: key }), { kind: "apiKey", header: "X-Key" }, ""],
  [
    createStoreManifest({ auth: { type: "OAuth2", token_url: tokenUrl, scopes: "a b" } }),
    { kind: "oauth2", tokenUrl, scopes: ["a", "b"] },
    "oauth2-fields",
  ],
  [createStoreManifest({ auth: none, authentication: key }), { kind: "unknown" }, "auth-ignored"],
  [createStoreManifest({ auth: undefined, auth_required: true }), { kind: "unknown" }, "auth-ignored"],
  [withTool({ auth: key }, { auth: undefined }), { kind: "unknown" }, "auth-ignored"],
  [withTool({ security: [{ key: [] }] }, { auth: none }), { kind: "unknown" }, "auth-ignored"],
  ...[
    createStoreManifest({ auth: none, security: { oauth2: [] } }),
    createStoreManifest({ auth: none, components: { securitySchemes: { key } } }),
    createStoreManifest({ auth: undefined, server: { auth: { type: "bearer" } } }),
    createStoreManifest({ auth: undefined, apiKeyHeader: "X-Key" }),
    createStoreManifest({ auth: { ...none, required: true } }),
    createStoreManifest({ auth: { ...key, ...none } }),
    withTool({ security: { bearerAuth: [] } }, { auth: none }),
    withTool({ _meta: { securitySchemes: [{ type: "oauth2" }] } }, { auth: none }),
    withTool({ annotations: { requiresLogin: true } }, { auth: none }),
    withTool({ headers: { "X-API-Key": "YOUR_KEY" } }, { auth: none }),
    withTool({ scopes: ["read"] }, { auth: none }),
  ].map((text) => [text, { kind: "unknown" }, "auth-ignored"]),
  [
    createStoreManifest({ auth: none, authors: ["A team"], limits: { authenticated: 100 }, links: { login: "/in" } }),
    { kind: "none" },
    "",
  ],
  [
    withTool({ outputSchema: { properties: { auth: {} } }, example: { apiKey: "x" } }, { auth: none }),
    { kind: "none" },
    "",
  ],
  [createStoreManifest({ auth: key, docs: { authentication: "/docs/keys" } }), { kind: "apiKey", header: "X-Key" }, ""],
  [createStoreManifest({ auth: undefined, securitySchemes: { key } }), { kind: "unknown" }, "near-miss-field"],
  [createStoreManifest({ auth: undefined, auht: key }), { kind: "unknown" }, "near-miss-field"],
  [createStoreManifest({ auth: { ...key, in: "query" } }), { kind: "unknown" }, "api-key-not-in-header"],
  [createStoreManifest({ auth: { type: "oauth2", flow: "implicit" } }), { kind: "unknown" }, "auth-scheme-unknown"],
])("readAuth agrees with the findings of lintManifest (case %#)", (text, auth, rule) => {
  expect(readAuth(JSON.parse(text))).toEqual(auth);
  expect([...new Set(getRuleIds(text))].join(" ")).toBe(rule);
});

test.each([
  ["http://127.0.0.1:9/token", "http://localhost:3000/", true],
  ["http://127.0.0.1:9/token", "https://shop.example/", false],
  ["http://127.0.0.1:9/token", undefined, false],
  ["http://shop.example/token", "http://localhost:3000/", false],
])("the token URL %s, in a manifest from %s, is valid: %s", (tokenUrl, servedFrom, valid) => {
  expect(lintManifest(createStoreManifest({ auth: { type: "oauth2", tokenUrl } }), servedFrom).valid).toBe(valid);
});
