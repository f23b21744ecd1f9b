import { globSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { lintSource } from "../../src/core/linter/lint-source.ts";
import { EXAMPLES_DIRECTORY } from "../support/examples.ts";

// Bypasses `readExample`, which would record the example as run although it is only linted.
const getReportedRuleIds = (file) =>
  lintSource(readFileSync(path.join(EXAMPLES_DIRECTORY, file), "utf8"), file).findings.map(({ rule }) => rule);

test("the in-page rules report only the intentionally incorrect example", () => {
  const files = globSync("{in-page,recipes}/**/*.{js,ts,tsx,html,vue,svelte}", { cwd: EXAMPLES_DIRECTORY });
  const failingFiles = files
    .map((file) => [path.basename(file), getReportedRuleIds(file)])
    .filter(([, rules]) => rules.length);
  expect(Object.fromEntries(failingFiles)).toEqual({
    "vague-tool.js": expect.arrayContaining(["parameter-undescribed"]),
  });
});
