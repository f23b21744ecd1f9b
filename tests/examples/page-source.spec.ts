// Runs the static analyzer's test scripts, and their fixed versions, in the browser.
import { chromium, expect, test } from "@playwright/test";
import { fixSource, lintSource } from "../../src/core/linter/lint-source.ts";
import { readRuleExample } from "../../src/render/rule-examples.ts";
import { getLaunchOptions } from "../support/browser.ts";
import { listBrowserToolNames, openSource } from "../support/native-page.ts";
import { INVALID_SCRIPTS, VALID_SCRIPTS } from "../unit/page/scripts.ts";

/** Loads the texts one after another in the same page, which is much faster than a new page for each. */
async function runSources(page, texts) {
  const outcomes = {};
  for (const [title, text] of texts) {
    const errors = await openSource(page, text);
    outcomes[title] = { names: await listBrowserToolNames(page), errors: [...errors] };
  }
  return outcomes;
}

const mapTitlesToOutcome = (texts, outcome) => Object.fromEntries(texts.map(([title]) => [title, outcome]));
const correctSources = Object.entries(VALID_SCRIPTS);
const brokenSources = Object.entries(INVALID_SCRIPTS).map(([title, [text]]) => [title, text]);
const examples = ["old-entry-point", "removed-method", "form-attribute-misspelt", "form-attribute-ignored"].map(
  (id) => [id, new TextDecoder().decode(readRuleExample(id, "failing").bytes)],
);
const fixedSources = [...brokenSources, ...examples]
  .filter(([, text]) => lintSource(text).findings.every(({ fixable }) => fixable))
  .map(([title, text]) => [title, fixSource(text).text]);

test("scripts with no finding register their tool", async ({ page }) => {
  expect(await runSources(page, correctSources)).toEqual(
    mapTitlesToOutcome(correctSources, { names: ["opening_hours"], errors: [] }),
  );
});

test("scripts with an error do not register their tool", async ({ page }) => {
  expect(await runSources(page, brokenSources)).toMatchObject(
    mapTitlesToOutcome(brokenSources, { names: expect.not.arrayContaining(["opening_hours"]) }),
  );
});

test("fixed texts get no finding, and register every tool that they name", async ({ page }) => {
  expect(fixedSources.length).toBeGreaterThan(15);
  const outcomes = await runSources(page, fixedSources);
  for (const [title, text] of fixedSources) {
    const { findings, tools } = lintSource(text);
    const names = tools.map(({ name }) => name).sort();
    expect(names, title).not.toEqual([]);
    expect({ findings, ...outcomes[title] }, title).toEqual({ findings: [], names, errors: [] });
  }
});

test("correct and fixed texts throw nothing without the API", async () => {
  await using browser = await chromium.launch(getLaunchOptions({ webmcp: false }));
  const texts = [...correctSources, ...fixedSources.map(([title, text]) => [`fixed: ${title}`, text])];
  expect(await runSources(await browser.newPage(), texts)).toMatchObject(mapTitlesToOutcome(texts, { errors: [] }));
});
