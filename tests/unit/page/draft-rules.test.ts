// The rules for `window.toolManager`, beyond the examples in content/rules.
import { expect, test } from "vitest";
import { lintPage } from "../../../src/core/linter/lint-page.ts";
import { lintSource } from "../../../src/core/linter/lint-source.ts";
import { DRAFT_HINT_VALUES, DRAFT_MEMBERS, HINT_COUNTERPARTS } from "../../../src/core/webmcp/draft-members.ts";
import { getMemberNames } from "../../../src/core/webmcp/selectors.ts";
import { API_MODEL } from "../../../src/render/api-model.ts";
import { getRuleIds, TOOL_SOURCE } from "./support.ts";

const createMetadata = (extraFields = "") =>
  `{ description: "Says when the shop is open.", inputSchema: { type: "object" }, outputSchema: {}, ${extraFields} }`;
const createDraftTool = (metadataFields = "", toolFields = "") =>
  `{ name: "opening_hours", execute() {}, naturalLanguageProperties: ${createMetadata(metadataFields)}, ${toolFields} }`;
const createSchemaField = (parameter) =>
  `inputSchema: ${JSON.stringify({ type: "object", properties: { day: { description: "A day", ...parameter } } })}`;
const lintDraftCall = (args) =>
  getRuleIds(`window.toolManager?.registerTool(${args});`).filter((id) => id !== "tool-manager-only");

test("the names that the rules use are those of the draft's IDL", () => {
  const { draft } = API_MODEL.declarations;
  const listMembers = (owner) => draft.filter((it) => it.owner === owner && it.id !== owner);
  const listNames = (owner) => listMembers(owner).map(({ name }) => name);
  for (const [owner, names] of Object.entries(DRAFT_MEMBERS)) expect(names.toSorted()).toEqual(listNames(owner).sort());
  expect(Object.keys(DRAFT_HINT_VALUES).sort()).toEqual(listNames("ToolAnnotations").sort());
  for (const { name, type } of listMembers("ToolAnnotations"))
    expect(DRAFT_HINT_VALUES[name].toSorted()).toEqual(listNames(type).sort());
  expect(HINT_COUNTERPARTS.map((it) => it.booleanHint).sort()).toEqual(getMemberNames("ToolAnnotations").sort());
  for (const { enumHint, enumValue } of HINT_COUNTERPARTS) expect(DRAFT_HINT_VALUES[enumHint]).toContain(enumValue);
});

test.each([
  ["tool-hidden-from-agents", TOOL_SOURCE],
  ["tool-hidden-from-agents", `{ name: "a", execute() {}, naturalLanguageProps: ${createMetadata()} }`],
  ["tool-schema-missing", createDraftTool("inputSchema: undefined")],
  ["tool-field-missing", createDraftTool("description: undefined")],
  ["tool-field-missing", createDraftTool("", "execute: undefined")],
  ["tool-field-type", createDraftTool("", "naturalLanguageProperties: null")],
  ["tool-field-type", createDraftTool('outputSchema: "string"')],
  ["tool-field-ignored", createDraftTool('annotations: { effect: "none" }')],
  ["tool-field-ignored", createDraftTool("", 'exposedTo: ["https://a.example"]')],
  ["second-argument-ignored", `${createDraftTool()}, { exposedTo: ["https://a.example"] }`],
  ["hint-ignored", createDraftTool("", "annotations: { debugging: true }")],
  ["hint-value-invalid", createDraftTool("annotations: { outputTrustHint: false }")],
  ["hint-misleading", createDraftTool('annotations: { effectHint: "none" }', 'name: "delete_account"')],
  ["registration-failed", createDraftTool("", 'exposedToOrigins: ["*"]')],
  ["tool-name-invalid", createDraftTool("", 'name: "two words"')],
  ["tool-description-thin", createDraftTool('description: "Hours"')],
  ["schema-invalid", createDraftTool(createSchemaField({ type: "text" }))],
  ["schema-invalid", createDraftTool('outputSchema: { type: "list" }')],
])("reports only %s for %s", (id, args) => expect(lintDraftCall(args)).toEqual([id]));

