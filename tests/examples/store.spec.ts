import { spawnSync } from "node:child_process";
import { getExamplePath, readExample } from "../support/examples.ts";
import { fetchSessionCookie, PASSWORD, startStore } from "../support/store.ts";
import { expect, test } from "./fixtures.ts";

const SEARCH = "/api/mcp/search_products";
const STOCK = "/api/mcp/check_stock";

function post(store, path, input, headers = { "X-API-Key": store.apiKey }) {
  const body = typeof input === "string" ? input : JSON.stringify(input);
  return fetch(store.url + path, { method: "POST", headers: { "Content-Type": "application/json", ...headers }, body });
}

test("all three discovery signals name the manifest, whose tools respond", async ({ page, store }) => {
  const home = await page.goto(store.url);
  const href = await page.locator("head link[rel=mcp-manifest]").getAttribute("href");
  expect(href).toBe("/.well-known/mcp.json");
  expect(home.headers().link).toBe(`<${href}>; rel="mcp-manifest"`);

  const manifest = await (await fetch(store.url + href)).json();
  expect(manifest).toEqual(JSON.parse(readExample("store/mcp.json")));
  const key = { [manifest.auth.name]: store.apiKey };
  const [search, stock] = manifest.tools.map(({ endpoint }) => endpoint);
  const { products } = await (await post(store, search, { query: "Shoes", limit: 1 }, key)).json();
  expect(products).toHaveLength(1);
  const response = await post(store, stock, { sku: products[0].sku }, key);
  expect(await response.json()).toEqual({ sku: "SHOE-RED", quantity: 12 });
});

test("it does not start without a key", () => {
  const { status, stderr } = spawnSync(process.execPath, [getExamplePath("store/server.mjs")], { env: { PORT: "0" } });
  expect([status, String(stderr)]).toEqual([1, "Set API_KEY to the key that agents must send.\n"]);
});

test("tools take the key or a same-origin session, and orders only the session", async ({ store }) => {
  const Cookie = await fetchSessionCookie(store);
  for (const [headers, searchStatus, orderStatus] of [
    [{}, 401, 403],
    [{ "X-API-Key": "wrong" }, 401, 403],
    [{ "X-API-Key": store.apiKey }, 200, 403],
    [{ Cookie, "Sec-Fetch-Site": "same-origin" }, 200, 200],
    [{ Cookie, "Sec-Fetch-Site": "same-site" }, 401, 403],
    [{ Cookie: "session=wrong", "Sec-Fetch-Site": "same-origin" }, 401, 403],
  ]) {
    const search = await post(store, SEARCH, { query: "red" }, headers);
    const orderResponse = await post(store, "/api/orders", { sku: "SOCK-WOL", quantity: 1 }, headers);
    expect([search.status, orderResponse.status], JSON.stringify(headers)).toEqual([searchStatus, orderStatus]);
  }
});

test("only the correct password creates a session", async ({ page, store }) => {
  expect((await fetch(store.url)).headers.has("Set-Cookie")).toBe(false);
  const placeOrder = () =>
    page.evaluate(async () => {
      const body = '{ "sku": "SOCK-WOL", "quantity": 1 }';
      return (await fetch("/api/orders", { method: "POST", body })).status;
    });
  for (const [password, expectedText, status] of [
    ["guess", "Wrong password.", 403],
    [PASSWORD, "Signed in.", 200],
  ]) {
    await page.goto(store.url);
    await page.getByLabel("Password").fill(password);
    await page.getByRole("button", { name: "Sign in" }).click();
    await expect(page.locator("body")).toContainText(expectedText);
    expect(await placeOrder()).toBe(status);
  }
});

test("without a PASSWORD nobody signs in", async () => {
  const shop = await startStore({ PASSWORD: "" });
  const response = await post(shop, "/sign-in", "password=", { "Sec-Fetch-Site": "same-origin" });
  await shop.close();
  expect([response.status, response.headers.has("Set-Cookie")]).toEqual([403, false]);
});

