import { readFileSync } from "node:fs";
import { lintManifest } from "../../src/core/linter/lint-manifest.ts";
import { downloadFromButton, getButton } from "../support/builder.ts";
import { expect, expectAccessible, test } from "../support/site.ts";

const STORE_MANIFEST = readFileSync("content/examples/store/mcp.json", "utf8");
const PARSER_URL_PATTERN = /\/lint-source[.-]/;
const INVALID_MANIFEST = STORE_MANIFEST.replace("1.2.0", "1.2").replaceAll('"endpoint"', '"url"');

const getSummary = (page) => page.locator("#result-summary");
const selectFile = (page, content) =>
  page.locator("#file").setInputFiles({ name: "mcp.json", mimeType: "application/json", buffer: Buffer.from(content) });

async function openValidator(page, query = "") {
  await page.goto(`validator/${query}`);
  await expect(page.locator(".cm-content")).toBeVisible();
  return page.locator(".cm-content");
}

const downloadText = async (page) => (await downloadFromButton(page, "Download")).text;

test("findings update on input, and link to their location and rule", async ({ page }) => {
  const editor = await openValidator(page);
  await editor.fill(INVALID_MANIFEST);
  await expect(getSummary(page)).toHaveText("3 errors");
  await expect(page.locator("#kind")).toContainText("near dialect");
  await page.getByText("1 more like this").click();
  await expect(page.getByRole("button", { name: "/tools/1/url" })).toBeVisible();
  await expectAccessible(page);

  await getButton(page, "Line 4:14 /version").press("Enter");
  await page.keyboard.type('"2.0.0"');
  await expect(getSummary(page)).toHaveText("2 errors");
  await page.getByRole("link", { name: "missing-field" }).click();
  await expect(page.locator("h1")).toHaveText("Missing field");
  await expectAccessible(page);
});

test("safe fixes apply in one step, preserve formatting, and can be undone", async ({ page }) => {
  const toCrlf = (text) => text.replaceAll("\n", "\r\n");
  await openValidator(page);
  await selectFile(page, toCrlf(INVALID_MANIFEST));
  await getButton(page, "Apply safe fixes").click();
  await expect(getSummary(page)).toHaveText("Valid");
  await expect(getButton(page, "Undo")).toBeFocused();
  expect(await downloadText(page)).toBe(toCrlf(STORE_MANIFEST));
  await getButton(page, "Undo").click();
  await expect(getSummary(page)).toHaveText("3 errors");
  expect(await downloadText(page)).toBe(toCrlf(INVALID_MANIFEST));
  await page.reload();
  await page.locator(".cm-content").press("Enter");
  expect(await downloadText(page)).toBe(toCrlf(`\n${INVALID_MANIFEST}`));
});

test("the preview lists every fix, including the removal of a trailing comma", async ({ page }) => {
  const editor = await openValidator(page);
  await editor.fill(INVALID_MANIFEST.replace('["sku"]', '["sku",]'));
  await expect(getSummary(page)).toHaveText("4 errors");
  await expect(page.getByRole("list", { name: "4 changes" }).locator("del")).toHaveText([/1\.2/, /url/, /url/, /,/]);
  await expectAccessible(page);
  await getButton(page, "Apply safe fixes").dblclick();
  await expect(getSummary(page)).toHaveText("Valid");
  expect(await downloadText(page)).toBe(STORE_MANIFEST);
});

test("Download and Copy return the body of curl output", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await (await openValidator(page)).fill(`HTTP/2 200\ncontent-type: application/json\n\n${STORE_MANIFEST}`);
  expect(await downloadText(page)).toBe(STORE_MANIFEST);
  await page.locator("#copy").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(STORE_MANIFEST);
});

