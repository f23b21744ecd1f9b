import { readFileSync } from "node:fs";
import { PLAIN_HTTP_HOST } from "../support/browser.ts";
import { listPagePaths } from "../support/built-site.ts";
import { expect, test } from "../support/site.ts";

/** Reads the clipboard by pasting, which also works without the Clipboard API. */
async function pasteClipboard(page) {
  await page.evaluate(() =>
    document.body.appendChild(document.createElement("textarea")).focus({ preventScroll: true }),
  );
  await page.keyboard.press("ControlOrMeta+v");
  return page.locator("body > textarea").evaluate((textarea) => {
    textarea.remove();
    return textarea.value;
  });
}

/** Markdown indents a code block inside a list. */
const removeIndent = (text) => text.replace(/^ +/gm, "");

// The generated API pages share one template, so one of them stands for all.
const contentPages = listPagePaths("dist")
  .filter((url) => /^(discovery|manifest|tools|security|in-page-api|reference)\/(?!api\/.)/.test(url))
  .concat("reference/api/modelcontext/registertool/");

test("the Copy button and a manual selection both copy each code block's source @root-only", async ({
  page,
  request,
}) => {
  for (const url of contentPages) {
    await page.goto(url);
    const markdown = await (await request.get(`${url.slice(0, -1)}.md`)).text();
    for (const summary of await page.locator("details:has(figure.code) > summary").all()) await summary.click();
    for (const block of await page.locator("figure.code").all()) {
      const source = await block.locator("pre").textContent();
      expect(removeIndent(markdown)).toContain(removeIndent(source));
      expect(source).not.toContain("#region");
      await block.getByRole("button").click();
      await expect(block.getByRole("button")).toHaveText("Copied");
      expect(await pasteClipboard(page)).toBe(source);
      await block.locator("code").evaluate((code) => getSelection().selectAllChildren(code));
      await page.keyboard.press("ControlOrMeta+c");
      expect(await pasteClipboard(page)).toBe(source);
    }
  }
});

test("on plain HTTP, Copy copies the example's file and announces success", async ({ page, siteUrl }) => {
  await page.goto(`${siteUrl.replace("127.0.0.1", PLAIN_HTTP_HOST)}in-page-api/`);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await page.locator("figure.code button").first().click();
  await expect(page.locator("#announcer")).toHaveText("Copied");
  expect(await pasteClipboard(page)).toBe(
    readFileSync("content/examples/in-page/search-products.js", "utf8").trimEnd(),
  );

  await page.getByRole("button", { name: "Copy page as Markdown" }).click();
  await expect(page.locator(".byline button")).toHaveText("Copied");
  expect(await pasteClipboard(page)).toMatch(/^# In-page API\n/);
});

test("a copy that fails is reported", async ({ page }) => {
  await page.route("**/manifest.md", (route) => route.fulfill({ status: 503 }));
  await page.goto("manifest/");
  await page.getByRole("button", { name: "Copy page as Markdown" }).click();
  await expect(page.locator("#announcer")).toHaveText("Copy failed");
});

test("a stalled copy shows progress, then times out", async ({ page }) => {
  await page.clock.install();
  await page.route("**/manifest.md", () => {});
  await page.goto("manifest/");
  const button = page.locator(".byline button");
  await page.clock.pauseAt(Date.now() + 60_000);
  await button.click();
  await page.clock.runFor(500);
  await expect(button).toHaveText("Copying…");
  await page.clock.runFor(8000);
  await expect(button).toHaveText("Copy failed");
  await page.clock.runFor(2000);
  await expect(button).toHaveText("Copy page as Markdown");
});

test("the button never covers code on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 600 });
  await page.goto("in-page-api/");
  const button = await page.locator("figure.code button").first().boundingBox();
  expect(button.y + button.height).toBeLessThanOrEqual((await page.locator("pre").first().boundingBox()).y);
});

test("the label names the Chromium version in tested.json", async ({ page }) => {
  const { chromium } = JSON.parse(readFileSync("content/examples/tested.json", "utf8"));
  await page.goto("in-page-api/");
  await expect(page.locator(".tested")).toHaveText(Array(2).fill(`Tested in Chromium ${chromium}`));
});
