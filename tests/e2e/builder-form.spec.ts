import { getLaunchOptions } from "../support/browser.ts";
import {
  downloadFromButton,
  downloadManifest,
  getButton,
  getRegion,
  getTextbox,
  importText,
} from "../support/builder.ts";
import { getDraftControls } from "../support/drafts.ts";
import { expect, expectAccessible, test } from "../support/site.ts";

test.use({ launchOptions: getLaunchOptions({ webmcp: false }), permissions: ["clipboard-read", "clipboard-write"] });
test.beforeEach(({ page }) => page.goto("builder/"));

const getToolNames = async (page) => (await downloadManifest(page)).tools.map(({ name }) => name);

test("a finding is shown at its field, and clicking it in the list focuses that field", async ({ page }) => {
  await expect(getRegion(page, "Status")).toContainText("Valid");
  const toggle = page.getByRole("button", { name: /^check_stock/ });
  await toggle.click();
  const endpoint = getTextbox(page.getByRole("group", { name: "Tool check_stock" }), "Endpoint");
  await endpoint.fill("//other.example/stock");
  await expect(endpoint).toHaveAttribute("aria-invalid", "true");
  await expect(endpoint).toHaveAccessibleDescription(/^error: .*host/);
  await expect(getRegion(page, "Status")).toContainText("1 error");
  await toggle.click();
  await getRegion(page, "Checks")
    .getByRole("button", { name: /\/tools\/1\/endpoint/ })
    .click();
  await expect(endpoint).toBeFocused();
});

test("undoing a removal preserves later edits, and each step moves focus", async ({ page }) => {
  await getButton(page, "Remove tool search_products").press("Enter");
  await expect(page.getByRole("button", { name: /^check_stock/ })).toBeFocused();
  await getTextbox(page, "Version").fill("2.0.0");
  await getButton(page, "Undo: Removed tool search_products").press("Enter");
  await expect(page.getByRole("button", { name: /^search_products/ })).toBeFocused();
  expect(await getToolNames(page)).toEqual(["search_products", "check_stock"]);
  await expect(getTextbox(page, "Version")).toHaveValue("2.0.0");

  await getButton(page, "Remove parameter limit").press("Enter");
  await expect(getButton(page, "Add parameter")).toBeFocused();
  await getButton(page, "Undo: Removed parameter limit").press("Enter");
  await expect(page.locator(":focus")).toHaveValue("limit");
  await getButton(page, "Add tool").press("Enter");
  await page.keyboard.type("added");
  expect((await downloadManifest(page)).tools[2]).toMatchObject({ name: "added", endpoint: "/api/mcp/added" });
});

test("a double click removes one item, and Redo reapplies every undone step", async ({ page }) => {
  await getButton(page, "Remove parameter query").dblclick();
  await expect(getButton(page, "Remove parameter limit")).toBeVisible();
  await getButton(page, "Remove tool search_products").dblclick();
  expect(await getToolNames(page)).toEqual(["check_stock"]);
  await getButton(page, "Undo: Removed tool search_products").click();
  await getButton(page, "Undo: Removed parameter query").click();
  await expect(getButton(page, "Remove parameter query")).toBeVisible();
  await getButton(page, "Redo").click();
  await getButton(page, "Redo").click();
  expect(await getToolNames(page)).toEqual(["check_stock"]);
});

test("choices stay editable when a parameter becomes an array", async ({ page }) => {
  const query = page.getByRole("group", { name: "Parameter query" });
  await getButton(query, "Add choice").click();
  await page.keyboard.type("red");
  await query.getByRole("combobox", { name: "Type" }).selectOption("array");
  await getButton(query, "Add choice").click();
  await page.keyboard.type("blue");
  const { type, items, enum: choices } = (await downloadManifest(page)).tools[0].inputSchema.properties.query;
  expect([type, items, choices]).toEqual(["array", { type: "string", enum: ["red", "blue"] }, undefined]);
});

