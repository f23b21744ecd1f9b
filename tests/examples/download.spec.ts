import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { unzipSync } from "fflate";
import { signIn, startStore } from "../support/store.ts";

test("the downloaded store runs standalone, and its in-page tools return results", async ({ page }, { outputDir }) => {
  for (const [name, content] of Object.entries(unzipSync(readFileSync("dist/full-test-store.zip")))) {
    mkdirSync(path.dirname(path.join(outputDir, name)), { recursive: true });
    writeFileSync(path.join(outputDir, name), content);
  }
  const store = await startStore({}, path.join(outputDir, "full-test-store/store/server.mjs"));
  try {
    await signIn(page, store);
    await page.goto(store.url);
    await expect.poll(async () => (await page.webmcp.tools()).length).toBe(3);
    expect(await page.webmcp.callTool("check_stock", { sku: "SHOE-RED" })).toEqual({ sku: "SHOE-RED", quantity: 12 });
  } finally {
    await store.close();
  }
});
