// Lints page descriptions with the data that only a live browser provides.
import { expect, test } from "vitest";
import { runRules } from "../../../src/core/diagnostics/run-rules.ts";
import { lintPage } from "../../../src/core/linter/lint-page.ts";
import { FUNCTION } from "../../../src/core/page/description.ts";
import { MANIFEST_RULES } from "../../../src/core/rules/manifest/index.ts";
import { PAGE_RULES } from "../../../src/core/rules/page/index.ts";
import { traversePage } from "../../../src/core/rules/page/shared/traverse-page.ts";

const url = "https://shop.example/";
const createLocation = (line) => ({ source: url, line, column: 1, offset: 0, length: 0 });
const value = { name: "a", description: "Says when the shop is open.", execute: FUNCTION };
const createContext = (headers) => ({ url, isSecure: true, headers });
const getReportedRuleIds = (parts) =>
  lintPage({ tools: [], forms: [], uses: [], contexts: [], unanalyzed: [], ...parts }).findings.map(({ rule }) => rule);

test("a rejected registration is reported once, by the most specific rule", () => {
  const createRejectedTool = (name, message, fields) => ({
    location: createLocation(1),
    value: { ...value, ...fields },
    rejection: { name, message },
  });
  expect(
    getReportedRuleIds({ tools: [createRejectedTool("InvalidStateError", "Invalid tool name", { name: "a b" })] }),
  ).toEqual(["tool-name-invalid"]);
  expect(getReportedRuleIds({ tools: [createRejectedTool("InvalidStateError", "Duplicate tool name")] })).toEqual([
    "tool-name-duplicate",
  ]);
  expect(getReportedRuleIds({ tools: [createRejectedTool("AbortError", "signal is aborted without reason")] })).toEqual(
    [],
  );
  const deniedTools = [createRejectedTool("NotAllowedError", "Access is disallowed.")];
  expect(getReportedRuleIds({ tools: deniedTools })).toEqual(["registration-failed"]);
  expect(
    getReportedRuleIds({
      tools: deniedTools,
      contexts: [createContext({ "permissions-policy": "tools=(), tool-composition=()" })],
    }),
  ).toEqual(["tools-policy-off"]);
});

test("a name is not a duplicate in another frame, or after its tool is unregistered", () => {
  const createTools = (...scopes) =>
    scopes.map((scope, index) => ({ location: createLocation(index + 1), value, scope }));
  expect(getReportedRuleIds({ tools: createTools(["top"], ["frame"], undefined) })).toEqual([]);
  expect(getReportedRuleIds({ tools: createTools(["top"], ["top"]) })).toEqual(["tool-name-duplicate"]);
});

test.each([
  ["tools=*", false],
  ['tools=("https://shop.example")', false],
  ["devtools=(), camera=()", false],
  ['tools=("https://other.example")', true],
  ["tools=(self), tools=()", true],
])("Permissions-Policy: %s", (policy, isDisabled) => {
  expect(
    getReportedRuleIds({ contexts: [createContext({ "permissions-policy": policy })] }).includes("tools-policy-off"),
  ).toBe(isDisabled);
});

test("each id in supersededBy is the id of another rule", () => {
  const ruleIds = [...PAGE_RULES, ...MANIFEST_RULES].map(({ id }) => id);
  for (const { id, supersededBy = [] } of PAGE_RULES) {
    expect(
      ruleIds.filter((otherId) => otherId !== id),
      id,
    ).toEqual(expect.arrayContaining([...supersededBy]));
  }
});

test("a rule that does not run supersedes nothing", () => {
  const attributes = { name: "honeypot", type: "password" };
  const control = { location: createLocation(2), tag: "input", attributes, label: "", isVisuallyHidden: false };
  const form = {
    location: createLocation(1),
    tag: "form",
    attributes: { toolname: "a", tooldescription: value.description, toolautosubmit: "" },
    controls: [control],
  };
  const page = { tools: [], forms: [form], uses: [], contexts: [], unanalyzed: [] };
  const runRulesExcept = (...excludedIds) =>
    runRules(
      PAGE_RULES.filter(({ id }) => !excludedIds.includes(id)),
      (emit) => traversePage(page, emit),
    ).map(({ rule }) => rule.id);
  expect(runRulesExcept()).toEqual(["password-exposed"]);
  expect(runRulesExcept("password-exposed")).toEqual(["spam-trap-exposed"]);
  expect(runRulesExcept("password-exposed", "spam-trap-exposed")).toEqual(["control-undescribed"]);
});

test("an invalid name does not supersede a diagnostic on the description", () => {
  const tool = { location: createLocation(1), value: { ...value, name: "a b", description: "word ".repeat(101) } };
  expect(getReportedRuleIds({ tools: [tool] })).toEqual(["tool-name-invalid", "length-over-budget"]);
});
