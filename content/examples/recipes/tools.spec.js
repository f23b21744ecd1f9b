import { expect, test } from "@playwright/test";

test.use({
  baseURL: process.env.STORE_URL ?? "http://localhost:3000",
  launchOptions: {
    executablePath: process.env.CHROMIUM, // Unset: Playwright's own.
    args: ["--enable-features=WebMCP"],
  },
});

test.beforeEach(async ({ page }) => {
  await page.goto("/");
  // Tools act as the visitor, so sign in as one.
  await page.getByLabel("Password").fill(process.env.PASSWORD);
  await page.getByRole("button", { name: "Sign in" }).click();
  // Tools may be registered after the load event.
  const listToolNames = async () =>
    (await page.webmcp.tools()).map((t) => t.name);
  await expect.poll(listToolNames).toContain("search_products");
});

const searchProducts = (page, input) =>
  page.webmcp.callTool("search_products", input);

test("finds a product", async ({ page }) => {
  const { products } = await searchProducts(page, { query: "red shoes" });
  expect(products).toMatchObject([{ sku: "SHOE-RED" }]);
});

test("explains bad input", async ({ page }) => {
  expect((await searchProducts(page, {})).error).toContain("query");
});

test("reports a server failure", async ({ page }) => {
  await page.route("**/api/**", (route) => route.fulfill({ status: 500 }));
  expect((await searchProducts(page, { query: "red" })).error).toContain("500");
});
