import { expect, test } from "vitest";
import { lintManifest } from "../../../src/core/linter/lint-manifest.ts";
import {
  createStoreManifest,
  getRangeText,
  getRuleIds,
  STORE,
  withParameter,
  withSchema,
  withTool,
} from "./support.ts";

// Made-up values, put together here so that secret scanners pass this file.
const RANDOM = "q7Zt4mW9xK2vB8nR5cJ3";
const PREFIXED_KEY = ["sk", "live", RANDOM].join("_");
const withAuth = (fields) => createStoreManifest({ auth: { ...JSON.parse(STORE).auth, ...fields } });

test.each([
  ["a key field", withAuth({ key: RANDOM })],
  ["the value in auth", withAuth({ value: RANDOM })],
  ["a password", withAuth({ password: "hunter22" })],
  ["a client secret", withAuth({ clientSecret: RANDOM })],
  ["the header's name", withAuth({ name: PREFIXED_KEY })],
  ["the header's name, in no known format", withAuth({ name: RANDOM })],
  ["a list of keys", createStoreManifest({ apiKeys: ["short", RANDOM] })],
  ["a map of keys", withAuth({ keys: { live: RANDOM } })],
  ["a value with an escaped slash", withAuth({ key: `${RANDOM}/a` }).replace("/a", "\\/a")],
  ["a URL with escaped slashes", withTool({ endpoint: `https://me:${RANDOM}@a.example/` }).replaceAll("/", "\\/")],
  ["a token with an escaped letter", createStoreManifest({ note: PREFIXED_KEY }).replace("sk_", "\\u0073k_")],
  ["a later line of text", createStoreManifest({ note: `Use:\n${PREFIXED_KEY}` })],
  ["a header", withTool({ headers: { Authorization: `Bearer ${RANDOM}` } })],
  ["a query string", withTool({ endpoint: `/a?api_key=${RANDOM}` })],
  ["a URL's password", withTool({ endpoint: `https://me:${RANDOM}@a.example/` })],
  ["a default", withParameter({ default: PREFIXED_KEY })],
  ["a key parameter's default", withSchema({ properties: { api_key: { type: "string", default: RANDOM } } })],
  [
    "a property's name",
    withSchema({ properties: { [PREFIXED_KEY]: {} }, required: [`${"x ".repeat(20)}${PREFIXED_KEY}`] }),
  ],
  ["a comment", `// ${PREFIXED_KEY}\n${STORE}`],
  ["an overridden key", STORE.replace('"author"', `"token": "${RANDOM}", "token": "", "author"`)],
  ["a client configuration", JSON.stringify({ mcpServers: { a: { env: { SHOP_TOKEN: RANDOM } } } })],
])("a secret in %s is an error, and is not repeated", (_, text) => {
  const report = lintManifest(text);
  expect(report.findings).toContainEqual(expect.objectContaining({ rule: "secret-in-file", severity: "error" }));
  expect(JSON.stringify(report)).not.toContain(RANDOM.slice(0, 6));
});

test.each([
  { key: "YOUR_API_KEY" },
  { key: "X-API-Key" },
  { token: "<token>" },
  { client_secret: "out-of-band" },
  { key: "web3marketing" },
  { client_secret: "SHOP_CLIENT_SECRET" },
  { password: "required" },
  { token: "https://a.example/oauth2/v1/token" },
  { publicKey: RANDOM },
  { token: `0x${"a1".repeat(20)}` },
  { key: "search_products_v2" },
  { key: "base64-encoded-sha256" },
  { note: "Send Bearer authentication, with a key like sk_live_xxxxxxxxxxxxxxxx" },
  { note: "See https://a.example/ask-about-our-2027-range-of-kettles" },
])("%j is not a secret", (fields) => expect(getRuleIds(withAuth(fields))).toEqual([]));

test.each([
  [{ example: { productKey: "SKU-00012345" } }, []],
  [{ example: "postgres://user:pass123@localhost:5432/shop" }, []],
  [{ example: "mongodb://admin:secret@cluster.shop.test/shop" }, []],
  [{ keys: ["customer_id_v2", "2027-01-04T12:00:00Z"] }, []],
  [{ example: { api_key: RANDOM } }, ["secret-suspected"]],
  [{ licenseKey: RANDOM }, ["secret-suspected"]],
  [{ database: "postgres://shop:hunter22@db.shop.test/shop" }, ["secret-suspected"]],
])("%j is at most a suspected secret", (fields, rules) => expect(getRuleIds(withTool(fields))).toEqual(rules));

test("an escaped secret is marked as it was written", () => {
  const text = withAuth({ key: `a/${RANDOM}/b` }).replaceAll("/", "\\/");
  expect(getRangeText(text, lintManifest(text).findings[0])).toBe(`a\\/${RANDOM}\\/b`);
});

test.each([
  [{ authorization: "oauth2.1" }, []],
  [{ apiKey: "sales24@shop.test" }, []],
  [{ secret: "sha256-hmac" }, ["secret-suspected"]],
  [{ password: "min8chars" }, ["secret-suspected"]],
  [{ example: RANDOM }, ["secret-suspected"]],
  [{ pwd: RANDOM }, ["secret-in-file"]],
  [{ headers: { "X-Auth": RANDOM } }, ["secret-in-file"]],
  [{ note: `Use API key ${RANDOM} in calls` }, ["secret-in-file"]],
  [{ note: `Server=db;User Id=sa;Password=${RANDOM};` }, ["secret-in-file"]],
])("%j in the auth block gives %j", (fields, rules) => {
  expect(getRuleIds(withAuth(fields)).filter((rule) => rule.startsWith("secret"))).toEqual(rules);
});

test.each([
  [`code=${RANDOM}_${RANDOM}==`, ["secret-suspected"]],
  [`sv=2027-01-04&sig=${RANDOM}%2F${RANDOM}%3D&sp=r`, ["secret-suspected"]],
  [`subscription-key=${"9f3c".repeat(8)}`, ["secret-suspected"]],
  ["pass=qZtmWxKvBnRcJhTyuPLsdGfa", ["secret-suspected"]],
  [RANDOM, ["secret-suspected"]],
  [`api_key=${RANDOM}%2F${RANDOM}`, ["secret-in-file"]],
  ["code=SUMMER-SALE-2027-KETTLES", []],
  ["code=YOUR_FUNCTION_KEY_GOES_HERE", []],
  ["action=getAllProductsByCategoryAndBrand", []],
  ["fields=name%2Cprice%2Csku%2Cstock%2Cbrand%2Csize", []],
  [`shopId=${RANDOM}&client_id=${RANDOM}&v=${RANDOM}&publicKey=${RANDOM}`, []],
])("the endpoint query %s gives %j", (query, expectedRules) => {
  const rules = getRuleIds(withTool({ endpoint: `/api/find?${query}` }));
  expect(rules.filter((rule) => rule.startsWith("secret"))).toEqual(expectedRules);
});
