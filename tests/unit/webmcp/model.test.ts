import { readFileSync } from "node:fs";
import { fromHtml } from "hast-util-from-html";
import { selectAll } from "hast-util-select";
import { expect, test } from "vitest";
import { CHANGES } from "../../../src/core/webmcp/changes.ts";
import { DRAFT_DATE } from "../../../src/core/webmcp/draft.ts";
import { findCounterparts, listFormerIds, listHistory } from "../../../src/core/webmcp/history.ts";
import { createApiModel } from "../../../src/core/webmcp/model.ts";
import { getDraftUrl, getQualifiedName } from "../../../src/core/webmcp/names.ts";
import { SHIPPED_MEMBERS } from "../../../src/core/webmcp/shipped.ts";
import { getSupport } from "../../../src/core/webmcp/support.ts";
import { linkApiNames } from "../../../src/render/api-links.ts";

const IDL = readFileSync("node_modules/@webref/idl/webmcp.idl", "utf8");
const model = createApiModel(IDL);
const getEntry = (api, id) => model.entries.find((entry) => entry.api === api && entry.id === id);

test.each([
  [
    "a new member",
    "interface ToolManager {",
    "$& undefined pause();",
    "ToolManager.pause is in the IDL, but has no explanation",
  ],
  ["a new enum value", '"modifies",', '$& "deletes",', "ToolEffect.deletes is in the IDL, but has no explanation"],
  [
    "a removed member",
    "readonly attribute any cause;",
    "",
    /ToolExecutionError\.cause is explained in .* but is not in the IDL/,
  ],
  [
    "a new parameter",
    "ToolManagerTool tool",
    "$&, object options",
    "The parameter options of ToolManager.registerTool is in the IDL",
  ],
])("the model rejects an IDL with %s, and names it", (_title, before, after, message) => {
  expect(() => createApiModel(IDL.replace(before, after))).toThrow(message);
});

test("types and defaults come from the IDL", () => {
  const { entries } = createApiModel(
    IDL.replace("sequence<USVString> exposedToOrigins = []", 'DOMString exposedToOrigins = "self"'),
  );
  expect(entries.find(({ id }) => id === "ToolManagerTool.exposedToOrigins")).toMatchObject({
    type: "DOMString",
    defaultValue: '"self"',
  });
  expect(getEntry("draft", "Tool.execute")).toMatchObject({
    type: "Promise<any>",
    parameters: [
      { name: "inputObject", type: "object", isRequired: false },
      { name: "options", type: "ToolExecuteOptions", defaultValue: "{}" },
    ],
  });
});

test("replaying the history gives exactly the members of the draft", () => {
  const members = new Set();
  for (const { added = [], removed = {} } of CHANGES.toReversed()) {
    for (const id of Object.keys(removed)) expect(members.delete(id), `${id} is removed before it is added`).toBe(true);
    for (const id of added) members.add(id);
  }
  expect(members).toEqual(new Set(model.entries.filter(({ api }) => api === "draft").map(({ id }) => id)));
  const dates = [DRAFT_DATE, ...CHANGES.map(({ date }) => date)];
  expect(dates).toEqual(dates.toSorted().toReversed());
});

test("every member that a browser has is on a page, at a URL of its own", () => {
  const ids = Object.entries(SHIPPED_MEMBERS).flatMap(([owner, members]) =>
    Object.keys(members).map((name) => `${owner}.${name}`),
  );
  // Firefox lists the descriptors themselves, which the page of its getTools() explains.
  expect(ids.filter((id) => !model.entries.some((entry) => entry.id === id))).toEqual(["RegisteredTool.execute"]);
  expect(new Set(model.entries.map(({ path }) => path)).size).toBe(model.entries.length);
});

