import ts from "typescript";
import { expect, test } from "vitest";
import { lintSource } from "../../../src/core/linter/lint-source.ts";
import { migrateSources } from "../../../src/core/migration/migrate-sources.ts";
import { createTempDirectory } from "../../support/inspect.ts";
import { createLegacyScript, LEGACY_COMBINATIONS } from "../../support/legacy-scripts.ts";

const TOOL = `{ name: "get_title", description: "Returns the title of the open page.", execute: () => document.title }`;

function migrate(texts) {
  const { fixes, manualEdits } = migrateSources(Object.entries(texts).map(([name, text]) => ({ name, text })));
  const changed = Object.fromEntries([...fixes].map(([name, { text }]) => [name, text]));
  return { changed, manualEdits: manualEdits.map(({ source, line, message }) => `${source}:${line} ${message}`) };
}

const CONTEXT_SCRIPTS = [
  `if (navigator.modelContext?.provideContext) navigator.modelContext.provideContext({ tools: [${TOOL}] });`,
  `const tools = [${TOOL}];
  const api = navigator.modelContext;
  if (typeof api?.provideContext === "function") api.provideContext({ tools });
  else if (api) tools.forEach((tool) => api.registerTool(tool));`,
  `const tool = ${TOOL};
  if (document.modelContext) document.modelContext.registerTool(tool);
  else if (navigator.modelContext) navigator.modelContext.provideContext({ tools: [tool] });`,
  `export function show() { navigator.modelContext?.provideContext({ tools: [${TOOL}] }); }
  export function hide() { navigator.modelContext?.clearContext(); }`,
];

test("a migrated script has its tool and no findings, and a second run changes nothing", () => {
  const generated = LEGACY_COMBINATIONS.map((combination) => createLegacyScript(combination, "get_title"));
  for (const text of [...CONTEXT_SCRIPTS, ...generated]) {
    const { changed, manualEdits } = migrate({ "a.js": text });
    expect(manualEdits, text).toEqual([]);
    const { tools, findings } = lintSource(changed["a.js"], "a.js");
    expect
      .soft(
        findings.map(({ rule }) => rule),
        text,
      )
      .toEqual([]);
    expect.soft([...new Set(tools.map(({ name }) => name))], text).toEqual(["get_title"]);
    expect(migrate(changed), text).toEqual({ changed: {}, manualEdits: [] });
  }
});

test("keeps the BOM, comments, line endings and indentation", () => {
  const text = `\uFEFF// navigator.modelContext\r\nif (navigator /* old */.modelContext) {\r\n\tnavigator.modelContext.registerTool(tool)\r\n}\r\nexport {}\r\n`;
  const migrated = migrate({ "a.js": text }).changed["a.js"];
  const expectedStart = `\uFEFF// navigator.modelContext\r\nif (getPortableModelContext(/* old */)) {\r\n\tgetPortableModelContext().registerTool(tool)\r\n}\r\nexport {}\r\n`;
  expect(migrated.slice(0, expectedStart.length)).toBe(expectedStart);
  expect(migrated).not.toMatch(/[^\r]\n|\n /);
});

test.each([
  ["a.vue", '<script setup lang="ts">\nCODE\n</script>\n<template><p /></template>', true],
  ["a.svelte", "<script>\nCODE\n</script>\n<p>{a}</p>", false],
  ["a.astro", "---\nconst a = 1;\n---\n<script>\nCODE\n</script>", true],
  ["a.astro", "<script is:inline>\nCODE\n</script>", false],
  ["a.tsx", "export const A = () => <script dangerouslySetInnerHTML={{ __html: `CODE` }} />;", false],
  ["", "const a: number = 1;\nCODE", true],
  ["", "CODE", false],
])("migrates %j, with types only in TypeScript: %j", (name, template, hasTypes) => {
  const { changed } = migrate({ [name]: template.replace("CODE", `navigator.modelContext.registerTool(${TOOL});`) });
  expect(changed[name].includes(": any")).toBe(hasTypes);
  expect(lintSource(changed[name], name)).toMatchObject({ findings: [], tools: [{ name: "get_title" }] });
});

