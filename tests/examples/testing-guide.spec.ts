import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { stripVTControlCharacters } from "node:util";
import { getLaunchOptions } from "../support/browser.ts";
import { EXAMPLES_DIRECTORY, getExamplePath } from "../support/examples.ts";
import { PASSWORD, startStore } from "../support/store.ts";
import { canSkipExecutable } from "../support/web-servers.ts";
import { expect, test } from "./fixtures.ts";

const CHROMIUM = getLaunchOptions({ webmcp: true }).executablePath;

/** Copies an example into the test's own project, under the name that the guide gives it. */
const copyExample = (name, target) =>
  cpSync(getExamplePath(`recipes/${name}`), test.info().outputPath(target), { recursive: true });

async function runInProject(executable, args, extraEnv = {}) {
  const cwd = test.info().outputPath();
  const { PATH, HOME, PLAYWRIGHT_BROWSERS_PATH } = process.env;
  const child = spawn(executable, args, { cwd, env: { PATH, HOME, PLAYWRIGHT_BROWSERS_PATH, ...extraEnv } });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status, output: stripVTControlCharacters(stdout + stderr) };
}

test("call-tool.sh lists the store's tools and calls one", async ({ store }) => {
  copyExample("testing/call-tool.sh", "call-tool.sh");
  copyExample("testing/cli.config.json", "cli.config.json");
  test.skip(canSkipExecutable("sh"));
  // Without -e, the script always reaches `close`, which ends the browser.
  const { output } = await runInProject("sh", ["call-tool.sh"], {
    STORE_URL: store.url,
    PASSWORD,
    npm_config_offline: "true",
    NO_UPDATE_NOTIFIER: "1",
    PLAYWRIGHT_CLI_SESSION: `guide-${process.pid}`,
    PLAYWRIGHT_MCP_EXECUTABLE_PATH: CHROMIUM,
    PLAYWRIGHT_MCP_SANDBOX: "false",
  });
  expect(output).toContain("check_stock");
  expect(output).toContain("SHOE-RED");
  expect(output).toMatch(/Browser '.*' closed/);
});

test("the unit test passes, and fails once the tool accepts invalid input", async () => {
  copyExample("testing/shipping-test.ts", "testing/shipping.test.ts");
  for (const name of ["app/shipping.ts", "app/define-tool.ts"]) copyExample(name, name);
  const runVitest = () => runInProject(process.execPath, [path.resolve("node_modules/vitest/vitest.mjs"), "run"]);
  expect(await runVitest()).toEqual({ status: 0, output: expect.stringContaining("4 passed") });

  replaceInFile("app/shipping.ts", ".positive()", "");
  expect(await runVitest()).toEqual({ status: 1, output: expect.stringContaining("1 failed | 3 passed") });
});

function replaceInFile(name, pattern, replacement) {
  const file = test.info().outputPath(name);
  writeFileSync(file, readFileSync(file, "utf8").replaceAll(pattern, replacement));
}

test("the CI test passes, then prints a diff for a changed schema and for a missing tool", async () => {
  test.slow();
  copyExample("testing/tool-list-spec.ts", "tool-list.spec.ts");
  writeFileSync(test.info().outputPath("package.json"), "{}");
  for (const name of ["store", "in-page"]) {
    cpSync(path.join(EXAMPLES_DIRECTORY, name), test.info().outputPath(name), { recursive: true });
  }
  async function runPlaywright(...flags) {
    const store = await startStore({}, test.info().outputPath("store/server.mjs"));
    const args = [path.resolve("node_modules/@playwright/test/cli.js"), "test", ...flags];
    return runInProject(process.execPath, args, { CHROMIUM, STORE_URL: store.url }).finally(store.close);
  }
  expect(await runPlaywright("--update-snapshots")).toMatchObject({ status: 0 });
  expect(await runPlaywright()).toEqual({ status: 0, output: expect.stringContaining("1 passed") });

  replaceInFile("in-page/search-products.js", 'query: { type: "string"', 'query: { type: "number"');
  const changedRun = await runPlaywright();
  expect(changedRun.status).toBe(1);
  expect(changedRun.output).toMatch(/Error: search_products[\s\S]*- +"type": "string",\s+\+ +"type": "number",/);

  writeFileSync(test.info().outputPath("in-page/check-stock.js"), "");
  const missingRun = await runPlaywright();
  expect(missingRun).toEqual({ status: 1, output: expect.stringMatching(/- +"check_stock",/) });
});
