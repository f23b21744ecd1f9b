// Loads each page directly in Chromium and in the playground, and compares the tools and their results.
import { readdirSync, readFileSync } from "node:fs";
import { listPlaygroundExamples } from "../../src/features/playground/examples.ts";
import { getLaunchOptions } from "../support/browser.ts";
import { getPlaygroundControls, removeExpectedCspErrors, test } from "../support/playground.ts";
import { callPageTool, createArguments, listPageTools, serveAsPage } from "../support/playground-parity.ts";
import { expect } from "../support/site.ts";

const readPage = (name) => readFileSync(`tests/e2e/playground-pages/${name}`, "utf8");

/** The number of tools that Chromium lists after each page has loaded. */
const TOOL_COUNTS = {
  "correct-after-failing-script.html": 1,
  "correct-waits-for-dom.js": 1,
  "duplicate-names.html": 3,
  "form-errors.html": 1,
  "half-migrated.js": 0,
  "indexed-db.js": 1,
  "import-map.html": 1,
  "old-entry-point-guarded.js": 0,
  "old-unregister.js": 1,
  "page-environment.html": 2,
  "results.js": 14,
};
const PAGES = [
  ...Object.entries(listPlaygroundExamples()).map(([name, text]) => ({ name, text, count: 1 })),
  ...readdirSync("tests/e2e/playground-pages").map((name) => ({
    name,
    text: readPage(name),
    count: TOOL_COUNTS[name],
  })),
];

/** Calls a tool, and accepts the confirmation dialog of the `place_order` recipe. */
async function callAndConfirm(page, root, { name, inputSchema }) {
  const result = callPageTool(page, name, createArguments(inputSchema));
  if (name === "place_order") await root.getByRole("button", { name: "Place order" }).click();
  return result;
}

for (const { name, text, count } of PAGES) {
  test(`${name} has the same tools and results as in Chromium @root-only`, async ({
    browser,
    page,
    playground,
    pageErrors,
  }) => {
    using site = await serveAsPage(text);
    await using standalonePage = await browser.newPage();
    await standalonePage.goto(site.url);
    await expect.poll(() => listPageTools(standalonePage)).toHaveLength(count);
    const tools = await listPageTools(standalonePage);
    const [imperativeTools, declarativeTools] = [
      tools.filter(({ isForm }) => !isForm),
      tools.filter(({ isForm }) => isForm),
    ];

    await playground.open();
    // The added newline makes an example go through instrumentation, like user code.
    await playground.runCode(`${text}\n`);
    await expect(playground.status).not.toHaveText(/Starting|Edited/);
    await expect(playground.toolNames).toHaveText([...imperativeTools, ...declarativeTools].map(({ name }) => name));
    expect(await listPageTools(page)).toEqual(imperativeTools);
    for (const tool of imperativeTools) {
      expect(await callAndConfirm(page, playground.preview, tool), tool.name).toBe(
        await callAndConfirm(standalonePage, standalonePage, tool),
      );
    }
    for (const { name, inputSchema } of declarativeTools) {
      const card = playground.tools.locator(".tool", { has: page.getByText(name, { exact: true }) });
      if ((await card.getAttribute("open")) === null) await card.locator("summary").first().click();
      expect(JSON.parse(await card.locator("pre").innerText())).toEqual(inputSchema);
      await expect(card.getByRole("button", { name: "Call tool" })).toBeVisible();
    }
    removeExpectedCspErrors(pageErrors);
  });
}

test("under the polyfill, a result that differs from Chromium's is shown with Chromium's result @root-only", async ({
  browser,
  playwright,
  siteUrl,
}) => {
  using site = await serveAsPage(readPage("results.js"));
  await using standalonePage = await browser.newPage();
  await standalonePage.goto(site.url);
  await using polyfillBrowser = await playwright.chromium.launch(getLaunchOptions({ webmcp: false }));
  const page = await polyfillBrowser.newPage();
  const playground = getPlaygroundControls(page);
  await playground.open(`${siteUrl}playground/`);
  await playground.runCode(readPage("results.js"));
  await expect(playground.toolNames).toHaveCount(14);

  for (const card of await playground.tools.locator(".tool").all()) {
    const name = await card.locator("code").first().innerText();
    if ((await card.getAttribute("open")) === null) await card.locator("summary").click();
    await card.getByRole("button", { name: "Call tool" }).click();
    await card.locator(".outcome > :is(.code, .failure)").first().waitFor();
    const [polyfillResult, nativeResult] = [
      await callPageTool(page, name, {}),
      await callPageTool(standalonePage, name, {}),
    ];
    const displayedDifferences = await card.locator(".difference code").allTextContents();
    expect(displayedDifferences, name).toEqual(
      polyfillResult === nativeResult ? [] : [nativeResult.replace("rejects: ", "")],
    );
  }
});
