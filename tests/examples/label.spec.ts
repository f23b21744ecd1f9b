import { readExample, reportNote } from "../support/examples.ts";
import { expect, test } from "./fixtures.ts";

test("the browser is not older than the version on the examples' label", ({ browser }) => {
  const testedVersion = JSON.parse(readExample("tested.json")).chromium;
  const actualVersion = Number.parseInt(browser.version(), 10);
  expect(actualVersion, `Chromium's version, against content/examples/tested.json`).toBeGreaterThanOrEqual(
    Number(testedVersion),
  );
  if (actualVersion > Number(testedVersion)) {
    reportNote(
      `The examples ran in Chromium ${actualVersion}, and content/examples/tested.json specifies ${testedVersion}.`,
    );
  }
});
