import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";

const SUB_PATH = "https://example.com/docs/";
const LAST_BUILD_TIME = new Date(Date.now() + 60_000);
const AFTER_BUILD_TIME = new Date(Date.now() + 120_000);

/** Creates a checkout last built for `url`. Its build script is a stub that prints SITE_URL. */
function createCheckout(url) {
  const cwd = mkdtempSync(path.join(tmpdir(), "checkout-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const files = {
    "src/build/build.ts": 'console.log("built", JSON.stringify(process.env.SITE_URL))',
    "src/generated/a.js": "",
    "content/spec/a.mdx": "",
    "public/.well-known/a.json": "",
    "lib/cli.js": "",
    "dist/_hosting/site.json": JSON.stringify({ url }),
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    writeFileSync(path.join(cwd, name), text);
  }
  const touchFile = (name, time = AFTER_BUILD_TIME) => utimesSync(path.join(cwd, name), time, time);
  touchFile("dist/_hosting/site.json", LAST_BUILD_TIME);
  /** Returns the SITE_URL that was built, or undefined if no build ran. */
  const runRefresh = (args = [], env = {}) => {
    const script = path.resolve("src/build/refresh.ts");
    const { status, stderr } = spawnSync(process.execPath, [script, ...args], { cwd, env, encoding: "utf8" });
    expect(status).toBe(0);
    return stderr.match(/built "(.*)"/)?.[1];
  };
  return { touchFile, runRefresh };
}

test("does not rebuild an up-to-date site", () => {
  const { touchFile, runRefresh } = createCheckout(undefined);
  touchFile("src/generated/a.js");
  expect(runRefresh()).toBeUndefined();
});

test.each(["content/spec/a.mdx", "content/spec", "public/.well-known/a.json"])("builds when %s changed", (name) => {
  const { touchFile, runRefresh } = createCheckout(undefined);
  touchFile(name);
  expect(runRefresh()).toBe("");
});

test("npm start keeps a sub-path, even through a rebuild, unless SITE_URL names another", () => {
  const { touchFile, runRefresh } = createCheckout(SUB_PATH);
  expect(runRefresh(["--keep-url"])).toBeUndefined();
  expect(runRefresh(["--keep-url"], { SITE_URL: "https://example.org/" })).toBe("https://example.org/");
  touchFile("content/spec/a.mdx");
  expect(runRefresh(["--keep-url"])).toBe(SUB_PATH);
});

test("npm pack does not ship a stale sub-path build", () => {
  expect(createCheckout(SUB_PATH).runRefresh()).toBe("");
});
