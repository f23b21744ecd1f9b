// `inspect` on files and directories. The rules have their own tests.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { createRegistration, createTempDirectory, runInspect } from "../../support/inspect.ts";
import { CLI, runCommand } from "../../support/run-command.ts";

const OLD_ENTRY_POINT_CODE = "\nnavigator.modelContext?.registerTool(tool);";

test("reads a project's own source of every kind, and skips dependencies, output and tests", async () => {
  const sourceFiles = {
    "index.html": `<script>${createRegistration("html")}</script>`,
    "src/a.tsx": `const view = <b />; const n: number = 1; ${createRegistration("tsx")}`,
    "src/a.vue": `<script setup lang="ts">${createRegistration("vue")}</script>`,
    "src/a.svelte": `<script>${createRegistration("svelte")}</script>`,
    "src/a.astro": `---\nconst a = 1;\n---\n<script>${createRegistration("astro")}</script>`,
    "src/routes/build/page.js": createRegistration("route"),
    "src/unrelated.js": "this is not even JavaScript",
  };
  const skippedPaths = [
    "node_modules/a/a.js",
    "dist/a.js",
    ".next/a.js",
    "web/build/a.js",
    "src/a.test.js",
    "src/__mocks__/a.js",
  ];
  using project = createTempDirectory({
    ...sourceFiles,
    "web/package.json": "{}",
    ...Object.fromEntries(skippedPaths.map((name) => [name, OLD_ENTRY_POINT_CODE])),
  });
  symlinkSync(project.directory, project.getPath("src/cycle"));
  const cwd = project.directory;

  expect(await runInspect([".", "--strict"], { cwd })).toMatchObject({
    status: 0,
    names: ["astro", "html", "route", "svelte", "tsx", "vue"],
  });
  expect(await runInspect(["dist"], { cwd })).toMatchObject({
    status: 1,
    source: "dist/a.js",
    locations: ["a.js:2 old-entry-point"],
  });
});

test("targets are read together, and each file is reported once", async () => {
  using project = createTempDirectory({
    "tools/list.js":
      'export const tool = { name: "two words", description: "Returns the opening hours.", execute() {} };',
    "app/main.js": 'import { tool } from "../tools/list.js";\ndocument.modelContext?.registerTool(tool);',
    "styles/a.js": "",
  });
  const { locations } = await runInspect(["app", "tools", "./tools/list.js", "styles"], { cwd: project.directory });
  expect(locations).toEqual(["list.js:1 tool-name-invalid"]);
});

test("fails if no file uses WebMCP", async () => {
  using project = createTempDirectory({ "a.js": "1", "b.html": "<p>Hello" });
  for (const target of [".", "b.html"]) {
    expect(await runInspect([target], { cwd: project.directory })).toMatchObject({
      status: 1,
      rules: ["no-page-tools"],
    });
  }
});

test("prints file, line and rule, and fails on a warning only under --strict", async () => {
  const { status, stdout } = await runCommand(["inspect", "-"], {
    input: `\uFEFF${OLD_ENTRY_POINT_CODE.replace("\n", "\r\n")}`,
  });
  expect(stdout).toMatch(/^<stdin>:2:\d+: error: .*\[old-entry-point\]$/m);
  expect(status).toBe(1);
  const input = createRegistration("delete_order", "annotations: { readOnlyHint: true }");
  expect((await runInspect(["-"], { input })).status).toBe(0);
  expect((await runInspect(["-", "--strict"], { input })).status).toBe(1);
});

test("a file that cannot be read reports the cause, and the others are still checked", async () => {
  using project = createTempDirectory({
    "good.js": createRegistration("hours"),
    "utf16.js": Buffer.from(`\uFEFF${OLD_ENTRY_POINT_CODE}`, "utf16le"),
    "huge.js": " ".repeat(11e6),
  });
  const cwd = project.directory;
  const { status, results } = await runInspect(["absent.tsx", "utf16.js", "huge.js", "good.js"], { cwd });
  expect(results.map(({ error, valid }) => error ?? valid)).toEqual([
    expect.stringMatching(/^No such file/),
    expect.stringContaining("UTF-8"),
    expect.stringContaining("over 10 MB"),
    true,
  ]);
  expect(status).toBe(2);
  expect((await runInspect(["."], { cwd })).notes).toEqual([
    expect.stringContaining("webmcp-spec-browser migrate"),
    expect.stringMatching(/^huge.js was not read/),
    expect.stringMatching(/^utf16.js was not read/),
  ]);
});

test.each([
  [["check", "-", "content/examples/store/mcp.json"], 1],
  [["inspect", "--json", "-"], 1],
  [["bridge", "--help"], 0],
  [["--help"], 0],
])("%j keeps its exit status and prints no error when stdout is closed", async (args, expected) => {
  const child = spawn(process.execPath, [CLI, ...args]);
  child.stdout.destroy();
  child.stdin.on("error", () => {}).end(OLD_ENTRY_POINT_CODE);
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect({ stderr, status }).toEqual({ stderr: "", status: expected });
});