test("a typed script is detected and migrated, and the parser loads only then", async ({ page }) => {
  const parserUrls = [];
  page.on("request", (request) => PARSER_URL_PATTERN.test(request.url()) && parserUrls.push(request.url()));
  const editor = await openValidator(page, "?example=store/mcp.json");
  await expect(getSummary(page)).toHaveText("Valid");
  expect(parserUrls).toEqual([]);
  await editor.fill(`navigator.modelContext?.registerTool({
  name: "get_time",
  description: "Tell the time on the visitor's clock. Use it when asked. Returns an ISO date.",
  execute: () => ({ now: new Date().toISOString() }),
});`);
  await expect(page.locator("#kind")).toContainText("script");
  await expect(page.getByRole("link", { name: "old-entry-point" })).toBeVisible();
  await expect(page.locator("#source-summary")).toContainText("get_time");
  expect(parserUrls).not.toEqual([]);
  await getButton(page, "Apply safe fixes").click();
  await expect(getSummary(page)).toHaveText("Valid");
  await page.evaluate(await downloadText(page));
  const getToolNames = () =>
    page.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name));
  await expect.poll(getToolNames).toContain("get_time");
});

test("HTML is checked as a page, unless it was served instead of the manifest", async ({ page }) => {
  const editor = await openValidator(page);
  const html = '<!doctype html><form tool-name="find" tooldescription="Find a book."><button>Go</button></form>';
  await editor.fill(html);
  await expect(page.getByRole("link", { name: "form-attribute-misspelt" })).toBeVisible();
  await expect(getButton(page, "Open in playground")).toBeVisible();
  await editor.fill(`HTTP/2 200\ncontent-type: text/html\n\n${html}`);
  await expect(page.getByRole("link", { name: "html-page" })).toBeVisible();
  await openValidator(page, "?rule=html-page");
  await expect(page.getByRole("link", { name: "html-page" })).toBeVisible();
});

test("the previous result is cleared when the parser fails to load", async ({ page, context }) => {
  const editor = await openValidator(page, "?example=store/mcp.json");
  await expect(getSummary(page)).toHaveText("Valid");
  await context.route(PARSER_URL_PATTERN, (route) => route.abort());
  await editor.fill("navigator.modelContext.provideContext({});");
  await expect(getSummary(page)).toHaveText("Not checked");
  await expect(page.locator("#notice")).toContainText("failed to load");
});

test("an OpenAPI document opens in the builder's operation picker", async ({ page }) => {
  const paths = { "/books": { get: { operationId: "listBooks", responses: {} } } };
  await (await openValidator(page)).fill(JSON.stringify({ openapi: "3.1.0", info: { title: "Books" }, paths }));
  await page.getByRole("link", { name: "Import in the builder" }).click();
  await expect(page.getByRole("checkbox", { name: /books/i })).toBeVisible();
});

test("text with a secret is not sent to a utility that uses local storage", async ({ page }) => {
  await openValidator(page, "?rule=secret-in-file");
  await expect(page.getByRole("link", { name: "secret-in-file" })).toBeVisible();
  await getButton(page, "Open in builder").click();
  await expect(page.locator("#notice")).toContainText("Remove the secret first");
  await page
    .locator(".cm-content")
    .fill(`fetch("/a", { headers: { Authorization: "Bearer sk_live_${"51Hx9aB3cD4eF5gH6iJ7kL8"}" } });`);
  await getButton(page, "Open in playground").click();
  await expect(page.locator("#notice")).toContainText("the playground's drafts");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("each sample shows its kind, curl output with its header finding", async ({ page }) => {
  await openValidator(page);
  await getButton(page, "Sample: Near dialect").click();
  await expect(page.locator("#kind")).toContainText("near dialect");
  await getButton(page, "Sample: curl").click();
  await expect(page.getByRole("link", { name: "content-type" })).toBeVisible();
  await getButton(page, "Sample: Server card").click();
  await expect(getSummary(page)).toHaveText("A different format");
  await expect(getButton(page, "Apply safe fixes")).toBeHidden();
  await page.getByRole("link", { name: "About this format" }).click();
  await expect(page.locator("#mcp-server-card")).toBeInViewport();
});

test("a dropped file is rendered as text and needs no network, with storage blocked", async ({ page, context }) => {
  await page.addInitScript(() => Object.defineProperty(window, "sessionStorage", { get: () => JSON.parse("") }));
  await openValidator(page, "?example=store/mcp.json");
  await expect(getSummary(page)).toHaveText("Valid");
  await context.setOffline(true);
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "<i>.json"));
      return transfer;
    },
    STORE_MANIFEST.replace('["sku"]', '["<img src=x>"]'),
  );
  await page.dispatchEvent("#source", "drop", { dataTransfer });
  await expect(page.locator(".finding")).toContainText("<img src=x>");
  await expect(page.locator("#notice")).toHaveText("Opened <i>.json.");
  await expect(page.locator(".drafts").getByRole("alert")).toContainText("Not saved");
  await expect(page.locator("#results :is(img, i)")).toHaveCount(0);
});

