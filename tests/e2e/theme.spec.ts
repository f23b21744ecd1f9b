import { expect, test } from "../support/site.ts";

const isDark = (page) =>
  page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]) < 128);
const switchTheme = (page) => page.getByRole("button", { name: /theme/ }).click();
const stallScripts = (page) => page.route("**/*.js", () => {});

test("the selected theme applies in the first frame, before any script file loads", async ({ page }) => {
  await page.goto("manifest/");
  expect(await isDark(page)).toBe(false);
  await switchTheme(page);
  await stallScripts(page);
  await page.goto("tools/", { waitUntil: "commit" });
  await page.locator("h1").waitFor();
  expect(await isDark(page)).toBe(true);
});

test("a theme change applies to other open tabs", async ({ page, context }) => {
  const otherPage = await context.newPage();
  for (const tab of [otherPage, page]) await tab.goto("manifest/");
  await switchTheme(page);
  await expect.poll(() => isDark(otherPage)).toBe(true);
});

test("a theme stored by version 1 is applied", async ({ page }) => {
  await page.addInitScript(() => localStorage.setItem("webmcp-spec-browser:theme", "dark"));
  await page.goto("manifest/");
  expect(await isDark(page)).toBe(true);
});

test("with storage blocked, the system's theme applies and the switch still works", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Blocked", "SecurityError");
      },
    }),
  );
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("manifest/");
  expect(await isDark(page)).toBe(true);
  await switchTheme(page);
  expect(await isDark(page)).toBe(false);
});

test("printing from the dark theme is light, wrapped and without controls", async ({ page }) => {
  await page.goto("in-page-api/");
  await switchTheme(page);
  await page.setViewportSize({ width: 600, height: 800 });
  await page.emulateMedia({ media: "print" });
  expect(await isDark(page)).toBe(false);
  await expect(page.getByRole("button")).toHaveCount(0);
  const clipped = await page
    .locator("html, pre")
    .evaluateAll((elements) => elements.filter((element) => element.scrollWidth > element.clientWidth));
  expect(clipped).toEqual([]);
});
