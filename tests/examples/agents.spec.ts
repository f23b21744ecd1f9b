// The configurations of "Connect an agent", started by the official MCP client.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { chromium } from "@playwright/test";
import { getLaunchOptions } from "../support/browser.ts";
import { readExample } from "../support/examples.ts";
import { connectMcpClient } from "../support/mcp-client.ts";
import { CLI } from "../support/run-command.ts";
import { PASSWORD } from "../support/store.ts";
import { expect, test } from "./fixtures.ts";

const readServerEntry = (file) => Object.values(JSON.parse(readExample(`agents/${file}`)).mcpServers)[0];

test("Playwright MCP lists and calls the store's in-page tools", async ({ store }, testInfo) => {
  const launchOptions = getLaunchOptions({ webmcp: false });
  const settings = JSON.parse(readExample("agents/webmcp-on.json"));
  settings.browser.launchOptions.args.push(...launchOptions.args);
  const settingsFile = testInfo.outputPath("webmcp-on.json");
  writeFileSync(settingsFile, JSON.stringify(settings));

  const { command, args } = readServerEntry("playwright-mcp.json");
  await using agent = await connectMcpClient({
    command,
    args: [
      ...args.map((argument) => argument.replace("/full/path/to/webmcp-on.json", settingsFile)),
      ...["--executable-path", launchOptions.executablePath ?? chromium.executablePath()],
      ...["--headless", "--isolated", "--output-dir", testInfo.outputPath()],
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
    // Offline and with no cache, npx can start only the installed copy, which must be the pinned version.
    env: { npm_config_offline: "true", npm_config_cache: testInfo.outputPath("npm") },
  });

  await agent.call("browser_navigate", { url: store.url });
  await agent.call("browser_type", { target: "input[type=password]", text: PASSWORD, submit: true });
  await expect
    .poll(agent.toolNames)
    .toEqual(expect.arrayContaining(["webmcp_search_products", "webmcp_search_catalog"]));
  expect(await agent.call("webmcp_search_products", { query: "red shoes" })).toMatchObject({
    isError: false,
    text: expect.stringMatching(/"sku"/),
  });
});

test.describe(() => {
  test.use({ storeEnv: { API_KEY: "dev-key" } });

  test("the bridge lists and calls the store's manifest tools", async ({ store }, testInfo) => {
    const bin = testInfo.outputPath("bin");
    mkdirSync(bin);
    symlinkSync(CLI, path.join(bin, "webmcp-spec-browser"));
    const { command, args, env } = readServerEntry("bridge.json");
    await using agent = await connectMcpClient({
      command,
      args: args.map((argument) => argument.replace("http://127.0.0.1:3000", store.url)),
      env: { ...env, PATH: bin + path.delimiter + process.env.PATH },
    });

    expect(await agent.toolNames()).toEqual(["search_products", "check_stock"]);
    const [{ sku }] = JSON.parse((await agent.call("search_products", { query: "red shoes" })).text).products;
    expect(JSON.parse((await agent.call("check_stock", { sku })).text)).toEqual({ sku, quantity: expect.any(Number) });
  });
});
