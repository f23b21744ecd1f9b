import { readFileSync } from "node:fs";
import { allProbes } from "../../src/features/probes/table.ts";
import { getLaunchOptions } from "../support/browser.ts";
import { withEngine } from "../support/engines.ts";
import { expect, expectAccessible, test } from "../support/site.ts";
import { isNewerThanTested } from "../support/tested-chromium.ts";

const PAGE = "reference/browser-support/";
const MODEL_CONTEXT_PROBE_COUNT = allProbes.filter(({ draft, server }) => !draft && !server).length;
const DRAFT_PROBE_COUNT = allProbes.filter(({ draft }) => draft).length;
const RUN_TIMEOUT = { timeout: 60_000 };

const getRunButton = (page) => page.getByRole("button", { name: "Test this browser" });
const getSiteToolNames = async (page) => (await page.webmcp.tools()).map(({ name }) => name).sort();

test("the probes load on click, leave the page unchanged, and produce a report to copy", async ({
  browser,
  page,
  context,
  pageErrors,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const probeRequests = [];
  page.on("request", (request) => request.url().includes("run-probes") && probeRequests.push(request.url()));
  await page.goto(PAGE, { waitUntil: "networkidle" });
  await expect.poll(() => getSiteToolNames(page)).toHaveLength(3);
  expect(probeRequests).toEqual([]);

  await getRunButton(page).scrollIntoViewIfNeeded();
  const before = { tools: await getSiteToolNames(page), scroll: await page.evaluate(() => scrollY) };
  await getRunButton(page).dblclick();
  await expect(page.locator("#probe-status")).toContainText(
    `This browser has document.modelContext. It does not have window.toolManager or navigator.modelContext. Ran ${MODEL_CONTEXT_PROBE_COUNT} probes.`,
    RUN_TIMEOUT,
  );
  await expect(getRunButton(page)).toBeFocused();
  await expect(page.locator("iframe")).toHaveCount(0);
  expect({ tools: await getSiteToolNames(page), scroll: await page.evaluate(() => scrollY) }).toEqual(before);

  await page.locator("summary", { hasText: "Matches only Chromium" }).click();
  await expect(page.locator("#probe-report li", { hasText: "Declarative API" }).first()).toContainText(
    "Former draft: No",
  );
  await page.getByRole("button", { name: "Copy the report" }).click();
  const readClipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(readClipboard).toContain(await page.evaluate(() => navigator.userAgent));
  if (!isNewerThanTested(browser)) expect(await readClipboard()).toMatch(/Matches neither .*: 0\n/);
  await expectAccessible(page);
  // Chromium reports the rejection that one probe passes to respondWith().
  expect(pageErrors.splice(0).filter((message) => message !== "probe error")).toEqual([]);
});

test("the button reports a network error", async ({ page }) => {
  await page.goto(PAGE);
  await page.route("**/run-probes*", (route) => route.abort());
  await getRunButton(page).click();
  await expect(page.locator("#probe-status")).toContainText("Probes could not load.");
});

test("without the API, the button links to instructions, even if an element has an entry point's name", async ({
  playwright,
  siteUrl,
}) => {
  await using browser = await playwright.chromium.launch(getLaunchOptions({ webmcp: false }));
  const page = await browser.newPage();
  await page.goto(siteUrl + PAGE);
  await page.evaluate(() =>
    document.body.insertAdjacentHTML("beforeend", '<p id="toolManager"></p><form name="modelContext"></form>'),
  );
  await getRunButton(page).click();
  await page.locator("#probe-status").getByRole("link", { name: "enable it" }).click();
  await expect(page.locator(":target")).toHaveId("for-yourself");
});

for (const hasModelContext of [false, true]) {
  test(`window.toolManager is probed ${hasModelContext ? "beside" : "without"} document.modelContext @root-only`, async ({
    playwright,
    siteUrl,
  }) => {
    await using browser = await playwright.chromium.launch(getLaunchOptions({ webmcp: hasModelContext }));
    const page = await browser.newPage();
    await page.goto(siteUrl + PAGE);
    // No tested browser has the API. This stub rejects every tool, so it matches the draft only where that rejects too.
    await page.evaluate(() => {
      window.toolManager = { registerTool: () => Promise.reject(new TypeError("Rejected by the stub")) };
    });
    await getRunButton(page).click();
    const summary = hasModelContext
      ? `and document.modelContext. It does not have navigator.modelContext. Ran ${DRAFT_PROBE_COUNT + MODEL_CONTEXT_PROBE_COUNT} probes.`
      : `It does not have document.modelContext or navigator.modelContext. Ran ${DRAFT_PROBE_COUNT} probes.`;
    await expect(page.getByRole("status").filter({ hasText: "This browser has window.toolManager" })).toContainText(
      summary,
      RUN_TIMEOUT,
    );
    const getCategory = (label) => page.locator("#probe-report details", { hasText: label });
    await expect(getCategory("Matches the current draft")).toContainText("No outputSchema");
    await expect(getCategory("Differs from the current draft")).toContainText(
      "A name of 128 charactersThis browser: Fails with TypeError: Rejected by the stubCurrent draft: Registers",
    );
    await expect(getCategory("Matches only Chromium")).toHaveCount(hasModelContext ? 1 : 0);
  });
}

test("a polyfill in only the top window is probed, and no probe tool stays registered @root-only", async ({
  playwright,
  siteUrl,
}) => {
  await using browser = await playwright.chromium.launch(getLaunchOptions({ webmcp: false }));
  const page = await browser.newPage();
  await page.goto(siteUrl + PAGE);
  await page.evaluate(readFileSync("node_modules/@w3c/webmcp-polyfill/dist/polyfill.js", "utf8"));
  await getRunButton(page).click();
  const formerDraftOnly = page.locator("details", { hasText: "Matches only the former draft" });
  await expect(formerDraftOnly).toContainText("Returns nothing", RUN_TIMEOUT);
  const getToolNames = () => document.modelContext.getTools().then((tools) => tools.map(({ name }) => name));
  expect(await page.evaluate(getToolNames)).not.toContain("probe");
});

test("Firefox's prototype is probed, and only the site's tools stay registered @root-only", ({ siteUrl }) =>
  withEngine("Firefox", { webmcp: true, baseURL: siteUrl }, async (tab) => {
    const getToolNames = () => tab.evaluate(() => navigator.modelContext.getTools().map(({ name }) => name));
    await tab.goto(PAGE);
    await expect.poll(getToolNames).toHaveLength(3);
    await tab.click("#run-probes");
    await expect
      .poll(() => tab.text("#probe-report pre"), RUN_TIMEOUT)
      .toMatch(/`navigator.modelContext`\n {2}- This browser: Yes/);
    expect(await tab.text("#probe-status")).toContain("This browser has navigator.modelContext. It does not have");
    expect((await getToolNames()).sort()).toEqual(["read_page", "search_reference", "validate_manifest"]);
  }));
