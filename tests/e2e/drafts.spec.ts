import { readFileSync } from "node:fs";
import { getLaunchOptions } from "../support/browser.ts";
import { downloadFromButton, getButton, getRegion, getTextbox, importText } from "../support/builder.ts";
import { fillStorage, getDraftControls } from "../support/drafts.ts";
import { expect, expectAccessible, test } from "../support/site.ts";

test.use({ launchOptions: getLaunchOptions({ webmcp: false, backForwardCache: true }) });

const VERSION_1_FIXTURE = JSON.parse(readFileSync("tests/fixtures/version-1-drafts.json", "utf8"));

const getSiteNameInput = (page) => getTextbox(getRegion(page, "Site"), "Name");
const getEditor = (page) => page.locator(".cm-content");

async function openTab(context, path) {
  const page = await context.newPage();
  await page.goto(path);
  return page;
}

async function navigateToUtility(page, utility) {
  await page.locator(`a[href$="/${utility}/"]`).last().click();
  await page.waitForURL(`**/${utility}/`);
}

test("Blank and typing in one tab preserve another tab's draft, even after that tab closes", async ({ context }) => {
  const first = await openTab(context, "builder/");
  await getSiteNameInput(first).fill("Tab A");
  const second = await openTab(context, "builder/");
  await getButton(second, "Blank").click();
  await second.keyboard.type("Tab B");
  await first.close();
  await second.reload();
  await expect(getSiteNameInput(second)).toHaveValue("Tab B");
  await getDraftControls(second).open("Tab A");
  await expect(getSiteNameInput(second)).toHaveValue("Tab A");
});

test("two tabs that edit one draft each keep their own version", async ({ context }) => {
  const first = await openTab(context, "builder/");
  await getSiteNameInput(first).fill("First");
  const second = await openTab(context, "builder/");
  await expect(getSiteNameInput(second)).toHaveValue("First");
  await getSiteNameInput(second).fill("Second");
  await expect(getDraftControls(first).status).toContainText("Another tab");
  await Promise.all(
    [first, second].map((page) =>
      getSiteNameInput(page)
        .press("End")
        .then(() => page.keyboard.type(" tab")),
    ),
  );
  await Promise.all([first.reload(), second.reload()]);
  await expect(getSiteNameInput(first)).toHaveValue("First tab");
  await expect(getSiteNameInput(second)).toHaveValue("Second tab");
  await getDraftControls(first).expectTitles(["First tab", "Second tab"]);
});

test("a page from the back/forward cache continues from the latest revision", async ({ page }) => {
  await page.goto("builder/");
  await getSiteNameInput(page).fill("Old");
  await page.evaluate(() => Object.assign(window, { isFirstPage: true }));
  await navigateToUtility(page, "validator");
  await navigateToUtility(page, "builder");
  await getTextbox(page, "Author (optional)").fill("Newer work");
  await page.goBack({ waitUntil: "commit" });
  await page.goBack({ waitUntil: "commit" });
  await expect.poll(() => page.evaluate(() => window.isFirstPage)).toBe(true);
  await expect.poll(() => page.evaluate(() => document.getElementById("site/author").value)).toBe("Newer work");
  await page.evaluate(() => document.getElementById("site/name").select());
  await page.keyboard.type("x");
  await page.reload();
  await expect(getSiteNameInput(page)).toHaveValue("x");
  await expect(getTextbox(page, "Author (optional)")).toHaveValue("Newer work");
});

test("samples and imports overwrite no draft, and a reload restores the open one", async ({ page }) => {
  await page.goto("builder/");
  await getSiteNameInput(page).fill("Typed");
  await getButton(page, "Blank").dblclick();
  await expect(getDraftControls(page).toggle).toHaveText("Drafts (1)");
  await page.reload();
  await expect(getSiteNameInput(page)).toHaveValue("");
  await importText(page, '{ "name": "Pasted", "tools": [] }');
  await expect(getSiteNameInput(page)).toHaveValue("Pasted");
  await getButton(page, "Full Test Store").click();
  await getDraftControls(page).expectTitles(["Typed", "Pasted"]);
});

test("a double click deletes one draft, and that can be undone", async ({ page }) => {
  await page.goto("builder/");
  for (const name of ["One", "Two", "Three"]) {
    await getButton(page, "Blank").click();
    await page.keyboard.type(name);
  }
  const drafts = getDraftControls(page);
  await drafts.toggle.click();
  await getButton(page, "Delete Three").dblclick();
  await expect(getSiteNameInput(page)).toHaveValue("Two");
  await expectAccessible(page);
  await getButton(page, "Delete One").click();
  await getButton(page, "Undo deleting Three").click();
  await page.reload();
  await drafts.expectTitles(["Two", "Three"]);
});

