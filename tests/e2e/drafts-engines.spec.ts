import { testInOtherEngines } from "../support/engines.ts";
import { expect } from "../support/site.ts";

const getSiteName = (tab) => tab.evaluate(() => document.getElementById("site/name")?.value).catch(String);

testInOtherEngines("drafts persist across Blank, navigation and Back", async ({ tab }) => {
  await tab.goto("builder/");
  for (const name of ["One", "Two"]) {
    await tab.click(".start button");
    await tab.type(name);
  }
  await tab.goto("validator/");
  await tab.back();
  await expect.poll(() => getSiteName(tab)).toBe("Two");
  await tab.click(".drafts summary");
  await tab.click(".drafts li:last-child button");
  await expect.poll(() => getSiteName(tab)).toBe("One");
});

testInOtherEngines("the validator's worker fetches the parser, and a fixed script persists", async ({ tab }) => {
  await tab.goto("validator/?rule=old-entry-point");
  await expect.poll(() => tab.text("#changes")).toContain("document");
  await tab.click("#fix");
  await expect.poll(() => tab.text("#result-summary")).toMatch(/^Valid/);
  await tab.goto("validator/");
  await expect.poll(() => tab.text("#kind")).toContain("script");
  expect(await tab.text("#result-summary")).toMatch(/^Valid/);
});
