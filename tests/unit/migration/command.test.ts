import { execFileSync } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { createTempDirectory } from "../../support/inspect.ts";
import { runCommand } from "../../support/run-command.ts";

const SCRIPT = `navigator.modelContext?.registerTool({ name: "get_title", description: "Returns the title of the open page.", execute: () => document.title });`;
const readText = (project, name) => readFileSync(project.getPath(name), "utf8");

test("--dry-run writes nothing, and git applies its diff to the same result as a real run", async () => {
  const files = { "a b.js": `\uFEFF${SCRIPT}\r\n`, "src/é.ts": SCRIPT };
  using patched = createTempDirectory(files);
  using migrated = createTempDirectory(files);
  const { stdout, status } = await runCommand(["migrate", "--dry-run", patched.directory], { cwd: patched.directory });
  expect([status, readText(patched, "src/é.ts")]).toEqual([0, SCRIPT]);
  execFileSync("git", ["apply", "--whitespace=nowarn"], { cwd: patched.directory, input: stdout });
  await runCommand(["migrate", "."], { cwd: migrated.directory });
  for (const name of Object.keys(files)) {
    expect(readText(migrated, name)).toContain("toolManager");
    expect(readText(patched, name)).toBe(readText(migrated, name));
  }
});

test("keeps modes and symbolic links, and exits with 1 for a manual edit", async () => {
  using project = createTempDirectory({ "b.js": SCRIPT, "c.js": "navigator.modelContextTesting.listTools();" });
  chmodSync(project.getPath("b.js"), 0o764);
  symlinkSync("b.js", project.getPath("a.js"));
  const { stdout, status } = await runCommand(["migrate", "."], { cwd: project.directory });
  expect(stdout).toMatch(/^b.js: migrated\nc.js:1:1: manual edit: /);
  expect(status).toBe(1);
  expect(statSync(project.getPath("b.js")).mode & 0o777).toBe(0o764);
  expect(lstatSync(project.getPath("a.js")).isSymbolicLink()).toBe(true);
  expect(readdirSync(project.directory)).toEqual(["a.js", "b.js", "c.js"]);
});

test("changes no file if one is not UTF-8", async () => {
  using project = createTempDirectory({ "a.js": SCRIPT, "b.js": Buffer.from(`${SCRIPT} // é`, "latin1") });
  const { stderr, status } = await runCommand(["migrate", "."], { cwd: project.directory });
  expect([status, readText(project, "a.js")]).toEqual([2, SCRIPT]);
  expect(stderr).toContain("b.js is not UTF-8");
});

test("--fix applies the safe fixes, and reports on the result", async () => {
  const manifest = readFileSync("content/examples/store/mcp.json", "utf8");
  using project = createTempDirectory({ "a.js": SCRIPT, "mcp.json": manifest.replaceAll('"endpoint"', '"url"') });
  for (const command of ["check", "inspect"]) {
    const { stdout, stderr } = await runCommand([command, "--fix", "--json", "."], { cwd: project.directory });
    expect(JSON.parse(stdout).passed).toBe(true);
    expect(stderr).toContain("applied");
    expect((await runCommand([command, "--fix", "-"])).stderr).toContain("--fix needs a file");
  }
  expect(readText(project, "mcp.json")).toBe(manifest);
  expect(readText(project, "a.js")).toContain("document.modelContext");
});
