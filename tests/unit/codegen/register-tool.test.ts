import { execFileSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { runInNewContext } from "node:vm";
import stripTypes from "ts-blank-space";
import { expect, test } from "vitest";
import { generatePageCode } from "../../../src/core/codegen/page-code.ts";
import { createPlan, createTool } from "./site.ts";

const EXAMPLES_DIRECTORY = path.resolve("content/examples");
const HELPER_REGION = /^( *)\/\/ #region helper\n[\s\S]*?^ *\/\/ #endregion$/m;
const readText = (file) => readFileSync(path.join(EXAMPLES_DIRECTORY, file), "utf8");
const expectFileText = (file, text) => expect(text).toMatchFileSnapshot(path.join(EXAMPLES_DIRECTORY, file));

const biome = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");
const HELPER = execFileSync(process.execPath, [biome, "format", "--stdin-file-path=a.js", "--indent-style=space"], {
  input: stripTypes(readText("recipes/app/register-tool.ts")),
  cwd: tmpdir(),
  encoding: "utf8",
});

// After editing register-tool.ts, run this file with `vitest --update` to regenerate what derives from it.
test("register-tool.js is register-tool.ts without its types", async () => {
  await expectFileText("recipes/app/register-tool.js", HELPER);
});

const selfContainedFiles = globSync("{in-page,recipes}/*.{js,html}", { cwd: EXAMPLES_DIRECTORY });
test.each(
  selfContainedFiles.filter(
    (file) => readText(file).includes("function registerPageTool") || HELPER_REGION.test(readText(file)),
  ),
)("the helper region of %s is generated from register-tool.ts", async (file) => {
  const region = `// #region helper\n${HELPER.replace("export ", "")}// #endregion`;
  expect(readText(file)).toMatch(HELPER_REGION);
  await expectFileText(
    file,
    readText(file).replace(HELPER_REGION, (_, indent) => region.replace(/^(?=.)/gm, indent)),
  );
});

/** Runs `code` with only `globals`, as a module would run. Returns the warnings that it logs. */
async function runModule(code, globals = {}) {
  const warnings = [];
  const console = { log() {}, warn: (...values) => warnings.push(values.join(" ")) };
  await runInNewContext(`(async () => { ${code.replace("export ", "")} })()`, { AbortController, console, ...globals });
  return warnings;
}

const toGlobals = (window, navigator = {}) => ({ document: {}, window, navigator });

test("the scripts do nothing during server-side rendering", async () => {
  const scripts = selfContainedFiles.filter((file) => file.endsWith(".js") && !file.endsWith(".spec.js")).map(readText);
  expect(scripts).not.toEqual([]);
  for (const code of [...scripts, generatePageCode(createPlan({ tools: [createTool("a", {})] }))]) {
    if (!/^import /m.test(code)) expect(await runModule(code)).toEqual([]);
  }
});

test.each([
  [undefined, {}],
  [{ readOnlyHint: false, consequentialHint: false }, {}],
  [{ readOnlyHint: true }, { effectHint: "none" }],
  [{ readOnlyHint: true, consequentialHint: true }, { effectHint: "consequential" }],
  [
    { untrustedContentHint: true, debugging: true },
    { outputTrustHint: "untrusted", audienceHint: "developer" },
  ],
])("the helper converts the hints %j for toolManager, and supplies both schemas", async (annotations, expected) => {
  const descriptors = [];
  const toolManager = { registerTool: (tool) => descriptors.push(tool) };
  const tool = { name: "a", description: "d", annotations };
  await runModule(`${HELPER} await registerPageTool(tool);`, { ...toGlobals({ toolManager }), tool });
  expect(descriptors.map((descriptor) => descriptor.naturalLanguageProperties)).toEqual([
    { description: "d", inputSchema: { type: "object" }, outputSchema: {}, annotations: expected },
  ]);
});

test("the helper skips a toolManager that is not the API, and never unregisters a name that it failed to register", async () => {
  const unregisteredNames = [];
  const modelContext = {
    registerTool() {
      throw new Error("Duplicate name");
    },
    unregisterTool: (name) => unregisteredNames.push(name),
  };
  const code = `${HELPER} const controller = new AbortController();
    await registerPageTool({ name: "a" }, controller.signal);
    controller.abort();`;
  expect(await runModule(code, toGlobals({ toolManager: {} }, { modelContext }))).toEqual([
    "a is not registered: Error: Duplicate name",
  ]);
  expect(unregisteredNames).toEqual([]);
});
