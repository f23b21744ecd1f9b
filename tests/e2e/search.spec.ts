import { expect, expectAccessible, test } from "../support/site.ts";

const getHits = (page) => page.locator("dialog[open] a");
const getStatus = (page) => page.getByRole("dialog").getByRole("status");

async function runSearch(page, query) {
  await page.keyboard.press("/");
  await page.getByRole("dialog").getByRole("textbox").fill(query);
  await expect(getStatus(page)).toHaveText(/^\d+ result|^Nothing found/);
}

test("the button, / and Ctrl-K open the dialog, and Escape restores focus", async ({ page }) => {
  await page.goto("manifest/");
  const button = page.locator("header button[aria-haspopup=dialog]");
  await button.focus();
  for (const key of ["Enter", "/", "Control+k", "Meta+k"]) {
    await page.keyboard.press(key);
    await expect(page.getByRole("dialog").getByRole("textbox")).toBeFocused();
    await expect(page.getByRole("dialog").getByRole("textbox")).toHaveValue("");
    await page.keyboard.press("Escape");
    await expect(button).toBeFocused();
  }
});

test("a hit is chosen by keyboard, and shows its target after reload and Back", async ({ page }) => {
  await page.goto("manifest/");
  await runSearch(page, "rate limit");
  await expect(getHits(page).first().locator("mark").first()).toHaveText("Rate");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowUp");
  await expect(getHits(page).first()).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(page.locator("#\\35-rate-limit")).toBeInViewport();
  await page.reload();
  await expect(page.locator("#\\35-rate-limit")).toBeInViewport();
  await page.goto("reference/");
  await page.goBack();
  await expect(page.locator("#\\35-rate-limit")).toBeInViewport();
});

test("text typed while search loads is preserved, and full-text hits are appended without moving earlier hits", async ({
  page,
}) => {
  const [index, engine] = [Promise.withResolvers(), Promise.withResolvers()];
  await page.route("**/search.json", (route) => index.promise.then(() => route.continue()));
  await page.route("**/pagefind/**", (route) => engine.promise.then(() => route.continue()));
  await page.goto("manifest/");
  await page.keyboard.type("/header");
  index.resolve();
  await expect(getStatus(page)).toHaveText(/^Searching…|so far/);
  const getHitPositions = () => getHits(page).evaluateAll((links) => links.map((link) => [link.href, link.offsetTop]));
  const quickHits = await getHitPositions();
  expect(quickHits.length).toBeGreaterThan(0);
  engine.resolve();
  await expect(getStatus(page)).toHaveText(/^\d+ results$/);
  const allHits = await getHitPositions();
  expect(allHits.length).toBeGreaterThan(quickHits.length);
  expect(allHits.slice(0, quickHits.length)).toEqual(quickHits);
});

test("Enter while search loads opens the first hit once it is available", async ({ page }) => {
  const index = Promise.withResolvers();
  await page.route("**/search.json", (route) => index.promise.then(() => route.continue()));
  await page.goto("manifest/");
  await page.keyboard.type("/rate limit\n");
  index.resolve();
  await expect(page).toHaveURL(/security\/#5-rate-limit$/);
});

test("a pasted error with its stack finds its entry", async ({ page }) => {
  await page.goto("manifest/");
  const stack = "\n    at commitHookEffectListUnmount (http://localhost:5173/react-dom.js:23100:11)".repeat(40);
  await runSearch(page, `Uncaught TypeError: document.modelContext.unregisterTool is not a function${stack}`);
  await expect(getHits(page).first()).toHaveAttribute("href", /errors\/#unregister-tool$/);
  await expect(getHits(page).first().locator("p")).toContainText("removed");
});

test("a rule's excerpt is its explanation, without the page's labels", async ({ page }) => {
  await page.goto("manifest/");
  await runSearch(page, "version-not-semver");
  await expect(getHits(page).first().locator("p")).toContainText("version");
  await expect(page.getByRole("dialog")).not.toContainText(/Rests on|All rules/);
});

test("offline, search reports a connection error rather than no results", async ({ page, context }) => {
  await page.goto("manifest/");
  await runSearch(page, "cors");
  await context.setOffline(true);
  await page.getByRole("dialog").getByRole("textbox").fill("qqqzzz");
  await expect(getStatus(page)).toContainText("check your connection");
  await context.setOffline(false);
  await page.getByRole("dialog").getByRole("textbox").fill("zzzqqq");
  await expect(getStatus(page)).toContainText("Nothing found");
});

for (const [files, message] of [
  ["**/search.json", "Search is slow to load"],
  ["**/pagefind/**", "so far. Full-text search is slow to load"],
]) {
  test(`search reports a slow load when ${files} stalls`, async ({ page }) => {
    await page.route(files, () => {});
    await page.goto("manifest/");
    await page.keyboard.type("/cors");
    await expect(getStatus(page)).toContainText(message);
  });
}

test("queries and excerpts are not parsed as HTML", async ({ page }) => {
  await page.goto("manifest/");
  await runSearch(page, "<img src=x> qqqzzz");
  await expect(page.locator("dialog img")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await runSearch(page, "qqqzzz");
  await expect(getStatus(page)).toContainText('Nothing found for "qqqzzz"');
});

test("search reports a load failure, and recovers", async ({ page }) => {
  await page.route("**/search.json", (route) => route.abort(), { times: 1 });
  await page.route("**/pagefind/**", (route) => route.abort());
  await page.goto("manifest/");
  await page.keyboard.press("/");
  await expect(getStatus(page)).toContainText("Search could not load");
  await page.keyboard.press("Escape");
  await runSearch(page, "cors");
  await expect(getStatus(page)).toContainText("Full-text search could not load");
  await expect(getHits(page).first()).toContainText("CORS");
});

test("the open dialog is accessible @root-only", async ({ page }) => {
  await page.goto("manifest/");
  await runSearch(page, "tool");
  await expectAccessible(page);
});
