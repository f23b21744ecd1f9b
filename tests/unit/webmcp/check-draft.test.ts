import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";

const IDL = readFileSync("node_modules/@webref/idl/webmcp.idl", "utf8");

/** Runs the script against a package on disk, so that the test needs no registry. */
function checkDraft(files) {
  const directory = mkdtempSync(path.join(tmpdir(), "idl-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const packageJson = JSON.stringify({ name: "@webref/idl", version: "9.0.0" });
  for (const [name, text] of Object.entries({ ...files, "package.json": packageJson })) {
    writeFileSync(path.join(directory, name), text);
  }
  const args = ["run", "--silent", "--ignore-scripts", "check:draft", "--", directory];
  return spawnSync("npm", args, { encoding: "utf8", shell: process.platform === "win32" });
}

test("check:draft exits 0 when only comments and layout differ", () => {
  const { status, stdout } = checkDraft({ "webmcp.idl": IDL.replace(/(?<=\w)\(/g, "( // A comment\r\n  ") });
  expect(stdout).toContain("Compared with: 9.0.0.\nNo member was added, removed or changed.");
  expect(status).toBe(0);
});

test("check:draft lists added, removed and changed members, and exits 1", () => {
  const idl = IDL.replace("required object outputSchema", "object outputSchema")
    .replace("readonly attribute any cause;", "constructor();")
    .replace('"developer"', '"developer", "tester"');
  const { status, stdout } = checkDraft({ "webmcp.idl": idl });
  expect(stdout.trim().split("\n").slice(1)).toEqual([
    "changed NaturalLanguageProperties.outputSchema",
    "  - required object outputSchema;",
    "  + object outputSchema;",
    "removed ToolExecutionError.cause",
    "  - readonly attribute any cause;",
    "added ToolAudience.tester",
    '  + "tester"',
    "added ToolExecutionError.constructor",
    "  + constructor();",
  ]);
  expect(status).toBe(1);
});

test("check:draft exits 2 when the package has no IDL for the draft", () => {
  const { status, stderr } = checkDraft({});
  expect(stderr).toContain("has no webmcp.idl");
  expect(status).toBe(2);
});
