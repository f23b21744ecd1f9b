import { downloadFromButton, getButton } from "../support/builder.ts";
import { expect, test } from "../support/site.ts";

const CODEMIRROR_URL_PATTERN = /editor-codemirror/;

test("the upgrade keeps the text, selection, focus and bounding box", async ({ page }) => {
  const { promise: requestAllowed, resolve: allowRequest } = Promise.withResolvers();
  await page.route(CODEMIRROR_URL_PATTERN, (route) => requestAllowed.then(() => route.continue()));
  await page.goto("validator/");
  await page.locator("#text").fill("one two");
  await page.keyboard.press("Shift+ArrowLeft");
  const box = await page.locator("textarea.editor").boundingBox();

  allowRequest();
  await expect(page.locator(".cm-content")).toBeFocused();
  expect(await page.locator("div.editor").boundingBox()).toEqual(box);
  await page.keyboard.type("/");
  await expect(page.locator(".cm-content")).toHaveText("one tw/");
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("the textarea still works when CodeMirror cannot load", async ({ page }) => {
  await page.route(CODEMIRROR_URL_PATTERN, (route) => route.abort());
  await page.goto("validator/");
  await page.locator("#text").fill('{\n"version": 1}');
  await getButton(page, "Line 2:12 /version").click();
  await page.keyboard.type('"1.0.0"');
  await expect(page.locator("#text")).toHaveValue('{\n"version": "1.0.0"}');
});

test("a long text that is set before the upgrade is not truncated", async ({ page }) => {
  const text = `[0${",\r\n1000".repeat(50_000)}]`;
  await page.addInitScript((value) => {
    sessionStorage["webmcp-spec-browser:validator"] = JSON.stringify({ version: 1, value });
  }, text);
  await page.goto("validator/");
  await expect(page.locator(".cm-content")).toContainText("[0,");
  expect((await downloadFromButton(page, "Download")).text).toBe(text);
});