test("migrated TypeScript compiles in strict mode", () => {
  const tool = '{ name: "a", execute: (input) => input.text }';
  const { changed } = migrate({
    "narrowed.ts": `export function register(use: (api: Api) => void) {
      if (document.modelContext?.registerTool) use(document.modelContext);
      if (!document.modelContext) return;
      document.modelContext.registerTool(${tool})
      if (document.modelContext.clearContext) document.modelContext.clearContext();
    }`,
    "cast.ts": `type Extended = Navigator & { modelContext?: Api };
      const nav = navigator as Extended
      nav.modelContext?.registerTool(${tool});
      export const api = (document as any).modelContext ?? (navigator as any).modelContext;`,
    "directive.ts": `// @ts-expect-error\nnavigator.modelContext?.provideContext({ tools: [] });\nexport {};`,
    "global-1.ts": `if ("modelContext" in navigator) (navigator.modelContext as Api).registerTool(${tool});`,
    "clear.ts": "export const clear = () => (navigator as any).modelContext.clearContext();",
    "handle.ts": `export const remove = () => (navigator as any).modelContext.registerTool({}).unregister();`,
    "global-2.ts": `(window as any).navigator.modelContext?.addEventListener("toolchange", () => {});`,
  });
  const declarations = `interface Api { registerTool(tool: { name: string; execute(input: { text: string }): string }): void; clearContext?(): void }
    interface Document { modelContext?: Api }`;
  using project = createTempDirectory({ ...changed, "api.d.ts": declarations });
  const options = {
    strict: true,
    noUnusedLocals: true,
    noUnusedParameters: true,
    skipLibCheck: true,
    types: [],
    lib: ["lib.es2020.d.ts", "lib.dom.d.ts"],
  };
  const program = ts.createProgram([...Object.keys(changed), "api.d.ts"].map(project.getPath), options);
  expect(Object.keys(changed)).toHaveLength(7);
  expect(
    ts
      .getPreEmitDiagnostics(program)
      .map(({ file, messageText }) => `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`),
  ).toEqual([]);
});

test.each([
  ["navigator.modelContext ??= { registerTool() {} };\nnavigator.modelContext.registerTool(tool);", "installs its own"],
  ["frame.contentDocument.modelContext.registerTool(tool);", "not known to be"],
  ["const { modelContext, userAgent } = navigator;", "statement of its own"],
  ["if (document.modelContext) document.modelContext.getTools();", "ToolSource"],
  ["if (navigator.modelContext) navigator.modelContext.registerTool = log;", "modifies the API"],
  ["(window.toolManager ?? document.modelContext).registerTool(tool);", "already uses"],
  ["window.agent.provideContext({ tools });", "window.agent"],
  ["navigator.modelContext.registerTool({", "could not be parsed"],
])("leaves %j unchanged and lists it", (text, message) => {
  expect(migrate({ "a.js": text })).toEqual({ changed: {}, manualEdits: [expect.stringContaining(message)] });
});

test("ignores an unrelated modelContext property", () => {
  expect(migrate({ "a.js": "const size = doc.modelContext ?? model.modelContext;" })).toEqual({
    changed: {},
    manualEdits: [],
  });
});

test("a second run lists the manual edits that remain", () => {
  const { changed } = migrate({
    "a.js": "const api = document.modelContext;\napi?.registerTool(tool);\napi?.getTools();",
  });
  expect(migrate(changed)).toEqual({ changed: {}, manualEdits: [expect.stringMatching(/^a.js:3 `getTools`/)] });
});

test("does not open a guard in front of a file that was not migrated", () => {
  const { changed, manualEdits } = migrate({
    "guard.js": 'export const isSupported = "modelContext" in navigator;',
    "tools.js": 'import { isSupported } from "./guard.js";\nif (isSupported) target.modelContext.registerTool(tool);',
  });
  expect(changed).toEqual({});
  expect(manualEdits).toEqual([expect.stringMatching(/^guard.js:1 /), expect.stringMatching(/^tools.js:2 /)]);
});
