import { expect, test } from "vitest";
import { classifyResult } from "../../src/features/probes/classify.ts";
import { formatError, matchesExpected } from "../../src/features/probes/probe.ts";

test.each([
  [formatError("TypeError"), true],
  [formatError("TypeError", "not an object"), true],
  [formatError("Error"), false],
  [formatError("TypeError", "other"), false],
  ["Yes", false],
  [undefined, false],
])("an error is compared with %s by its name and a substring of its message: %s", (expected, isMatch) => {
  expect(matchesExpected(formatError("TypeError", "Failed to execute: not an object"), expected)).toBe(isMatch);
});

test.each([
  [{ draft: "Yes" }, "draft"],
  [{ draft: "No" }, "draftMismatch"],
  [{ chromium: "Yes", formerDraft: "Yes" }, "both"],
  [{ chromium: "Yes" }, "both"],
  [{ chromium: "Yes", formerDraft: "No" }, "chromium"],
  [{ chromium: "No", formerDraft: "Yes" }, "formerDraft"],
  [{ chromium: "No" }, "neither"],
])("the result Yes of a probe that expects %j is classified as %s", (probe, category) => {
  expect(classifyResult("Yes", probe)).toBe(category);
});
