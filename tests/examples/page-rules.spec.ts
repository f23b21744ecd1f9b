// Runs both examples of each in-page rule in the browser. The failing one must show the behavior that the rule describes.
import { chromium, expect, test } from "@playwright/test";
import { lintPage } from "../../src/core/linter/lint-page.ts";
import { PAGE_RULES } from "../../src/core/rules/page/index.ts";
import { readRuleExample } from "../../src/render/rule-examples.ts";
import { getLaunchOptions } from "../support/browser.ts";
import { DRAFT_MODEL } from "../support/hosts.ts";
import { listBrowserToolNames, listBrowserTools, openSource } from "../support/native-page.ts";

const countTools = async (page) => (await listBrowserTools(page)).length;
const getParameters = async (page) => (await listBrowserTools(page))[0].inputSchema?.properties ?? {};
const getParameterNames = async (page) => Object.keys(await getParameters(page));
const getParameterDescription = async (page) => (await getParameters(page)).q.description;

/** Calls the page's only tool, and returns the state of the call before any user interaction. */
async function callTool(page) {
  await listBrowserTools(page);
  return page.evaluate(async () => {
    const [tool] = await document.modelContext.getTools();
    return new Promise((resolve) => {
      addEventListener("submit", (event) => {
        event.preventDefault();
        event.respondWith(Promise.resolve("done"));
        resolve("submitted");
      });
      document.modelContext.addEventListener("toolactivated", () => {
        if (document.querySelector(":tool-submit-active")) resolve("waits for a click");
      });
      document.modelContext.executeTool(tool, {}).then(resolve, () => resolve("failed"));
    });
  });
}

async function getToolResult(page) {
  await listBrowserTools(page);
  return page.evaluate(async () => {
    const [tool] = await document.modelContext.getTools();
    return document.modelContext.executeTool(tool, {}).catch((error) => error.name);
  });
}

async function listToolsAfterSignOut(page) {
  await listBrowserTools(page);
  await page.evaluate(() => dispatchEvent(new Event("signout")));
  return listBrowserToolNames(page);
}

async function getTitleAfterCall(page) {
  await callTool(page);
  return page.title();
}

/** Returns the annotations of the tools that an agent sees on the model, whose list is updated in a later task. */
const listModelAnnotations = (page) =>
  page.evaluate(async () => {
    const source = new ToolSource(window);
    await toolManager.registerTool({ name: "sentinel", execute() {} });
    return source.tools.filter(({ inputSchema }) => inputSchema).map(({ annotations }) => annotations);
  });
const countModelTools = async (page) => (await listModelAnnotations(page)).length;

async function countModelToolsAfterSignOut(page) {
  await page.evaluate(() => dispatchEvent(new Event("signout")));
  return countModelTools(page);
}

const canDelegateTools = (page) =>
  page.evaluate(() => {
    const frame = Object.assign(document.createElement("iframe"), { src: "https://widget.example", allow: "tools" });
    return frame.featurePolicy.allowsFeature("tools");
  });

const NO_MODEL_TOOL = [countModelTools, 0, 1];
const DRAFT_ONLY_SCRIPT = `delete Document.prototype.modelContext;${DRAFT_MODEL}`;

/** The rules whose examples run on our model of the draft, alone or beside Chromium's API. */
const INIT_SCRIPT_BY_RULE = {
  "tool-hidden-from-agents": DRAFT_ONLY_SCRIPT,
  "tool-schema-missing": DRAFT_ONLY_SCRIPT,
  "second-argument-ignored": DRAFT_ONLY_SCRIPT,
  "hint-ignored": DRAFT_ONLY_SCRIPT,
  "hint-value-invalid": DRAFT_ONLY_SCRIPT,
  "two-entry-points": DRAFT_MODEL,
};

const NO_TOOL = [countTools, 0, 1];