test("full storage shows an alert and preserves saved drafts, and deleting a draft frees space", async ({
  page,
  context,
}) => {
  await page.goto("builder/");
  await getSiteNameInput(page).fill("Spare");
  await getButton(page, "Blank").click();
  await page.keyboard.type("Saved");
  await fillStorage(page, "localStorage");
  await page.keyboard.type(" and more");
  const drafts = getDraftControls(page);
  await expect(drafts.alert).toContainText("Not saved");
  await getDraftControls(await openTab(context, "builder/")).expectTitles(["Spare", "Saved"]);

  await getButton(page, "Full Test Store").click();
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  await dialog.dismiss();
  await drafts.toggle.click();
  await expect(drafts.getRow("Saved and more")).toContainText("Not saved");
  await getButton(page, "Delete Spare").click();
  await expect(drafts.alert).toBeEmpty();
  await getDraftControls(await openTab(context, "builder/")).expectTitles(["Saved and more"]);
});

test("the validator's text persists across navigation, samples and Undo, but only in its tab", async ({
  page,
  context,
}) => {
  await page.goto("validator/");
  await getEditor(page).fill('{ "name": "Mine" }');
  await page.goto("rules/no-tools/");
  await page.getByRole("link", { name: "Open in validator" }).first().click();
  await expect(page.getByRole("link", { name: "no-tools" })).toBeVisible();
  await getButton(page, "Sample: Near dialect").click();
  await getButton(page, "Sample: Server card").click();
  await expect(page.locator("#result-summary")).toHaveText("A different format");
  await getEditor(page).press("x");
  await page.reload();
  await getDraftControls(page).open("Mine");
  await getEditor(page).press("ControlOrMeta+z");
  await expect(getEditor(page)).toHaveText('{ "name": "Mine" }');
  await expect(getDraftControls(page).toggle).toHaveText("Drafts (2)");
  await expect(getDraftControls(page).status).toContainText("in this tab");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await expect(getDraftControls(await openTab(context, "validator/")).toggle).toHaveText("Drafts (0)");
});

test("the last keystroke in a long text is saved on unload", async ({ page }) => {
  await page.goto("validator/");
  const buffer = Buffer.from(JSON.stringify(Array(40_000).fill("text"), null, 1));
  await page.locator("#file").setInputFiles({ name: "long.json", mimeType: "application/json", buffer });
  await expect(getEditor(page)).toContainText('"text"');
  await getEditor(page).press("!");
  await page.reload();
  await expect(getEditor(page)).toContainText("![");
});

test("a manifest goes from builder to validator and back in one click each, as new drafts", async ({ page }) => {
  await page.goto("builder/");
  await getSiteNameInput(page).fill("Built");
  await getButton(page, "Open in validator").click();
  await expect(page.locator("#result-summary")).toHaveText("Valid");
  const { text } = await downloadFromButton(page, "Download");
  await getEditor(page).fill(text.replace("Built", "Checked"));
  await getButton(page, "Open in builder").dblclick();
  await expect(getSiteNameInput(page)).toHaveValue("Checked");
  await getDraftControls(page).expectTitles(["Built", "Checked"]);
});

test("version 1 drafts open completely in all three utilities", async ({ page }) => {
  await page.goto("rules/");
  await page.evaluate(({ session, local }) => {
    Object.assign(sessionStorage, session);
    Object.assign(localStorage, local);
  }, VERSION_1_FIXTURE);
  await page.goto("validator/");
  expect((await downloadFromButton(page, "Download")).text).toContain('"Café \\u00e9 😀", // half done\n');
  await page.goto("builder/");
  expect((await downloadFromButton(page, "Save mcp.json")).text).toBe(VERSION_1_FIXTURE.manifests.session);
  await page.getByRole("radio", { name: "API key" }).check();
  await expect(getTextbox(page, "Header name")).toHaveValue("My-Key");
  await getDraftControls(page).open("Tab B");
  expect((await downloadFromButton(page, "Save mcp.json")).text).toBe(VERSION_1_FIXTURE.manifests.local);
  await page.goto("playground/");
  await expect(getEditor(page)).toHaveText('console.log("first");');
  await getDraftControls(page).open("Draft 2");
  await getEditor(page).press("ControlOrMeta+z");
  await expect(getEditor(page)).toHaveText('<script>console.log("second");</script>');
});

test("version 2 builder drafts open completely, and an edit replaces the stored revision", async ({ page }) => {
  const { session, local, manifests } = JSON.parse(readFileSync("tests/fixtures/version-2-drafts.json", "utf8"));
  await page.goto("rules/");
  await page.evaluate((entries) => void Object.assign(localStorage, entries), local);
  await page.evaluate((entries) => void Object.assign(sessionStorage, entries), session);
  await page.goto("builder/");
  expect((await downloadFromButton(page, "Save mcp.json")).text).toBe(manifests.sample);
  await getDraftControls(page).open("Typed");
  await expect(getEditor(page)).toHaveText('{"name":"half typed",');
  await getDraftControls(page).open("Imported");
  expect((await downloadFromButton(page, "Save mcp.json")).text).toBe(manifests.Imported);
  await page.getByRole("radio", { name: "API key" }).check();
  await page.reload();
  await expect(getTextbox(page, "Header name")).toHaveValue("My-Key");
  await getDraftControls(page).expectTitles(["Imported", "Typed", "Handed over"]);
});