test("a `parameters` field must be fixed before a parameter is added, and the fix creates a new draft", async ({
  page,
}) => {
  const parameters = { type: "object", properties: { old: { type: "string" } } };
  await importText(page, JSON.stringify({ name: "Near", tools: [{ name: "find", endpoint: "/find", parameters }] }));
  await expect(page.getByText("This tool's parameters are under")).toBeVisible();
  await expect(getButton(page, "Add parameter")).toBeHidden();
  await expect(getRegion(page, "Checks").locator("ins")).toContainText("inputSchema");
  await getButton(page, "Apply safe fixes").click();
  await getButton(page, "Add parameter").click();
  await page.keyboard.type("added");
  expect(Object.keys((await downloadManifest(page)).tools[0].inputSchema.properties)).toEqual(["old", "added"]);
  await getDraftControls(page).expectTitles(["Near", "Near"]);
});

test("incomplete input persists across a reload", async ({ page }) => {
  await getTextbox(page.getByRole("group", { name: "Parameter limit" }), "Name").fill("query");
  const second = page.getByRole("group", { name: "Parameter query" }).nth(1);
  await getButton(second, "Add choice").click();
  await page.keyboard.type("10\n2,5");
  await page.reload();
  await expect(getTextbox(second, "Name")).toHaveAccessibleDescription(/Two parameters are named query/);
  await expect(getTextbox(second, "choice 2")).toHaveAccessibleDescription(/"2,5" is not of type integer/);
  await getTextbox(second, "Name").fill("size");
  const { properties, required } = (await downloadManifest(page)).tools[0].inputSchema;
  expect([properties.query.type, properties.size.enum, required]).toEqual(["string", [10, "2,5"], ["query"]]);
});

test("a corrupt draft is shown as text", async ({ page }) => {
  await page.evaluate(() =>
    localStorage.setItem("webmcp-spec-browser:builder", '{"version":1,"value":{"tools":[null]}}'),
  );
  await page.reload();
  await expect(getRegion(page, "Import")).toContainText('"tools"');
});

test("without storage the form works and shows an alert", async ({ page }) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await getTextbox(page, "Version").fill("3.0.0");
  await expect(getDraftControls(page).alert).toContainText("Not saved");
  expect((await downloadManifest(page)).version).toBe("3.0.0");
});

test("each file is highlighted, and Copy and Download return the displayed code", async ({ page }) => {
  const panes = {
    Manifest: ["mcp.json"],
    Links: ["Link tag", "Link header"],
    Page: ["Script tag", "tools.js"],
    Server: ["handlers.mjs"],
    curl: ["search_products", "check_stock"],
  };
  for (const [pane, titles] of Object.entries(panes)) {
    await page.getByRole("radio", { name: pane, exact: true }).check();
    for (const title of titles) {
      const figure = page.getByRole("figure", { name: title });
      await expect(figure.locator(".s").first()).toBeVisible();
      const { text } = await downloadFromButton(page, `Download ${title}`);
      expect(`${await figure.locator("pre").textContent()}\n`).toBe(text);
      await getButton(figure, "Copy").click();
      await expect.poll(() => page.evaluate(async () => `${await navigator.clipboard.readText()}\n`)).toBe(text);
    }
  }
});

test("loading the page causes no layout shift", async ({ page }) => {
  await expect(page.locator(".pane .p").first()).toBeVisible();
  const shifts = await page.evaluate(() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    return observer.takeRecords().map(({ value }) => value);
  });
  expect(shifts).toEqual([]);
});

test("is accessible with findings, choices, OAuth2 and the import open @root-only", async ({ page }) => {
  await getButton(page, "Blank").click();
  await page.getByRole("radio", { name: "OAuth2" }).check();
  await getButton(page, "Add parameter").click();
  await getButton(page, "Add choice").click();
  await getButton(page, "Manifest or OpenAPI").click();
  await getButton(page, "Import").click();
  await expectAccessible(page);
});
