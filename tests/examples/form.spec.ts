import { readExample } from "../support/examples.ts";
import { expect, expectTools, openInStore, test } from "./fixtures.ts";

test("the form example does not reuse the previous call's value", async ({ page, store }) => {
  await openInStore(page, store, readExample("in-page/search-form.html"));
  await expectTools(page, ["search_catalog"]);
  expect(await page.webmcp.callTool("search_catalog", { query: "socks" })).toMatchObject({ products: [{ price: 14 }] });
  await expect(page.webmcp.callTool("search_catalog", {})).rejects.toThrow("Form validation failed");
});

test("without toolautosubmit, the form example responds once the user submits it", async ({ page, store }) => {
  await openInStore(page, store, readExample("in-page/search-form.html").replace("toolautosubmit", ""));
  await expectTools(page, ["search_catalog"]);
  const call = page.webmcp.callTool("search_catalog", { query: "socks" });

  const button = page.locator("form:tool-form-active button:tool-submit-active");
  await expect(page.getByLabel("Keywords")).toHaveValue("socks");
  await expect(page.getByRole("button")).toBeFocused();
  await page.getByLabel("Keywords").fill("jacket");
  await button.click();
  expect(await call).toMatchObject({ products: [{ sku: "COAT-RED" }] });
});