/** By rule: a function that observes the page, then its expected result for the failing and the passing example. */
const OBSERVATIONS_BY_RULE = {
  "old-entry-point": NO_TOOL,
  "removed-method": NO_TOOL,
  "stand-in": NO_TOOL,
  "tool-field-missing": NO_TOOL,
  "tool-field-type": NO_TOOL,
  "registration-failed": NO_TOOL,
  "script-syntax": NO_TOOL,
  "unguarded-call": [(_, errors) => errors, [expect.stringContaining("reading 'registerTool'")], []],
  "tool-never-withdrawn": [listToolsAfterSignOut, ["opening_hours"], []],
  "removed-event": [getTitleAfterCall, "", "An agent used opening_hours"],
  "tool-field-ignored": [getParameterNames, [], ["day"]],
  "hint-misleading": [async (page) => (await listBrowserTools(page))[0].annotations.readOnlyHint, true, false],
  "tool-manager-only": NO_TOOL,
  "tool-hidden-from-agents": NO_MODEL_TOOL,
  "tool-schema-missing": NO_MODEL_TOOL,
  "second-argument-ignored": [countModelToolsAfterSignOut, 1, 0],
  "hint-ignored": [async (page) => (await listModelAnnotations(page))[0].effectHint, "unknown", "none"],
  "hint-value-invalid": NO_MODEL_TOOL,
  "flat-fields-missing": NO_TOOL,
  "two-entry-points": [async (page) => (await countTools(page)) + (await countModelTools(page)), 2, 1],
  "form-attribute-misspelt": NO_TOOL,
  "form-attribute-missing": NO_TOOL,
  "form-cannot-submit": [callTool, "failed", "waits for a click"],
  "form-never-answers": [getToolResult, "UnknownError", '{"books":[]}'],
  "form-attribute-ignored": [getParameterDescription, undefined, "Words to look for"],
  "autosubmit-false": [callTool, "submitted", "waits for a click"],
  "autosubmit-consequential": [callTool, "submitted", "waits for a click"],
  "control-unnamed": [getParameterNames, [], ["q"]],
  "control-undescribed": [getParameterDescription, undefined, "Words"],
  "password-exposed": [getParameterNames, ["q", "password"], ["q"]],
  "spam-trap-exposed": [getParameterNames, ["note", "website"], ["note"]],
  "insecure-page": NO_TOOL,
  "tools-policy-off": NO_TOOL,
  "tools-policy-incomplete": [canDelegateTools, true, false],
  "agent-cluster-off": NO_TOOL,
  "no-page-tools": NO_TOOL,
  "too-many-tools": [countTools, 41, 1],
};

function readExamplePage(id, name) {
  if (id === "insecure-page") return { ...readExamplePage("no-page-tools", "passing"), secure: name === "passing" };
  const { extension, bytes } = readRuleExample(id, name);
  const text = new TextDecoder().decode(bytes);
  if (extension !== "http") return { text };
  const [head, body] = text.split(/\r?\n\r?\n(.*)/s);
  const fields = head
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(": "));
  return { text: body, headers: Object.fromEntries(fields.map(([field, value]) => [field.toLowerCase(), value])) };
}

for (const { id, topic } of PAGE_RULES) {
  for (const [index, name] of ["failing", "passing"].entries()) {
    test(`${id}: the ${name} example`, async ({ page: webMcpPage }) => {
      const [observePage, ...expected] = OBSERVATIONS_BY_RULE[id];
      await using browserWithoutApi =
        id === "unguarded-call" ? await chromium.launch(getLaunchOptions({ webmcp: false })) : undefined;
      const page = (await browserWithoutApi?.newPage()) ?? webMcpPage;
      if (id in INIT_SCRIPT_BY_RULE) await page.addInitScript(INIT_SCRIPT_BY_RULE[id]);
      const { text, headers = {}, secure } = readExamplePage(id, name);
      const errors = await openSource(page, text, { headers, secure });
      expect(await observePage(page, errors)).toEqual(expected[index]);
      if (name === "passing") expect(errors).toEqual([]);
      if (topic !== "Live pages") return;

      const context = {
        url: page.url(),
        headers,
        isSecure: await page.evaluate("isSecureContext"),
        toolCount: await countTools(page),
      };
      const rules = lintPage({ tools: [], forms: [], uses: [], unanalyzed: [], contexts: [context] }).findings.map(
        ({ rule }) => rule,
      );
      if (name === "failing") expect(rules[0]).toBe(id);
      else expect(rules).toEqual([]);
    });
  }
}
