// What `inspect` reports about pages that use `window.toolManager`, in Chromium and on our model of the draft.
import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { DRAFT_MODEL } from "../../support/hosts.ts";
import { createLoopbackBrowser, createRegistration, createTempDirectory, runInspect } from "../../support/inspect.ts";
import { serveRoutes } from "../../support/loopback.ts";

const chromium = createLoopbackBrowser();
const wrapper = createTempDirectory({
  "model.js": DRAFT_MODEL,
  browser: `#!/bin/sh\nexec '${process.execPath}' '${import.meta.dirname}/draft-browser.ts' '${chromium.env.CHROMIUM}' "$(dirname "$0")/model.js" "$@"\n`,
});
const draftBrowser = { env: { ...chromium.env, CHROMIUM: wrapper.getPath("browser") } };
afterAll(chromium[Symbol.dispose]);
afterAll(wrapper[Symbol.dispose]);

const toPage = (...scripts) => scripts.map((code) => `<script type="module">${code}</script>`).join("\n");
const readApiExample = (file) => readFileSync(`content/examples/api/${file}`, "utf8");
const readFailingExample = (id) => readFileSync(`content/rules/${id}/failing.js`, "utf8");

test("Chromium explains why a page that is correct by the draft has no tools", async () => {
  using site = await serveRoutes({ "/": toPage(readApiExample("draft/register-tool.js")) });
  const { findings, rules } = await runInspect([site.url], chromium);
  expect(rules).toEqual(["no-page-tools", "tool-manager-only"]);
  expect(findings[0].message).toContain("only on `window.toolManager`, which this browser does not have");
});

test("Chromium reports a descriptor that works there, but not on the page's other entry point", async () => {
  using site = await serveRoutes({ "/": toPage(readFailingExample("tool-hidden-from-agents")) });
  const { names, rules } = await runInspect([site.url], chromium);
  expect({ names, rules }).toEqual({ names: ["opening_hours"], rules: ["tool-hidden-from-agents"] });
});

test("a browser with only the draft's API lists the agent's tools, and its registrations are recorded", async () => {
  // Static analysis cannot evaluate these descriptors.
  const dynamicCode = `const register = (json, fields) => window.toolManager?.registerTool(Object.assign(JSON.parse(json), { execute() {} }, fields)).catch(() => {});
    const controller = new AbortController();
    register('{ "name": "ping" }', { signal: controller.signal });
    controller.abort();
    register('{ "name": "ping" }');
    register('{ "name": "flat", "description": "Says when the shop is open." }');
    register('{ "name": "rejected", "naturalLanguageProperties": { "description": "Says when the shop is open." } }');`;
  using site = await serveRoutes({
    "/": toPage(readApiExample("migration/every-api.js"), readApiExample("draft/register-tool.js"), dynamicCode),
  });
  const { names, rules, tools, notes } = await runInspect([site.url], draftBrowser);
  expect(names).toEqual(["count_words", "get_page_title"]);
  expect([...new Set(rules)]).toEqual(["tool-hidden-from-agents", "tool-schema-missing"]);
  expect(tools[0]).toMatchObject({ inputSchema: { required: ["text"] }, annotations: { readOnlyHint: true } });
  expect(tools[0].line).toBeGreaterThan(0);
  expect(notes.join()).not.toContain("migrate");
});

test("a browser with only the draft's API is not asked to update for a page that needs modelContext", async () => {
  using site = await serveRoutes({ "/": toPage(createRegistration("opening_hours")) });
  const { findings, notes, status } = await runInspect([site.url], draftBrowser);
  expect(findings).toMatchObject([{ message: expect.stringContaining("only on `document.modelContext`") }]);
  expect(notes[0]).toContain("webmcp-spec-browser migrate");
  expect(status).toBe(1);
});

test("the migration note is printed once in a run, and passes --strict", async () => {
  using project = createTempDirectory({ "a.js": createRegistration("get_a"), "b.js": createRegistration("get_b") });
  const { results, status } = await runInspect(["--strict", project.getPath("a.js"), project.getPath("b.js")]);
  expect(results.map(({ notes }) => notes)).toEqual([[expect.stringContaining("webmcp-spec-browser migrate")], []]);
  expect(status).toBe(0);
});
