import { readFileSync } from "node:fs";
import { getLaunchOptions } from "../support/browser.ts";
import { getPlaygroundControls, polyfillTest, RED_PRODUCTS, test } from "../support/playground.ts";
import { serveAsPage } from "../support/playground-parity.ts";
import { expect } from "../support/site.ts";

const readRecords = async (root) => (await root.locator("#records").textContent()).split("\n");

test("form schemas, results, errors and events equal those of a top-level page, with the API on or off @root-only", async ({
  browser,
  page,
  playwright,
  siteUrl,
}) => {
  test.slow();
  const text = readFileSync("tests/support/playground-forms.html", "utf8");
  using site = await serveAsPage(text);
  await using standalonePage = await browser.newPage();
  await standalonePage.goto(site.url);
  const expectedRecords = await readRecords(standalonePage);
  expect(expectedRecords.length).toBeGreaterThan(100);

  await using polyfillBrowser = await playwright.chromium.launch(getLaunchOptions({ webmcp: false }));
  for (const playgroundPage of [page, await polyfillBrowser.newPage()]) {
    const playground = getPlaygroundControls(playgroundPage);
    await playground.open(`${siteUrl}playground/`);
    await playground.runCode(text);
    expect(await readRecords(playground.preview)).toEqual(expectedRecords);
  }
});

polyfillTest("a form can be called, waits for a click, and reports a navigation", async ({ page, playground }) => {
  const { button, outcome, preview, tools } = playground;
  await playground.openExample("in-page/search-form.html");
  await expect(tools).toContainText("Schema derived by the playground");
  await expect(page.getByRole("heading", { name: "This browser does not turn forms into tools" })).toBeVisible();
  await expect(page.locator("#demo-form")).toBeHidden();
  await button("Call tool").click();
  await playground.expectResult(RED_PRODUCTS);

  await playground.runCode(
    '<form toolname="order" tooldescription="Orders." action="/order"><input name="sku"><button>Send</button></form>',
  );
  await expect(tools.locator(".tool > summary")).toHaveText("order form");
  await playground.json.fill('{ "size": 9 }');
  await button("Call tool").click();
  await expect(outcome.getByRole("link")).toHaveAttribute("href", /#unknown-parameter$/);
  await playground.json.fill('{ "sku": "SHOE-RED" }');
  await button("Call tool").click();
  await expect(preview.getByRole("textbox")).toHaveValue("SHOE-RED");
  await button("Cancel").click();
  await expect(playground.log).toContainText("toolcancel order");
  await button("Call tool").click();
  await expect(playground.log.getByText("toolactivated order")).toHaveCount(3);
  await expect(outcome).toContainText("press its submit button");
  await preview.getByRole("button", { name: "Send" }).click();
  await playground.expectResult(null);
  await expect(outcome).toContainText("The form was submitted without a response.");
});
