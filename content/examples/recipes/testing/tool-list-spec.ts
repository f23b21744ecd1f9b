import { expect, test } from "@playwright/test";

const TOOL_NAMES = ["check_stock", "search_catalog", "search_products"];

test.use({
  baseURL: process.env.STORE_URL ?? "http://localhost:3000",
  launchOptions: {
    executablePath: process.env.CHROMIUM, // Unset: Playwright's own.
    args: ["--enable-features=WebMCP"],
  },
});

test("the page's tools are unchanged", async ({ page }, testInfo) => {
  testInfo.snapshotSuffix = ""; // The same snapshots on every platform.
  await page.goto("/");

  // Tools may be registered after the load event.
  const listToolNames = async () =>
    (await page.webmcp.tools()).map(({ name }) => name).sort();
  await expect.poll(listToolNames).toEqual(TOOL_NAMES);

  for (const tool of await page.webmcp.tools()) {
    const json = `${JSON.stringify(tool, null, 2)}\n`;
    expect.soft(json, tool.name).toMatchSnapshot(`${tool.name}.json`);
  }
});
