import { readFileSync } from "node:fs";
import path from "node:path";
import { HtmlValidate } from "html-validate";
import { getSourceFile, listPagePaths, TABS } from "../support/built-site.ts";
import { findDeadLinks } from "../support/dead-links.ts";
import { expect, expectAccessible, test } from "../support/site.ts";

for (const url of listPagePaths("dist")) {
  test(`/${url} is accessible @root-only`, async ({ page }) => {
    await page.goto(url);
    await expectAccessible(page);
  });
}

test("every page is valid HTML", async ({ siteRoot }) => {
  const validator = new HtmlValidate({ root: true, extends: ["html-validate:standard"] });
  const errors = [];
  for (const page of listPagePaths(siteRoot)) {
    const html = readFileSync(path.join(siteRoot, page.endsWith(".html") ? page : `${page}index.html`), "utf8");
    const { results } = await validator.validateString(html);
    for (const { message } of results.flatMap((result) => result.messages))
      errors.push(`${getSourceFile(page)}: ${message}`);
  }
  expect(errors).toEqual([]);
});

test("no internal link, asset or anchor is dead", ({ siteRoot, siteUrl }) => {
  expect(findDeadLinks(siteRoot, new URL(siteUrl).pathname)).toEqual([]);
});

test("the five tabs are in order, have a review date, and fit a 320 px viewport", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 600 });
  for (const tab of TABS) {
    await page.goto(tab);
    const links = page.getByRole("navigation", { name: "Tabs" }).getByRole("link");
    await expect(links).toHaveText(["Discovery", "Manifest", "Tools", "Security", "In-page API"]);
    await expect(page.locator(".byline time")).toHaveText(/^\d{4}-\d\d-\d\d$/);
    await page.locator("footer").scrollIntoViewIfNeeded();
    for (const link of await links.all()) await expect(link).toBeInViewport({ ratio: 1 });
  }
});

test("at any width, the header's buttons and Copy stay on their first row", async ({ page }) => {
  await page.goto("in-page-api/");
  const getTop = async (selector) => (await page.locator(selector).first().boundingBox()).y;
  for (const width of [320, 360, 390, 412, 512, 640, 768, 1152]) {
    await page.setViewportSize({ width, height: 800 });
    expect((await getTop("#switch-theme")) - (await getTop(".brand")), `theme at ${width} px`).toBeLessThan(16);
    expect((await getTop(".code button")) - (await getTop(".code")), `Copy at ${width} px`).toBeLessThan(16);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
});

test("on a tab, every statement before the last section has a source label", async ({ page }) => {
  for (const tab of TABS) {
    await page.goto(tab);
    const unlabeled = page.locator("main > :is(p, ul, ol, table, figure):not(.lead, .byline):has(~ h2)");
    expect(await unlabeled.allTextContents(), getSourceFile(tab)).toEqual([]);
  }
});

test("an unknown URL returns a 404 page with working links", async ({ page }) => {
  expect((await page.goto("no/such/page/")).status()).toBe(404);
  await page.locator("main").getByRole("link", { name: "Manifest", exact: true }).click();
  await expect(page.locator("h1")).toHaveText("Manifest");
});

test("canonical links, social tags and the sitemap follow SITE_URL", async ({ page, request, siteRoot }) => {
  const { url } = JSON.parse(readFileSync(path.join(siteRoot, "_hosting/site.json"), "utf8"));
  await page.goto("tools/");
  const tags = await page
    .locator("link[rel=canonical], meta[property='og:url'], meta[property='og:image']")
    .evaluateAll((elements) => elements.map((tag) => tag.href ?? tag.content));
  expect(tags).toEqual(url ? [`${url}tools/`, `${url}tools/`, `${url}social.png`] : []);
  const sitemap = await (await request.get("sitemap.xml")).text();
  expect(sitemap.includes(`<loc>${url}tools/</loc>`)).toBe(Boolean(url));
  await expect(await request.get("social.png")).toBeOK();
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("the tabs are readable and navigable, and controls that need JavaScript are hidden", async ({ page }) => {
    await page.goto("manifest/");
    await expect(page.locator("pre").first()).toContainText("Full Test Store");
    await expect(page.getByRole("button")).toHaveCount(0);
    await page.locator("a[rel=next]").click();
    await expect(page.locator("h1")).toHaveText("Tools");
  });
});
