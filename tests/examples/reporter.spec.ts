import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "@playwright/test";

const NOT_RUN_MESSAGE = "content/examples/b.js: no passing test ran this example\n";
const ROOT = path.resolve(import.meta.dirname, "../..");
const quoteSupportPath = (name) => JSON.stringify(path.join(ROOT, "tests/support", name));

/** Runs Playwright on a small project with these tests, and the examples `a.js`, `b.js` and `untested/c.js`. */
function runProject(tests, { args = [], env = {} } = {}) {
  const cwd = test.info().outputPath();
  const files = {
    "examples/a.js": "",
    "examples/b.js": "",
    "examples/untested/c.js": "",
    "playwright.config.js": `export default {
      reporter: [[${quoteSupportPath("examples-reporter.ts")}, { directory: "examples" }]],
      projects: [{ name: "examples" }],
    };`,
    "one.spec.ts": `import { test } from "@playwright/test";
      import { getExamplePath, reportNote } from ${quoteSupportPath("examples.ts")};
      test("runs a", () => { getExamplePath("a.js"); reportNote("newer"); });
      ${tests}`,
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    writeFileSync(path.join(cwd, name), text);
  }
  const cli = path.join(ROOT, "node_modules/@playwright/test/cli.js");
  return spawnSync(process.execPath, [cli, "test", "--output=out", ...args], { cwd, env, encoding: "utf8" });
}

test("an example that no test ran fails a full run, but not a filtered run", () => {
  expect(runProject("")).toMatchObject({ status: 1, stderr: NOT_RUN_MESSAGE });
  expect(runProject("", { args: ["--grep", "runs a"] })).toMatchObject({ status: 0, stderr: "" });
});

test("a skipped test exempts its example, except in CI", () => {
  const skippedTest = 'test("skips b", () => { getExamplePath("b.js"); test.skip(); });';
  expect(runProject(skippedTest)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Note: newer"),
    stderr: "content/examples/b.js: its test was skipped\n",
  });
  expect(runProject(skippedTest, { env: { CI: "1" } })).toMatchObject({ status: 1, stderr: NOT_RUN_MESSAGE });
});
