import { expect, test } from "@playwright/test";
import { lintManifest } from "../../src/core/linter/lint-manifest.ts";
import { readExample } from "../support/examples.ts";

for (const name of ["store/mcp.json", "store/auth-oauth2.json"]) {
  test(`${name} is valid, with no warning`, () => {
    expect(lintManifest(readExample(name))).toMatchObject({ valid: true, findings: [] });
  });
}
