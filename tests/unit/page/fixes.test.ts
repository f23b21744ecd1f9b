import { expect, test } from "vitest";
import { fixSources } from "../../../src/core/linter/fix-sources.ts";
import { fixSource, lintSource } from "../../../src/core/linter/lint-source.ts";
import { FIXABLE_GUARDS, REGISTER, UNFIXABLE_GUARDS, WRAPPERS } from "./fix-cases.ts";
import { createFormSource, createToolSource, TOOL_SOURCE } from "./support.ts";

const CURRENT_REGISTER = `document.modelContext.registerTool(${TOOL_SOURCE});`;
const wrapInGuard = (code) => `if ("modelContext" in navigator) { ${code} } start();`;

function expectNoFix(text, name) {
  const { valid, findings } = lintSource(text, name);
  expect(fixSource(text, name).text).toBe(text);
  expect(findings.filter(({ fixable }) => fixable)).toEqual([]);
  expect(valid, text).toBe(false);
}

test.each(FIXABLE_GUARDS)("the guard %s is reported and fixed in every wrapper", (condition) => {
  for (const wrap of Object.values(WRAPPERS)) {
    for (const text of [wrap(condition, REGISTER), wrap(condition, CURRENT_REGISTER)]) {
      expect(lintSource(text).findings, text).toMatchObject([{ rule: "old-entry-point", fixable: true }]);
      expect(lintSource(fixSource(text).text).findings, text).toEqual([]);
    }
  }
});

test.each(UNFIXABLE_GUARDS)("the guard %s is reported and blocks the fix", (condition) => {
  for (const wrap of Object.values(WRAPPERS)) {
    expectNoFix(wrap(condition, REGISTER));
    expectNoFix(wrap(condition, CURRENT_REGISTER));
  }
});

test.each([
  ["provideContext has a comment", wrapInGuard("navigator.modelContext.provideContext({ /* comment */ tools });")],
  ["provideContext takes a variable", wrapInGuard("navigator.modelContext.provideContext(context);")],
  ["clearContext is called", wrapInGuard(`navigator.modelContext.clearContext(); ${REGISTER}`)],
  [
    "a cleanup calls unregisterTool",
    wrapInGuard(`${REGISTER} onpagehide = () => navigator.modelContext.unregisterTool("a");`),
  ],
  ["the registration is in another file", wrapInGuard("init();")],
  ["the guard also loads a module", wrapInGuard(`${REGISTER} import("./more.js");`)],
  ["the guard also calls a setup function of another file", wrapInGuard(`${REGISTER} addCartTools();`)],
  ["the API is passed to another file", wrapInGuard(`${REGISTER} extend(navigator.modelContext);`)],
  ["a library makes the test", `if (_.hasIn(navigator, "modelContext")) ${REGISTER}`],
  [
    "the else branch registers a tool that would be lost",
    `if (navigator.modelContext) ${REGISTER} else document.modelContext?.registerTool(${createToolSource("other")});`,
  ],
  [
    "a guard is in an unquoted attribute",
    `<script>function run() { ${REGISTER} }</script><a onclick=navigator.modelContext&&run()>`,
  ],
  [
    "a guard is in a javascript: URL",
    `<script>function run() { ${REGISTER} }</script><a href="javascript:navigator.modelContext&&run()">`,
  ],
  [
    "a guard is in generated HTML",
    `function run() { ${REGISTER} } a.innerHTML = '<a onclick="navigator.modelContext && run()">';`,
  ],
  [
    "a guard is in a Vue directive",
    `<script setup>function run() { ${REGISTER} }</script><template><a @click="navigator.modelContext && run()" /></template>`,
  ],
  [
    "a guard is in a Svelte block",
    `<script>function run() { ${REGISTER} }</script>{#if navigator.modelContext}<a on:click={run}></a>{/if}`,
  ],
  [
    "a script reads the misspelled attribute",
    `${createFormSource().replace("toolname", "tool-name")}<script>$("[tool-name]").show()</script>`,
  ],
  [
    "the form would take the name of a script's tool",
    `${createFormSource().replace("toolname", "tool-name")}<script>document.modelContext?.registerTool(${createToolSource("find_books")})</script>`,
  ],
])("nothing is fixed when %s", (_, text) => expectNoFix(text));

test("a blocked script fix does not block a form fix", () => {
  const script = `<script>${wrapInGuard("navigator.modelContext.provideContext(context);")}</script>`;
  expect(fixSource(createFormSource().replace("toolname", "tool-name") + script).text).toBe(
    createFormSource() + script,
  );
});

test.each([
  [
    "in Node, which has navigator but no document",
    `export const run = () => { if (typeof navigator !== "undefined" && "modelContext" in navigator) ${REGISTER} };`,
  ],
  ["where a parameter is named document", `const run = (document) => { if (navigator.modelContext) ${REGISTER} };`],
])("fixed code does not throw %s", (_, text) => {
  const fixed = fixSource(text, "a.js").text;
  expect(lintSource(fixed, "a.js").findings).toEqual([]);
  expect(() => new Function("navigator", `${fixed.replace("export ", "")} run();`)({})).not.toThrow();
});

test("fixes in files that import each other apply together or not at all", () => {
  const listFixedFiles = (call) =>
    fixSources([
      { name: "guard.js", text: 'export const isSupported = () => "modelContext" in navigator;' },
      { name: "app.js", text: `import { isSupported } from "./guard.js"; if (isSupported()) { ${call} }` },
    ]).fixes.keys();
  expect([...listFixedFiles(REGISTER)]).toEqual(["guard.js", "app.js"]);
  expect([...listFixedFiles("navigator.modelContext.provideContext(context);")]).toEqual([]);
});
