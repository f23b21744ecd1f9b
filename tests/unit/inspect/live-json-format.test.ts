import { expect, test } from "vitest";
import { createLoopbackBrowser } from "../../support/inspect.ts";
import { repeatReleasedRun } from "./released-json.ts";

test("inspect URL --json matches the released output, plus page.watchedMs", async () => {
  using browser = createLoopbackBrowser();
  const { actual, expected } = await repeatReleasedRun("livePage", browser.env);
  expected.output.results[0].page.watchedMs = expect.any(Number);
  expect(actual).toEqual(expected);
});
