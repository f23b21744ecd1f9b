// Causes of missing tools on public pages, each with a correct counterpart.
import { expect, test } from "vitest";
import { createFormSource, createToolSource, getRuleIds, getToolNames, TOOL_SOURCE } from "./support.ts";

const toScriptTag = (code) => `<script>${code}</script>`;
const createSubmitScript = (body, target = "document.forms[0]") =>
  toScriptTag(`${target}.addEventListener("submit", async (event) => { ${body} })`);
const createReactSource = (attributes, code = "") =>
  `import { useState } from "react";\nexport function Find() { ${code}; return ${createFormSource("", attributes)} }`;
const SHIM = "navigator.modelContext = { all: [], registerTool(tool) { this.all.push(tool); } };";
const NO_RESPONSE_RULE_IDS = ["form-never-answers"];

test.each([
  ["a.html", createFormSource() + createSubmitScript("event.preventDefault(); show();"), NO_RESPONSE_RULE_IDS],
  [
    "a.html",
    createFormSource() + createSubmitScript("event.preventDefault(); const a = await find(); event.respondWith(a);"),
    NO_RESPONSE_RULE_IDS,
  ],
  [
    "a.html",
    createFormSource() +
      createSubmitScript("event.preventDefault(); event.respondWith(find().then(async (a) => await a));"),
    [],
  ],
  ["a.html", createFormSource() + createSubmitScript("if (!isValid()) event.preventDefault();"), []],
  ["a.html", createFormSource() + createSubmitScript("event.preventDefault(); event.target.submit();"), []],
  [
    "a.html",
    `${createFormSource()}<form id="news"></form>${createSubmitScript("event.preventDefault();", "news")}`,
    [],
  ],
  ["a.html", `${createFormSource()}<script src="a.js"></script>${createSubmitScript("event.preventDefault();")}`, []],
  [
    "a.tsx",
    createReactSource("onSubmit={send}", "const send = (event) => { event.preventDefault(); }"),
    NO_RESPONSE_RULE_IDS,
  ],
  ["a.tsx", createReactSource("onReset={stop}", "const stop = (event) => { event.preventDefault(); }"), []],
  [
    "a.vue",
    `<template>${createFormSource("", '@submit.prevent="send"')}</template>${toScriptTag("function send() {}")}`,
    NO_RESPONSE_RULE_IDS,
  ],
  ["a.vue", `<template>${createFormSource("", '@submit.prevent="send"')}</template>`, []],
  ["a.html", createFormSource() + createSubmitScript("event.preventDefault(); answer(event);"), []],
  ["a.tsx", createReactSource("toolautosubmit"), ["form-attribute-ignored"]],
  ["a.tsx", createReactSource('toolautosubmit=""'), []],
  ["a.tsx", createReactSource("toolautosubmit").replace('"react"', '"preact/hooks"'), []],
  ["a.html", createFormSource().replaceAll(" tool", " data-tool"), ["form-attribute-misspelt"]],
  ["a.html", '<form data-toolname="brush"><button>Go</button></form>', []],
  [
    "a.html",
    createFormSource('<input name="q">') + toScriptTag('field.setAttribute("toolparamdescription", "Words")'),
    [],
  ],
  ["a.js", `(navigator.modelContext ?? window.ai?.modelContext)?.registerTool(${TOOL_SOURCE})`, ["old-entry-point"]],
  ["a.js", `document.modelContext?.registerTools?.([${TOOL_SOURCE}])`, ["removed-method"]],
  [
    "a.js",
    `const api = document.modelContext; if (api?.registerTool) api.registerTool(${TOOL_SOURCE}); else api?.addTool(${TOOL_SOURCE})`,
    [],
  ],
  ["a.js", `navigator.modelContext = { tools: [${TOOL_SOURCE}] }`, ["stand-in"]],
  ["a.js", `${SHIM} (navigator.modelContext || document.modelContext).registerTool(${TOOL_SOURCE})`, ["stand-in"]],
  ["a.js", `${SHIM} (document.modelContext || navigator.modelContext).registerTool(${TOOL_SOURCE})`, []],
  [
    "a.js",
    `if (!document.modelContext) ${SHIM} (navigator.modelContext || document.modelContext).registerTool(${TOOL_SOURCE})`,
    [],
  ],
  [
    "a.js",
    `const stop = document.modelContext?.registerTool(${TOOL_SOURCE}); onpagehide = () => stop?.();`,
    ["removed-method"],
  ],
])("%s: %s", (name, text, expectedRuleIds) => expect(getRuleIds(text, name)).toEqual(expectedRuleIds));

test("tools passed to Angular's provideExperimentalWebMcpTools are analyzed", () => {
  const text = `import { provideExperimentalWebMcpTools } from "@angular/core";
    export const providers = [provideExperimentalWebMcpTools([${TOOL_SOURCE}, ${createToolSource("find books")}])];`;
  expect(getToolNames(text, "a.ts")).toContain("opening_hours");
  expect(getRuleIds(text, "a.ts")).toEqual(["tool-name-invalid"]);
});
