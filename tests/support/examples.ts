import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "@playwright/test";

export const EXAMPLES_DIRECTORY = path.resolve(import.meta.dirname, "../../content/examples");

/**
 * Returns the path of the example `name`, and records that the current test runs it, for examples-reporter.ts. Call it
 * in a test or test-scoped fixture in tests/examples, before any `test.skip()`.
 */
export function getExamplePath(name) {
  test.info().annotations.push({ type: "example", description: name });
  return path.join(EXAMPLES_DIRECTORY, name);
}

/** Returns the text of the example `name`, and records it as `getExamplePath` does. */
export const readExample = (name) => readFileSync(getExamplePath(name), "utf8");

/** Prints a note at the end of the run, without failing it. */
export function reportNote(text) {
  test.info().annotations.push({ type: "note", description: text });
}
