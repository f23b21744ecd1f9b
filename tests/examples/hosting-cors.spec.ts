import { once } from "node:events";
import { createServer } from "node:http";
import { expect } from "@playwright/test";
import { test as base, RECIPES } from "../support/hosting-recipes.ts";

/** `agent` is the origin of an empty page. The same server, as `localhost`, provides a third origin. */
const test = base.extend({
  agent: async ({ page }, use) => {
    const server = createServer((_, res) => res.setHeader("Content-Type", "text/html").end("<title>Agent</title>"));
    await once(server.listen(0, "127.0.0.1"), "listening");
    const origin = `http://127.0.0.1:${server.address().port}`;
    await page.goto(origin);
    await use(origin);
    server.close().closeAllConnections();
  },
});

/** Acts as an in-page agent: fetches the manifest, then calls a tool that it lists. */
const checkStock = (page, url, key) =>
  page.evaluate(
    async ([url, key]) => {
      const { auth, tools } = await (await fetch(`${url}/.well-known/mcp.json`)).json();
      const headers = { "Content-Type": "application/json", ...(key && { [auth.name]: key }) };
      return fetch(url + tools[1].endpoint, { method: "POST", headers, body: '{"sku":"SHOE-RED"}' }).then(
        async (response) => ({ status: response.status, ...(await response.json()) }),
        () => "blocked",
      );
    },
    [url, key],
  );

for (const serverName of Object.keys(RECIPES)) {
  test(`${serverName} lets the one allowed origin call a tool, with a key`, async ({ deploy, page, agent }) => {
    const { url, apiKey } = await deploy(serverName, { changes: { "https://agent.example": agent } });
    expect(await checkStock(page, url, apiKey)).toMatchObject({ status: 200, sku: "SHOE-RED" });
    expect(await checkStock(page, url)).toMatchObject({ status: 401, error: expect.stringContaining("X-API-Key") });

    await page.goto(agent.replace("127.0.0.1", "localhost"));
    expect(await checkStock(page, url, apiKey)).toBe("blocked");
  });
}

for (const serverName of ["nginx", "caddy", "apache2"]) {
  test(`${serverName} does not duplicate the upstream application's CORS header`, async ({ deploy, page, agent }) => {
    const changes = { "https://agent.example": agent };
    const { url, apiKey } = await deploy(serverName, { changes, storeEnv: { AGENT_ORIGIN: agent } });
    expect(await checkStock(page, url, apiKey)).toMatchObject({ status: 200, quantity: 12 });
  });
}

/** Recipe changes, keyed by the browser error that the hosting page quotes. */
const BROKEN_PREFLIGHTS = {
  "is not allowed by Access-Control-Allow-Headers": { '"Content-Type, X-API-Key"': '"Content-Type"' },
  "Response to preflight request doesn't pass access control check: No 'Access-Control-Allow-Origin' header is present":
    { 'app.use("/api': 'app.options("/*path", (_req, res) => res.sendStatus(204)); app.use("/api' },
  "is not equal to the supplied origin": { "https://agent.example": "https://other.example" },
  "Response to preflight request doesn't pass access control check: It does not have HTTP ok status": {
    'if (req.method === "OPTIONS") return res.sendStatus(204);': "",
  },
};
for (const [message, change] of Object.entries(BROKEN_PREFLIGHTS)) {
  test(`a broken preflight blocks the call with "${message}"`, async ({ deploy, page, agent }) => {
    const { url, apiKey } = await deploy("express", { changes: { "https://agent.example": agent, ...change } });
    const consoleMessage = page.waitForEvent("console", (entry) => /preflight/.test(entry.text()));
    expect(await checkStock(page, url, apiKey)).toBe("blocked");
    expect((await consoleMessage).text()).toContain("has been blocked by CORS policy: ");
    expect((await consoleMessage).text()).toContain(message);
  });
}
