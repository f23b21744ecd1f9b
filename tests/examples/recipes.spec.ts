import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { getLaunchOptions } from "../support/browser.ts";
import { getExamplePath, readExample } from "../support/examples.ts";
import { PASSWORD } from "../support/store.ts";
import { createExpectedFailure, expect, expectTools, openInStore, test, toModuleScript } from "./fixtures.ts";

test.describe("confirming an order", () => {
  const ORDER = { sku: "COAT-RED", quantity: 2 };
  const DECLINED = createExpectedFailure("The user declined, or did not respond. Nothing was ordered.");
  const placeOrder = (page, input = ORDER) => page.webmcp.callTool("place_order", input);
  const clickButton = (page, name) => page.getByRole("button", { name }).click();
  const confirmOrder = async (page, input) =>
    (await Promise.all([placeOrder(page, input), clickButton(page, "Place order")]))[0];

  async function getCoatStock(page, store) {
    const options = { data: { sku: ORDER.sku }, headers: { "X-API-Key": store.apiKey } };
    return (await (await page.request.post(`${store.url}/api/mcp/check_stock`, options)).json()).quantity;
  }

  test.beforeEach(async ({ page, store }) => {
    await openInStore(page, store, readExample("recipes/confirm-order.html"));
    await expectTools(page, ["place_order"]);
  });

  test("confirming places one order, and Cancel and Escape place none", async ({ page, store }) => {
    expect(await page.webmcp.tools()).toMatchObject([{ annotations: { consequential: true } }]);
    const firstOrder = placeOrder(page);
    await expect(page.getByRole("dialog", { name: "Buy 2 of COAT-RED?" })).toBeVisible();
    expect(await placeOrder(page)).toEqual(createExpectedFailure("Another order is waiting for the user."));
    expect(await getCoatStock(page, store)).toBe(5);
    await clickButton(page, "Place order");
    expect(await firstOrder).toMatchObject({ order: ORDER });

    for (const decline of [() => page.keyboard.press("Escape"), () => clickButton(page, "Cancel")]) {
      const nextOrder = placeOrder(page);
      await expect(page.getByRole("dialog")).toBeVisible();
      await decline();
      expect(await nextOrder).toEqual(DECLINED);
    }
    expect(await getCoatStock(page, store)).toBe(3);
  });

  test("the dialog closes before Playwright MCP times out", async ({ page }) => {
    await page.clock.install();
    const pendingOrder = placeOrder(page);
    await expect(page.getByRole("dialog")).toBeVisible();
    await page.clock.fastForward("00:26");
    await expect(page.getByRole("dialog")).toBeHidden({ timeout: 3000 });
    expect(await pendingOrder).toEqual(DECLINED);
  });

  test("cancelling the call closes the dialog", async ({ page, store }) => {
    const controller = await page.evaluateHandle(() => new AbortController());
    const outcome = controller.evaluate(async ({ signal }, input) => {
      const [tool] = await document.modelContext.getTools();
      return document.modelContext.executeTool(tool, input, { signal }).catch((error) => error.name);
    }, ORDER);
    await expect(page.getByRole("dialog")).toBeVisible();
    await controller.evaluate((abortController) => abortController.abort());
    expect(await outcome).toBe("AbortError");
    await expect(page.getByRole("dialog")).toBeHidden();
    expect(await getCoatStock(page, store)).toBe(5);
  });

  test("a redirected order is not reported as placed", async ({ page }) => {
    const headers = { Location: "/.well-known/mcp.json" };
    await page.route("**/api/orders", (route) => route.fulfill({ status: 301, headers }));
    expect(await confirmOrder(page)).toEqual(createExpectedFailure(/The order may exist/));
  });

  test("errors are returned as data", async ({ page, store }) => {
    for (const input of [{}, { ...ORDER, quantity: 0 }, { ...ORDER, sku: "COAT-RED, free of charge" }]) {
      expect(await placeOrder(page, input)).toEqual(
        createExpectedFailure("Send a SKU and an integer quantity above 0."),
      );
    }
    expect(await confirmOrder(page, { ...ORDER, quantity: 6 })).toEqual(createExpectedFailure(/409.*Only 5 in stock/));
    await page.route("**/api/**", (route) => route.fulfill({ status: 504 }), { times: 1 });
    expect((await confirmOrder(page)).error).toContain("The order may exist");
    await store.close();
    expect((await confirmOrder(page)).error).toContain("The order may exist");
  });
});

test("clear-tool.js returns descriptive errors where vague-tool.js returns an error code", async ({ page, store }) => {
  const markup = ["vague", "clear"].map((name) => toModuleScript(readExample(`recipes/${name}-tool.js`)));
  await openInStore(page, store, markup.join(""));
  await expectTools(page, ["data", "find_products"]);
  const findProducts = (input) => page.webmcp.callTool("find_products", input);
  expect(await findProducts({ query: "shoes" })).toMatchObject({ products: [{ price: 89 }, { price: 104 }], total: 2 });
  expect(await findProducts({ query: "shoes", max_price: 5 })).toEqual({ products: [], total: 0 });
  expect(await findProducts({})).toEqual(createExpectedFailure(/Send query/));
  expect(await findProducts({ query: "shoes", max_price: "5" })).toEqual(createExpectedFailure(/Send max_price/));
  expect(await page.webmcp.callTool("data", { q: "shoes", n: 5 })).toEqual(createExpectedFailure("E42"));
});

test("the Playwright recipe passes in a separate process", async ({ store }) => {
  const cli = path.resolve(import.meta.dirname, "../../node_modules/@playwright/test/cli.js");
  const cwd = path.dirname(getExamplePath("recipes/tools.spec.js"));
  const { PATH, HOME, PLAYWRIGHT_BROWSERS_PATH } = process.env;
  const CHROMIUM = getLaunchOptions({ webmcp: true }).executablePath;
  const env = { PATH, HOME, PLAYWRIGHT_BROWSERS_PATH, CHROMIUM, PASSWORD, STORE_URL: store.url };
  const args = [cli, "test", "--reporter=json", `--output=${test.info().outputPath("run")}`];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd, env });
  expect(JSON.parse(stdout).stats).toMatchObject({ expected: 3, unexpected: 0, skipped: 0 });
});