test.each([
  ["document", "ModelContext.executeTool", ["tool.execute()"]],
  ["document", "ModelContextRegisterToolOptions.exposedTo", ["ToolManagerTool.exposedToOrigins"]],
  ["document", "ModelContext.ontoolcancel", []],
  ["draft", "ToolAnnotations.effectHint", ["ToolAnnotations.readOnlyHint", "ToolAnnotations.consequentialHint"]],
  ["draft", "ToolManagerTool.composedUnderAncestorOrigins", []],
  ["navigator", "ModelContext.unregisterTool", ["ModelContextRegisterToolOptions.signal", "ToolManagerTool.signal"]],
])("the counterparts of %s %s are %j", (api, id, expected) => {
  expect(findCounterparts(getEntry(api, id), model).map(getQualifiedName)).toEqual(expected);
});

test("a member's history follows its renames", () => {
  const entry = getEntry("draft", "ToolManagerTool.composedUnderAncestorOrigins");
  expect(listFormerIds(entry, model)).toContain("ToolManagerRegisterToolOptions.compositionUnderAncestors");
  expect(listHistory([entry], model).map(({ change }) => change.pullRequest)).toEqual([445, 439, 433]);
});

test.each([
  [
    "document",
    "ModelContext.waitForToolsUntil",
    { chrome: "160", chromium: "No", polyfill: "Yes", chatgpt: "Unknown" },
  ],
  ["document", "ToolAnnotations.untrustedContentHint", { chrome: "Unknown (156 has it)", firefox: "No" }],
  ["document", "RegisteredTool.window", { chrome: "Unknown (156 has it), removed in 160", polyfill: "No" }],
  ["navigator", "Navigator.modelContext", { chrome: "146, removed in 152", chromium: "No", firefox: "Yes" }],
  ["navigator", "ModelContext.provideContext", { chrome: "146, removed in 147", firefox: "No" }],
  ["draft", "ToolManager.registerTool", { chrome: "Unknown", chromium: "No", polyfill: "No" }],
])("the support of %s %s", (api, id, expected) => {
  const support = getSupport(getEntry(api, id), "156");
  expect({ ...support, chrome: support.chrome.replace(/\[(\d+)\]\(.*?\)/g, "$1") }).toMatchObject(expected);
});

test.each([
  ["ToolSource", "toolsource"],
  ["ToolSource.constructor", "dom-toolsource-toolsource"],
  ["ToolManagerTool", "dictdef-toolmanagertool"],
  ["ToolEffect", "enumdef-tooleffect"],
  ["ToolEffect.none", "dom-tooleffect-none"],
  ["ToolExecuteCallback", "callbackdef-toolexecutecallback"],
  ["Window.toolManager", "dom-window-toolmanager"],
  ["PermissionsPolicy.tool-composition", "permissiondef-tool-composition"],
])("%s is at #%s in the draft", (id, fragment) => {
  expect(new URL(getDraftUrl(getEntry("draft", id))).hash).toBe(`#${fragment}`);
});

test.each([
  ["<code>registerTool()</code>, <code>registerTool()</code>", ["modelcontext/registertool/"]],
  ['<div class="standing draft"><code>registerTool()</code></div>', ["toolmanager/registertool/"]],
  [
    "<code>effectHint</code> <code>new ToolSource(window)</code>",
    ["toolannotations/#effecthint", "toolsource/toolsource/"],
  ],
  ["<code>toolchange</code> <code>tools=()</code>", ["modelcontext/toolchange/", "tools-policy/"]],
  ["<code>name</code> <code>inputSchema</code> <code>tools</code> <code>constructor</code>", []],
  ['<code><a href="/base/reference/api/tool/">Tool</a></code>', ["tool/"]],
  ["<pre><code>toolname</code></pre><h2><code>toolname</code></h2> <code>ToolSource</code>", []],
])("API names in %s link to %j", (html, expected) => {
  const tree = fromHtml(html, { fragment: true });
  linkApiNames(tree, "/base/reference/api/toolsource/", (path) => `/base${path}`);
  expect(selectAll("a", tree).map(({ properties }) => properties.href)).toEqual(
    expected.map((path) => `/base/reference/api/${path}`),
  );
});
