import { defineConfig } from "@playwright/test";
import { getLaunchOptions } from "./support/browser.ts";

export default defineConfig({
  outputDir: "../.cache/test-results",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: [["dot"], ["./support/examples-reporter.ts"]],
  use: { actionTimeout: 30_000, launchOptions: getLaunchOptions({ webmcp: true }) },
  projects: [
    { name: "examples", testDir: "examples" },
    { name: "root", testDir: "e2e" },
    { name: "project", testDir: "project" },
    { name: "sub-path build", testDir: "support", testMatch: "build-sub-path.ts" },
    {
      name: "sub-path",
      testDir: "e2e",
      // Excludes slow tests that do not depend on the base path.
      grepInvert: /@root-only/,
      dependencies: ["sub-path build"],
      use: { siteRoot: ".cache/sub-path" },
    },
  ],
});
