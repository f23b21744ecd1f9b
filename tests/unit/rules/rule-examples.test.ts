// The rule tester: every rule is tested by its two examples in content/rules.
import { globSync, readdirSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { fixManifestOrResponse } from "../../../src/core/linter/lint-response.ts";
import { fixSource } from "../../../src/core/linter/lint-source.ts";
import { ALL_RULES } from "../../../src/core/rules/index.ts";
import { isSourceExample, lintRuleExample, readRuleExample } from "../../../src/render/rule-examples.ts";

const RULE_IDS = ALL_RULES.map(({ id }) => id);

/** A live page needs a browser, so tests/examples/page-rules.spec.ts runs those examples. */
const listRunnableRules = (name) =>
  ALL_RULES.filter(({ id, topic }) => topic !== "Live pages" && readRuleExample(id, name).extension !== "txt");

test("each rule has a module, an explanation and two examples, all under its id", () => {
  const directories = readdirSync("content/rules", { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(directories.map(({ name }) => name).sort()).toEqual(RULE_IDS.toSorted());
  expect(globSync("src/core/rules/*/*.ts").map((file) => path.parse(file).name)).toEqual(
    expect.arrayContaining(RULE_IDS),
  );
  for (const id of RULE_IDS) {
    const files = readdirSync(`content/rules/${id}`).sort().join(" ");
    expect(files, id).toMatch(/^failing\.(json|http|js|html|txt) passing\.(json|http|js|html|txt) rule\.md$/);
  }
});

test("supersededBy names only rules that exist", () => {
  expect(RULE_IDS).toEqual(expect.arrayContaining(ALL_RULES.flatMap(({ supersededBy = [] }) => supersededBy)));
});

test.each(listRunnableRules("failing"))("the failing example of $id violates only that rule", ({ id, severity }) => {
  const example = readRuleExample(id, "failing");
  const findings = lintRuleExample(example);
  expect(findings).toMatchObject([{ rule: id, severity }]);

  // The fix resolves the finding exactly if the finding is marked as fixable.
  const text = new TextDecoder().decode(example.bytes);
  const fixedText = (isSourceExample(example) ? fixSource(text) : fixManifestOrResponse(text)).text;
  if (!findings[0].fixable) expect(fixedText).toBe(text);
  else expect(lintRuleExample({ ...example, bytes: new TextEncoder().encode(fixedText) })).toEqual([]);
});

test.each(listRunnableRules("passing"))("the passing example of $id has no finding", ({ id }) => {
  expect(lintRuleExample(readRuleExample(id, "passing"))).toEqual([]);
});
