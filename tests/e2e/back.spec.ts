import { getLaunchOptions } from "../support/browser.ts";
import { expect, test } from "../support/site.ts";

test.use({ launchOptions: getLaunchOptions({ webmcp: false, backForwardCache: true }) });

test("a page from the back/forward cache has the latest theme, and no open search", async ({ page }) => {
  await page.goto("manifest/", { waitUntil: "networkidle" });
  await page.keyboard.press("/");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.evaluate(() => {
    window.isCached = true;
    location.assign("../tools/");
  });
  await page.waitForURL("**/tools/");
  await page.getByRole("button", { name: /theme/ }).click();
  await page.goBack({ waitUntil: "commit" });
  const readState = () => [
    window.isCached,
    document.documentElement.dataset.theme,
    document.querySelector("dialog").open,
  ];
  await expect.poll(() => page.evaluate(readState).catch(String)).toEqual([true, "dark", false]);
});

test("Back to another tab closes the search dialog", async ({ page }) => {
  await page.goto("manifest/", { waitUntil: "networkidle" });
  await page.locator("a[rel=next]").click();
  await page.keyboard.press("/");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.goBack();
  await expect(page.locator("h1")).toHaveText("Manifest");
  await expect(page.getByRole("dialog")).toBeHidden();
});
