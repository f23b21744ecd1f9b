import { globSync, readFileSync } from "node:fs";
import { DRAFT_MODEL } from "../support/hosts.ts";
import { createToolCode, test } from "../support/playground.ts";
import { expect, expectAccessible } from "../support/site.ts";

const LOG_ENTRY_POINTS = `console.log(["modelContext" in document, "toolManager" in window, "modelContext" in navigator, "respondWith" in SubmitEvent.prototype].join());`;
const createDraftToolCode = (
  execute,
) => `await window.toolManager?.registerTool({ name: "draft_only", execute: ${execute},
  naturalLanguageProperties: { description: "A demo.", inputSchema: { type: "object" }, outputSchema: {}, annotations: { effectHint: "none" } } });`;

test("the default example works under each API, and the link keeps the choice", async ({ page, playground }) => {
  const modelRequests = [];
  page.on("request", (request) => /\/draft-[\w-]+\.js/.test(request.url()) && modelRequests.push(request.url()));
  await playground.open();
  for (const api of ["minimal", "chrome", "draft"]) {
    expect(modelRequests).toEqual([]);
    await playground.api.selectOption(api);
    await playground.button("Call tool").click();
    await playground.expectResult({ items: { Shoes: 1 }, total: 89 });
    await expect(playground.status).toHaveText("Running.");
  }
  expect(modelRequests).toHaveLength(1);
  await expect(page).toHaveURL(/\?api=draft$/);
  await playground.open("playground/?api=draft&example=cart.html");
  await expect(playground.api).toHaveValue("draft");
  await expect(page.locator(".implementation:visible")).toContainText("our model of the draft, not a browser");
  await playground.open("playground/?api=constructor");
  await expect(playground.api).toHaveValue("chrome");
  await expect(page.getByText("There is no API named constructor.")).toBeVisible();
});

test("a tool that an API hides is named, with the cause @root-only", async ({ page, playground }) => {
  const { api, tools, toolNames, status } = playground;
  const messages = tools.locator(".missing-tools");
  await playground.open();
  await playground.runCode(createToolCode(""));
  await expect(toolNames).toHaveText(["demo"]);
  await api.selectOption("draft");
  await expect(messages).toContainText("An agent does not see demo. The code reads only document.modelContext.");
  await expect(status).toContainText("the page has only window.toolManager");
  await expect(toolNames).toHaveCount(0);

  await playground.runCode(`<form toolname="search" tooldescription="Searches."></form><script type="module">
    ${createToolCode("").replace("document.modelContext", "window.toolManager")}
    ${createDraftToolCode("() => ({})")}</script>`);
  await expect(tools.locator(".tool > summary")).toHaveText("draft_only effectHint: none");
  await expect(messages).toContainText("An agent does not see demo. The descriptor is flat");
  await expect(messages).toContainText("An agent does not see search. Forms are not tools under the current draft.");
  await expectAccessible(page);
  await api.selectOption("chrome");
  await expect(toolNames).toHaveText(["search"]);
  await expect(messages).toContainText("The code reads only window.toolManager.");
  await api.selectOption("minimal");
  await expect(messages).toContainText("Forms are not tools under the minimal host.");
});

test("the minimal host has one frozen method, and passes no signal @root-only", async ({ playground }) => {
  await playground.open("playground/?api=minimal");
  await playground.runCode(`const context = document.modelContext;
    ${createToolCode("execute: (...values) => [values.length, Object.keys(context), Object.isFrozen(context)]", "{ signal: AbortSignal.abort() }")}`);
  await expect(playground.toolNames).toHaveText(["demo"]);
  await playground.button("Call tool").click();
  await playground.expectResult([1, ["registerTool"], true]);
});

for (const hasToolManager of [false, true]) {
  // No released browser has `toolManager`. The unadapted model substitutes for one: it rejects calls in a sandbox.
  test(`the draft's examples run on ${hasToolManager ? "an existing toolManager" : "the model"}, and each API is alone @root-only`, async ({
    page,
    playground,
  }) => {
    const logEntries = playground.log.locator(".entry-log span");
    if (hasToolManager) await page.addInitScript(DRAFT_MODEL);
    await playground.open("playground/?api=draft");
    await expect(page.locator(".implementation:visible")).toContainText(
      hasToolManager ? "browser's own" : "not a browser",
    );
    for (const file of globSync("content/examples/api/draft/*.js")) {
      const code = readFileSync(file, "utf8");
      const expectedEntries = Array.from(code.matchAll(/\/\/ Logs: (.*)/g), ([, text]) => text);
      // It fetches a file that the demo store does not have.
      if (file.endsWith("wait-for-tools.js") || (hasToolManager && expectedEntries.length === 0)) continue;
      await playground.runCode(code);
      await expect(playground.status, file).toHaveText(/Running|No tools/);
      await expect(logEntries, file).toHaveText(expectedEntries);
      await expect(playground.log.locator(".entry-error"), file).toHaveCount(0);
    }

    await playground.runCode(LOG_ENTRY_POINTS + createDraftToolCode('() => { throw new RangeError("Too far"); }'));
    await expect(playground.toolNames).toHaveText(["draft_only"]);
    await playground.button("Call tool").click();
    await expect(playground.outcome).toContainText("ToolExecutionError: Too far");
    await expect(logEntries).toHaveText(["false,true,false,false"]);
    await playground.api.selectOption("chrome");
    await expect(logEntries).toHaveText(["true,false,false,true"]);
    await playground.api.selectOption("minimal");
    await expect(logEntries).toHaveText(["true,false,false,false"]);
  });
}