test.each([
  '{ name: "ping", execute() {} }',
  createDraftTool("", 'composedUnderAncestorOrigins: ["*"]'),
  createDraftTool("annotations: getHints()", "annotations: { readOnlyHint: true }"),
  createDraftTool("annotations: { effectHint: getEffect() }"),
  '{ name: "a", execute() {}, naturalLanguageProperties: { ...getMetadata() } }',
  `${createDraftTool("", "...getFields()")}, { signal: getSignal() }`,
])("reports nothing for %s", (args) => expect(lintDraftCall(args)).toEqual([]));

test.each([
  [750, (text) => `description: "${text}"`],
  [128, (text) => `title: "${text}"`],
  [500, (text) => createSchemaField({ description: text })],
  [128, (text) => createSchemaField({ const: text })],
  [128, (text) => `outputSchema: { properties: { "${text}": {} } }`],
  [
    1000,
    (text) => createSchemaField({ enum: text.match(/.{1,100}/gu).map((it, index) => it.replace(/./u, index % 10)) }),
  ],
])("the draft's limit of %i code points is exact", (maxLength, createField) => {
  const lintLength = (length) =>
    lintDraftCall(createDraftTool(createField("é😀 ".repeat(length).match(/./gu).slice(0, length).join(""))));
  expect(lintLength(maxLength)).toEqual([]);
  expect(lintLength(maxLength + 1)).toEqual(["length-over-budget"]);
});

test("a mistake that both shapes share is reported once", () => {
  const { findings } =
    lintSource(`const metadata = ${createMetadata(`description: "${"Long text. ".repeat(80)}", ${createSchemaField({ type: "text" })}`)};
    (document.modelContext ?? window.toolManager)?.registerTool({ name: "a b", execute() {}, ...metadata, naturalLanguageProperties: metadata });`);
  expect(findings.map(({ rule, count }) => `${rule} ${count}`).sort()).toEqual([
    "length-over-budget 1",
    "schema-invalid 1",
    "tool-name-invalid 1",
  ]);
});

test.each([
  [["two-entry-points"], "for (const api of [document.modelContext, window.toolManager]) api?.registerTool(tool);"],
  [
    ["two-entry-points"],
    "const add = (api) => api?.registerTool(tool); add(window.toolManager); add(document.modelContext);",
  ],
  [[], "(isPreview() ? window.toolManager : document.modelContext)?.registerTool(tool);"],
  [[], "if (isPreview()) window.toolManager?.registerTool(tool); else document.modelContext?.registerTool(tool);"],
  [[], "for (const api of [document.modelContext, window.toolManager]) if (api) { api.registerTool(tool); break; }"],
  [[], "try { window.toolManager.registerTool(tool); } catch { document.modelContext?.registerTool(tool); }"],
  [
    ["removed-method", "tool-manager-only"],
    'window.toolManager?.registerTool(tool); window.toolManager?.unregisterTool("a");',
  ],
  [["tool-manager-only"], 'window.toolManager?.registerTool(tool); window.toolManager?.unregisterTool?.("a");'],
  [["tool-manager-only", "unguarded-call"], "window.toolManager.registerTool(tool);"],
])("reports %j for %s", (expected, code) => {
  expect(getRuleIds(`const tool = ${createDraftTool("", `...${createMetadata()}`)};\n${code}`)).toEqual(expected);
});

test.each([
  ["tools=(self)", true],
  ["camera=(), tool-composition=()", true],
  ["tools=(self), tool-composition=(self)", false],
  ["tools=*", false],
  ["devtools=()", false],
])("the policy %s is incomplete: %s", (policy, isIncomplete) => {
  const contexts = [{ url: "https://shop.example/", isSecure: true, headers: { "permissions-policy": policy } }];
  const { findings } = lintPage({ tools: [], forms: [], uses: [], unanalyzed: [], contexts });
  expect(findings.map(({ rule }) => rule)).toEqual(isIncomplete ? ["tools-policy-incomplete"] : []);
});