test("an empty file is reported, and an undecodable file leaves the editor unchanged", async ({ page }) => {
  const editor = await openValidator(page);
  await selectFile(page, "");
  await expect(page.getByRole("link", { name: "empty-file" })).toBeVisible();
  await editor.fill("{}");
  await expect(getSummary(page)).toHaveText("4 errors");
  await selectFile(page, [0xff, 0xfe, 0x7b, 0]);
  await expect(page.getByRole("link", { name: "not-utf8" })).toBeVisible();
  await expect(editor).toHaveText("{}");
});

test("10,000 tools can be opened and edited", async ({ page }) => {
  const store = JSON.parse(STORE_MANIFEST);
  const tools = Array.from({ length: 10_000 }, (_, index) => ({
    ...store.tools[1],
    name: `t${index % 9999}`,
    endpoint: `/t${index}`,
  }));
  await openValidator(page);
  await selectFile(page, JSON.stringify({ ...store, tools }, null, 2));
  await page.getByRole("button", { name: "/tools/9999/name" }).click();
  await page.keyboard.type('"last"');
  await expect(getSummary(page)).toHaveText("Valid");
});

test("tool name validation matches native Chromium's", async ({ page }) => {
  const ascii = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
  const edgeCases = [
    "",
    "é",
    "ß",
    "\u212A",
    "０",
    "名",
    "😀",
    "a\u200B",
    "a".repeat(128),
    "a".repeat(129),
    "__proto__",
  ];
  const names = [...ascii, ...ascii.map((character) => `a${character}`), ...edgeCases];
  await page.goto("rules/");
  const acceptedNames = await page.evaluate(async (candidates) => {
    const registerTool = async (name) =>
      document.modelContext.registerTool({ name, description: "A tool", execute() {} });
    const results = await Promise.allSettled(candidates.map(registerTool));
    return candidates.filter((_, index) => results[index].status === "fulfilled");
  }, names);
  const isValid = (name) => lintManifest(STORE_MANIFEST.replace('"check_stock"', () => JSON.stringify(name))).valid;
  expect(names.filter(isValid)).toEqual(acceptedNames);
});

test("the JSON Schema is served at the linked URL", async ({ page }) => {
  await openValidator(page, "#editor-completion");
  const href = await page.getByRole("link", { name: "JSON Schema" }).evaluate((link) => link.href);
  expect(await (await page.request.get(href)).json()).toMatchObject({
    required: ["name", "description", "version", "tools"],
  });
});

test("a migration loads on demand, shows a preview, and can be undone", async ({ page }) => {
  const script = `navigator.modelContext.registerTool({ name: "get_title", description: "Returns the title of the open page.", execute: () => document.title });\nnavigator.modelContextTesting?.listTools();`;
  const requestedUrls = [];
  page.on("request", (request) => requestedUrls.push(request.url()));
  const editor = await openValidator(page);
  await editor.fill(script);
  await expect(page.locator("#source-summary")).toContainText("analyzed statically");
  expect(requestedUrls.join()).not.toContain("migrate-sources");

  await getButton(page, "Preview migration").click();
  await expect(page.locator("#migration-preview")).toContainText(/naturalLanguageProperties.*Manual edits.*Line 2/s);
  expect(requestedUrls.join()).toContain("migrate-sources");
  await expectAccessible(page);
  await getButton(page, "Apply migration").click();
  await expect(page.locator("#migration")).toBeHidden();
  expect(await downloadText(page)).toContain("toolManager");
  await getButton(page, "Undo").click();
  expect(await downloadText(page)).toBe(script);
});
