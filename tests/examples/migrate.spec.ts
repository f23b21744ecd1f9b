// Runs generated legacy scripts after migration, in each runtime, and compares them with what they did before it.
import { expect } from "@playwright/test";
import { migrateSources } from "../../src/core/migration/migrate-sources.ts";
import { createLegacyScript, LEGACY_COMBINATIONS } from "../support/legacy-scripts.ts";
import { ALL_RUNTIMES, describeInRuntimes, openMarkup } from "./runtimes.ts";

const SCRIPTS = LEGACY_COMBINATIONS.map((combination, index) => createLegacyScript(combination, `tool_${index}`));
const TOOL_NAMES = SCRIPTS.map((_, index) => `tool_${index}`).sort();
const toMarkup = (scripts) => scripts.map((script) => `<script>\n${script}\n</script>`).join("\n");
const migrate = (text) => migrateSources([{ name: "index.html", text }]).fixes.get("index.html").text;

/** The API of February 2026 on every entry point, which is what the scripts were written for. */
const LEGACY_HOST = `{
  const tools = new Map();
  const api = {
    registerTool(tool, options) {
      tools.set(tool.name, tool);
      options?.signal?.addEventListener("abort", () => tools.delete(tool.name));
    },
    unregisterTool: (name) => void tools.delete(name),
  };
  document.modelContext = navigator.modelContext = api;
  window.listAgentTools = () => [...tools.values()];
}`;

async function expectGeneratedBehavior(page, agent, canUnregister) {
  await agent.expectTools(TOOL_NAMES);
  for (const name of agent.hasApi ? TOOL_NAMES.slice(0, 12) : [])
    expect(await agent.call(name, { text: "a" })).toEqual({ name, text: "a" });
  await page.evaluate(() => dispatchEvent(new Event("cleanup")));
  if (canUnregister) await agent.expectTools([]);
}

const createTool = (name) =>
  `{ name: "${name}", description: "Returns its name.", execute: () => ({ name: "${name}" }) }`;
const CONTEXT_SCRIPTS = [
  `if (navigator.modelContext?.provideContext) navigator.modelContext.provideContext({ tools: [${createTool("a")}, ${createTool("b")}] });`,
  `function replaceTools() { navigator.modelContext.provideContext({ tools: [${createTool("b")}, ${createTool("c")}] }); }`,
  `function removeTool() { navigator.modelContext.unregisterTool("b"); }`,
  "function clearTools() { navigator.modelContext.clearContext(); }",
  `function useHandle() { navigator.modelContext.registerTool(${createTool("e")}).unregister(); }`,
  `function registerTwice() {
    const tool = ${createTool("d")};
    if (document.modelContext) document.modelContext.registerTool(tool);
    if (navigator.modelContext) navigator.modelContext.registerTool(tool);
  }`,
];

describeInRuntimes((runtime, it) => {
  const canUnregister = runtime !== "minimal host";

  it("migrated scripts register, run and unregister their tools", async ({ page, agent, store }) => {
    await openMarkup(page, store, migrate(toMarkup(SCRIPTS)));
    await expectGeneratedBehavior(page, agent, canUnregister);
    if (!canUnregister) return;

    await openMarkup(page, store, migrate(toMarkup(CONTEXT_SCRIPTS)));
    await agent.expectTools(["a", "b"]);
    const steps = { replaceTools: ["b", "c"], removeTool: ["c"], clearTools: [], useHandle: [], registerTwice: ["d"] };
    for (const [functionName, expected] of Object.entries(steps)) {
      await page.evaluate((functionName) => void window[functionName](), functionName);
      await agent.expectTools(expected);
    }
  });

  if (runtime === "no API")
    it("the scripts do the same before migration, on the API that they were written for", async ({
      page,
      agent,
      store,
    }) => {
      await openMarkup(page, store, toMarkup([LEGACY_HOST, ...SCRIPTS]));
      const expectTools = async (expected) =>
        expect(
          await page.evaluate(() =>
            listAgentTools()
              .map(({ name }) => name)
              .sort(),
          ),
        ).toEqual(expected);
      await expectGeneratedBehavior(page, { ...agent, hasApi: true, expectTools }, true);
    });

  if (runtime === "draft model")
    it("boolean hints become enum hints", async ({ page, store }) => {
      const annotations =
        "{ readOnlyHint: true, consequentialHint: true, untrustedContentHint: true, debugging: true }";
      const script = `document.modelContext.registerTool({ ...${createTool("a")}, annotations: ${annotations} });
        document.modelContext.registerTool({ ...${createTool("b")}, annotations: { readOnlyHint: true } });`;
      await openMarkup(page, store, migrate(toMarkup([script])));
      await expect
        .poll(() => page.evaluate(() => listAgentTools().map(({ annotations }) => annotations)))
        .toEqual([
          { effectHint: "consequential", outputTrustHint: "untrusted", audienceHint: "developer" },
          { effectHint: "none", outputTrustHint: "unknown", audienceHint: "unknown" },
        ]);
    });
}, ALL_RUNTIMES);
