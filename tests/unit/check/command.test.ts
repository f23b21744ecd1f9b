import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { createColorizer } from "../../../src/cli/formatters/terminal.ts";
import { checkStrictly, runCheck } from "../../support/run-check.ts";
import { MANIFEST } from "./sample-site.ts";

const INVALID = MANIFEST.replace('"1.2.0"', '"1.2"');
const WITH_WARNINGS = MANIFEST.replaceAll('"POST"', '"SEND"');
const cwd = mkdtempSync(path.join(tmpdir(), "check-"));
afterAll(() => rmSync(cwd, { recursive: true }));
for (const [name, text] of Object.entries({
  "valid.json": MANIFEST,
  "invalid.json": INVALID,
  "warnings.json": WITH_WARNINGS,
})) {
  writeFileSync(path.join(cwd, name), text);
}
const checkTargets = (...args) => runCheck(args, { cwd });

test.each([
  [["valid.json", "--strict"], 0],
  [["warnings.json"], 0],
  [["--strict", "warnings.json"], 1],
  [["invalid.json", "valid.json"], 1],
])("check %j exits with %i", async (args, status) => {
  expect(await checkTargets(...args)).toMatchObject({ status, stderr: "" });
});

test("findings are printed as file:line:column, with repeats grouped", async () => {
  const { stdout } = await checkTargets("invalid.json", "warnings.json");
  expect(stdout).toMatch(/^invalid\.json:4:14: error: .+ \[version-not-semver\]\nInvalid: 1 error\.$/m);
  expect(stdout).toMatch(/^warnings\.json:12:17: warning: .+ \[method-unknown\]\n {2}1 more like this, at 27:17$/m);
});

test("a missing file exits with 2, and the others are still checked", async () => {
  const { status, stdout, stderr } = await checkTargets("--json", "missing.json", "invalid.json");
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^missing\.json: No such file.*\n$/)]);
  const location = { source: "invalid.json", pointer: "/version", line: 4, column: 14 };
  expect(JSON.parse(stdout)).toMatchObject({
    passed: false,
    results: [
      { source: "missing.json", error: expect.stringMatching(/^No such file/) },
      {
        source: "invalid.json",
        kind: "manifest",
        valid: false,
        findings: [{ rule: "version-not-semver", ...location }],
      },
    ],
  });
});

test.each([
  [[], "Missing TARGET"],
  [["--repair", "valid.json"], 'Unknown option "--repair". See: webmcp-spec-browser check --help'],
  [["--json=no", "valid.json"], "--json does not take a value"],
  [["--timeout", "--json", "valid.json"], "--timeout needs a value"],
  [["--timeout", "soon", "valid.json"], 'Invalid --timeout value "soon": expected a number of seconds'],
])("check %j prints a one-line usage error", async (args, reason) => {
  const { status, stderr } = await checkTargets(...args);
  expect([status, stderr.trimEnd().split("\n")]).toEqual([2, [expect.stringContaining(reason)]]);
});

test("--help needs no target", async () => {
  expect(await checkTargets("--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("--strict") });
});

test.each([
  ["a BOM and CRLF", `\uFEFF${INVALID.replaceAll("\n", "\r\n")}`, "version-not-semver", 4],
  [
    "saved curl output",
    `HTTP/2 200\r\ncontent-type: text/html\r\naccess-control-allow-origin: *\r\n\r\n${MANIFEST}`,
    "content-type",
    2,
  ],
  ["UTF-16", Buffer.from(`\uFEFF${MANIFEST}`, "utf16le"), "not-utf8", 1],
  ["no content", "", "empty-file", 1],
  ["20 MB", Buffer.alloc(20 << 20, " "), "file-too-large", 1],
])("standard input with %s", async (_name, input, rule, line) => {
  expect(await checkStrictly("-", { input })).toMatchObject({
    status: 1,
    source: "<stdin>",
    findings: [{ rule, line }],
  });
});

test("output far larger than a pipe's buffer is not truncated", async () => {
  const files = Array.from({ length: 30 }, (_, index) => `${"./".repeat(index)}many.json`);
  writeFileSync(
    path.join(cwd, "many.json"),
    JSON.stringify({ ...JSON.parse(MANIFEST), tools: Array(200).fill({ endpoint: "/a" }) }),
  );
  const { stdout } = await checkTargets("--json", ...files);
  expect(stdout.length).toBeGreaterThan(1_000_000);
  expect(JSON.parse(stdout).results).toHaveLength(files.length);
});

test("control characters in a file or its name are escaped in text and JSON output", async () => {
  const key = "a\u001b[2J\u009b\u202e";
  const manifest = JSON.parse(MANIFEST);
  manifest.tools[0].inputSchema.properties[key] = { type: "string" };
  writeFileSync(path.join(cwd, key), JSON.stringify(manifest));
  const [text, json] = await Promise.all([checkTargets(key, `${key}.missing`), checkTargets("--json", key)]);
  expect(text.stdout + text.stderr + json.stdout).not.toMatch(/[^\P{C}\n]/u);
  expect(JSON.parse(json.stdout).results[0].findings[0].pointer).toContain(key);
});

test.each([
  [{}, true, true],
  [{}, false, false],
  [{ NO_COLOR: "1" }, true, false],
  [{ NO_COLOR: "" }, true, true],
  [{ TERM: "dumb" }, true, false],
  [{ FORCE_COLOR: "1" }, false, true],
  [{ FORCE_COLOR: "1", NO_COLOR: "1" }, true, false],
])("color with %j, on a terminal: %s", (env, isTerminal, isColored) => {
  expect(createColorizer(env, isTerminal)("error", "x")).toBe(isColored ? "\u001b[31mx\u001b[0m" : "x");
});
