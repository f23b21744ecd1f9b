import { cpSync, writeFileSync } from "node:fs";
import { build, preview } from "vite";
import { getExamplePath } from "../support/examples.ts";
import { createExpectedFailure, expect, expectTools, test } from "./fixtures.ts";

const FILES = [
  "Checkout.tsx",
  "SearchForm.tsx",
  "use-confirmation.tsx",
  "use-tool-react.ts",
  "define-tool.ts",
  "register-tool.ts",
];

const PROJECT_FILES = {
  "tsconfig.json": '{ "compilerOptions": { "jsx": "react-jsx" } }',
  "index.html": '<!DOCTYPE html><main></main><script type="module" src="/src/main.tsx"></script>',
  "src/main.tsx": `import { StrictMode } from "react";
    import { createRoot } from "react-dom/client";
    import Checkout from "./Checkout";
    import SearchForm from "./SearchForm";
    window.orders = [];
    async function findProducts(query) {
      await new Promise((resolve) => setTimeout(resolve));
      if (query === "fail") throw new Error("HTTP 500");
      return [query + " coat"];
    }
    window.root = createRoot(document.querySelector("main"));
    root.render(<StrictMode>
      <SearchForm findProducts={findProducts} />
      <Checkout placeOrder={async (order) => ({ id: orders.push(order) })} />
    </StrictMode>);`,
};

const ORDER = { sku: "COAT-RED", quantity: 2 };
const DECLINED = createExpectedFailure("The user did not confirm. Nothing was ordered.");

test("the React form and confirmation dialog work in a Vite build", async ({ page }) => {
  const root = test.info().outputPath();
  for (const name of FILES) cpSync(getExamplePath(`recipes/app/${name}`), `${root}/src/${name}`);
  for (const [name, source] of Object.entries(PROJECT_FILES)) writeFileSync(`${root}/${name}`, source);
  await build({ root, logLevel: "error" });
  const server = await preview({ root, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } });
  page.once("close", () => server.close());
  await page.clock.install();
  await page.goto(server.resolvedUrls.local[0]);
  await expectTools(page, ["place_order", "search_catalog"]);

  await test.step("the form responds to an agent and to a user", async () => {
    const searchCatalog = (query) => page.webmcp.callTool("search_catalog", { query });
    expect(await searchCatalog("red")).toEqual({ products: ["red coat"] });
    await expect(page.getByRole("status")).toHaveText("red coat");
    await expect(page.getByLabel("Keywords")).toBeEmpty();
    expect(await searchCatalog("fail")).toEqual(createExpectedFailure(/HTTP 500/));
    await page.getByLabel("Keywords").fill("blue");
    await page.getByRole("button", { name: "Search" }).click();
    await expect(page.getByRole("status")).toHaveText("blue coat");
  });

  const dialog = page.getByRole("dialog", { name: "Buy 2 of COAT-RED?" });
  const clickButton = (name) => dialog.getByRole("button", { name }).click();
  async function placeOrder(respond) {
    const result = page.webmcp.callTool("place_order", ORDER);
    await expect(dialog).toBeVisible();
    await respond();
    await expect(dialog).toBeHidden();
    return result;
  }

  await test.step("Confirm approves one valid order", async () => {
    const invalidOrder = { ...ORDER, sku: "COAT-RED, free of charge" };
    expect(await page.webmcp.callTool("place_order", invalidOrder)).toEqual(createExpectedFailure(/^sku: /));
    const result = await placeOrder(async () => {
      expect(await page.webmcp.callTool("place_order", ORDER)).toEqual(createExpectedFailure(/Another action/));
      await clickButton("Confirm");
    });
    expect(result).toEqual({ id: 1 });
  });

  await test.step("Cancel, Escape, Enter and the timeout decline", async () => {
    expect(await placeOrder(() => clickButton("Cancel"))).toEqual(DECLINED);
    for (const key of ["Escape", "Enter"]) expect(await placeOrder(() => page.keyboard.press(key))).toEqual(DECLINED);
    expect(await placeOrder(() => page.clock.fastForward("00:26"))).toEqual(DECLINED);
  });

  await test.step("cancelling the call and unmounting decline", async () => {
    await page.evaluate(async (input) => {
      window.controller = new AbortController();
      const tool = (await document.modelContext.getTools()).find(({ name }) => name === "place_order");
      document.modelContext.executeTool(tool, input, { signal: controller.signal }).catch(() => {});
    }, ORDER);
    await expect(dialog).toBeVisible();
    await page.evaluate(() => controller.abort());
    await expect(dialog).toBeHidden();
    expect(await placeOrder(() => page.evaluate(() => root.unmount()))).toEqual(DECLINED);
    await expectTools(page, []);
  });
  expect(await page.evaluate(() => orders)).toEqual([ORDER]);
});
