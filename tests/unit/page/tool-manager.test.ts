// How the analyzer finds tools on the draft's `window.toolManager`, alone or as one of several entry points.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { lintSource, lintSources } from "../../../src/core/linter/lint-source.ts";
import { createToolSource, getRuleIds, getToolNames, listFileFindings, TOOL_SOURCE } from "./support.ts";

const METADATA = `{ description: "Says when the shop is open.", inputSchema: { type: "object" }, outputSchema: {} }`;
const DRAFT_TOOL = `{ name: "opening_hours", execute() {}, naturalLanguageProperties: ${METADATA} }`;
const PORTABLE_TOOL = `{ ...${DRAFT_TOOL}, ...${METADATA}, signal }`;
const HELPER = readFileSync("content/examples/recipes/app/register-tool.ts", "utf8");

const summarize = ({ findings, unanalyzed, notes, tools }) => ({
  problems: [...findings, ...unanalyzed, ...notes],
  names: tools.map(({ name }) => name),
});

test.each([
  `[document.modelContext, window.toolManager, navigator.modelContext].find((it) => typeof it?.registerTool === "function")`,
  "document.modelContext ?? window.toolManager ?? navigator.modelContext",
  "globalThis.document?.modelContext ?? globalThis.toolManager ?? globalThis.navigator?.modelContext",
  "(window as unknown as { toolManager?: Api }).toolManager || (document as any).modelContext",
  `"toolManager" in self ? self["toolManager"] : document.modelContext`,
])("portable code has one tool, and no finding or note: %s", (entryPoint) => {
  const code = `const { signal } = new AbortController();
    const api = ${entryPoint};
    signal.addEventListener("abort", () => api?.unregisterTool?.("opening_hours"));
    api?.registerTool(${PORTABLE_TOOL}, { signal });`;
  expect(summarize(lintSource(code))).toEqual({ problems: [], names: ["opening_hours"] });
});

test("a helper that builds naturalLanguageProperties is followed, in the same file or another", () => {
  const calls = `registerPageTool(${createToolSource("get_a", "annotations: { readOnlyHint: true, debugging: true }")});
    registerPageTool(${createToolSource("order_b", "annotations: { consequentialHint: true }")}, new AbortController().signal);`;
  const reports = lintSources([
    { name: "helper.ts", text: HELPER },
    { name: "app.ts", text: `import { registerPageTool } from "./helper";\n${calls}` },
  ]);
  const expected = { problems: [], names: ["get_a", "order_b"] };
  expect(reports.map(summarize)).toEqual([expected]);
  expect(summarize(lintSource(HELPER.replaceAll("export ", "") + calls))).toEqual(expected);
});

test.each([
  `if (window.toolManager) window.toolManager.registerTool(${DRAFT_TOOL});
   else document.modelContext?.registerTool(${TOOL_SOURCE});`,
  `const api = window.toolManager ?? document.modelContext;
   api?.registerTool("ToolSource" in window ? ${DRAFT_TOOL} : ${TOOL_SOURCE});`,
  `const api = window.toolManager ?? document.modelContext;
   if (window.toolManager) api.registerTool(${DRAFT_TOOL}); else api?.registerTool(${TOOL_SOURCE});`,
])("a branch for each API is one tool: %s", (code) => {
  expect(summarize(lintSource(code))).toEqual({ problems: [], names: ["opening_hours"] });
});

test.each([
  `window.toolManager?.registerTool(${DRAFT_TOOL});`,
  `if (typeof toolManager !== "undefined") toolManager.registerTool(${DRAFT_TOOL});`,
  `const { toolManager } = window; for (const tool of [${DRAFT_TOOL}]) toolManager?.registerTool(tool);`,
  `window.toolManager?.registerTool({ name: "opening_hours", execute() {} });`,
])("finds the tool of %s", (code) => {
  expect(getToolNames(code)).toEqual(["opening_hours"]);
  expect(getRuleIds(code)).toEqual(["tool-manager-only"]);
});

test("code with only modelContext has a note that names migrate, and no finding", () => {
  const { findings, notes } = lintSource(`document.modelContext?.registerTool(${TOOL_SOURCE});`);
  expect(findings).toEqual([]);
  expect(notes).toEqual([expect.stringContaining("webmcp-spec-browser migrate")]);
});

test.each([
  { "a.js": `const toolManager = new ToolManager(); toolManager.registerTool(${TOOL_SOURCE});` },
  { "a.js": `import { toolManager } from "agent"; toolManager.registerTool(${TOOL_SOURCE}); // webmcp later` },
  { "a.js": `window.toolManager = new Tools(); window.toolManager.registerTool(${TOOL_SOURCE});` },
  { "a.js": "window.toolManager = new Tools();", "b.js": `window.toolManager.registerTool(${TOOL_SOURCE});` },
  { "a.js": `window.toolManager.registerTool(${TOOL_SOURCE}); window.toolManager.setActiveTool("pen");` },
  { "a.js": `window.toolManager.registerTool("pen", new Pen()); window.toolManager.registerTool(new Eraser());` },
  { "a.js": `window.toolManager.registerTool(${createToolSource("pen", 'icon: "pen.svg"')});` },
])("an application's own toolManager has no finding: %j", (files) => {
  expect(listFileFindings(files)).toEqual([]);
});
