// Runs generated pages before and after "Apply safe fixes". All run in one document, each with its own tool name.
import { chromium, expect, test } from "@playwright/test";
import { fixSource, lintSource } from "../../src/core/linter/lint-source.ts";
import { getLaunchOptions } from "../support/browser.ts";
import { openSource } from "../support/native-page.ts";
import { generatePages } from "../unit/page/fix-cases.ts";

let changedPages = [];

test.beforeAll(async () => {
  changedPages = (await generatePages(400))
    .map((before) => ({ before, after: fixSource(before).text }))
    .filter(({ before, after }) => before !== after);
  expect(changedPages.length).toBeGreaterThan(60);
});

/** The shape of Firefox's prototype: only on `navigator`, synchronous, and without `provideContext`. */
function installFirefoxShim() {
  const tools = new Map();
  const modelContext = {
    registerTool(tool) {
      if (tools.has(tool.name) || !tool.execute) throw new TypeError(`Invalid or duplicate tool ${tool.name}`);
      tools.set(tool.name, tool);
    },
    unregisterTool: (name) => void tools.delete(name),
    getTools: () => [...tools.values()],
    invokeTool: async (name, input) => tools.get(name)?.execute(input),
  };
  Object.defineProperty(Navigator.prototype, "modelContext", { get: () => modelContext, enumerable: true });
}

async function runPages(page, texts) {
  return page.evaluate(async (texts) => {
    const outcomes = [];
    let outcome = { errorCount: 0, hasStarted: false, hasTool: false };
    window.start = () => (outcome.hasStarted = true);
    window.onerror = window.onunhandledrejection = () => void outcome.errorCount++;
    for (const text of texts) {
      const name = `tool_${crypto.randomUUID()}`;
      outcome = { errorCount: 0, hasStarted: false, hasTool: false };
      document.body.replaceChildren(
        document.createRange().createContextualFragment(text.replaceAll("opening_hours", name)),
      );
      document.querySelector("button")?.click();
      const tools = await (document.modelContext ?? navigator.modelContext)?.getTools();
      outcome.hasTool = Boolean(tools?.some((tool) => tool.name === name));
      // An unhandled rejection is reported in a later task.
      await new Promise((resolve) => setTimeout(resolve));
      outcomes.push(outcome);
    }
    return outcomes;
  }, texts);
}

async function runBeforeAndAfter(page) {
  const before = await runPages(
    page,
    changedPages.map(({ before }) => before),
  );
  const after = await runPages(
    page,
    changedPages.map(({ after }) => after),
  );
  return changedPages.map(({ after: text }, index) => ({ text, before: before[index], after: after[index] }));
}

const isWorse = ({ before, after }) =>
  after.errorCount > before.errorCount ||
  (before.hasStarted && !after.hasStarted) ||
  (before.hasTool && !after.hasTool);

test("with WebMCP, every fixed page is valid, registers its tool and runs to the end", async ({ page }) => {
  await openSource(page, "<body>");
  const outcomes = await runPages(
    page,
    changedPages.map(({ after }) => after),
  );
  for (const [index, { after }] of changedPages.entries()) {
    expect(outcomes[index], after).toEqual({ errorCount: 0, hasStarted: true, hasTool: true });
    expect(lintSource(after).valid, after).toBe(true);
  }
});

test("without document.modelContext, no fixed page is worse than its original", async () => {
  await using browser = await chromium.launch(getLaunchOptions({ webmcp: false }));
  const page = await browser.newPage();
  await openSource(page, "<body>");
  const withoutApi = await runBeforeAndAfter(page);
  expect(withoutApi.filter(isWorse)).toEqual([]);
  expect(withoutApi.filter(({ after }) => after.hasTool)).toEqual([]);

  await page.evaluate(installFirefoxShim);
  const withFirefoxApi = await runBeforeAndAfter(page);
  expect(withFirefoxApi.filter(isWorse)).toEqual([]);
  expect(withFirefoxApi.filter(({ before }) => before.hasTool).length).toBeGreaterThan(20);
});