test("bad input gets a status and a message that names the cause", async ({ store }) => {
  for (const [path, input, status, cause] of [
    [SEARCH, "{", 400, "JSON object"],
    [SEARCH, "", 400, "JSON object"],
    [SEARCH, null, 400, "JSON object"],
    [SEARCH, [], 400, "JSON object"],
    [SEARCH, { query: 7 }, 400, "query"],
    [SEARCH, { query: "red", limit: 1.5 }, 400, "limit"],
    [SEARCH, { query: "red", limit: "2" }, 400, "limit"],
    [SEARCH, { query: "red", page: 2 }, 400, "only query and limit"],
    [SEARCH, { query: "x".repeat(10_000) }, 413, "10 kB"],
    [STOCK, {}, 400, "sku"],
    [STOCK, { sku: "SHOE-RED", size: 9 }, 400, "only sku"],
    [STOCK, { sku: "NOPE" }, 404, "No such SKU"],
    ["/api/mcp/nothing", {}, 404, "Not found"],
    ["//", {}, 404, "Not found"],
  ]) {
    const response = await post(store, path, input);
    expect([response.status, await response.json()]).toEqual([status, { error: expect.stringContaining(cause) }]);
  }
  expect((await fetch(store.url + SEARCH)).status).toBe(405);
});

test("a body sent in chunks is read, up to the same limit", async ({ store }) => {
  const sendChunked = (query) => {
    const body = new Blob([JSON.stringify({ query })]).stream();
    return fetch(store.url + SEARCH, { method: "POST", headers: { "X-API-Key": store.apiKey }, body, duplex: "half" });
  };
  expect((await sendChunked("red")).status).toBe(200);
  expect((await sendChunked("x".repeat(200_000))).status).toBe(413);
});

test("plain HTTP at the proxy is redirected, keeping the method", async ({ store }) => {
  const requestWithScheme = (scheme) =>
    fetch(`${store.url}/search?query=red`, { headers: { "X-Forwarded-Proto": scheme }, redirect: "manual" });
  const response = await requestWithScheme("http");
  expect(response.status).toBe(308);
  expect(response.headers.get("Location")).toBe(`https://${new URL(store.url).host}/search?query=red`);
  expect((await requestWithScheme("https")).status).toBe(200);
});

test("the 61st call in a minute is rejected for that caller only, regardless of X-Forwarded-For", async ({ store }) => {
  for (const [key, status] of [
    ["wrong", 401],
    [store.apiKey, 200],
  ]) {
    const callSearch = (n) =>
      post(store, SEARCH, { query: "red" }, { "X-API-Key": key, "X-Forwarded-For": `192.0.2.${n}` });
    for (let n = 1; n <= 60; n++) expect((await callSearch(n)).status).toBe(status);
    const rejection = await callSearch(61);
    expect([rejection.status, rejection.headers.get("Retry-After")]).toEqual([429, "60"]);
  }
});

test("a browser on the allowed origin can call a tool, and on no other", async ({ page, store: agentSite }) => {
  const shop = await startStore({ AGENT_ORIGIN: agentSite.url });
  const callSearch = (key) =>
    page.evaluate(
      ([url, headers]) =>
        fetch(url, { method: "POST", headers, body: '{"query":"red"}' }).then(
          ({ status }) => status,
          ({ name }) => name,
        ),
      [shop.url + SEARCH, { "Content-Type": "application/json", ...key }],
    );
  try {
    await page.goto(agentSite.url);
    expect(await callSearch({ "X-API-Key": shop.apiKey })).toBe(200);
    expect(await callSearch({})).toBe(401);

    await page.goto(agentSite.url.replace("127.0.0.1", "localhost"));
    expect(await callSearch({ "X-API-Key": shop.apiKey })).toBe("TypeError");
    const manifest = await page.evaluate(async (url) => (await fetch(url)).json(), `${shop.url}/.well-known/mcp.json`);
    expect(manifest.name).toBe("Full Test Store");
  } finally {
    await shop.close();
  }
});
