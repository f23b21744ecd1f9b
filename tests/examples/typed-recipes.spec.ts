import { cpSync, globSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "@playwright/test";
import ts from "typescript";
import { z } from "zod";
import * as zodMini from "zod/mini";
import { defineTool } from "../../content/examples/recipes/app/define-tool.ts";
import { EXAMPLES_DIRECTORY, getExamplePath } from "../support/examples.ts";

const METADATA = { name: "echo", description: "Returns its input.", execute: (input) => input };

test("defineTool describes the input before defaults, and the output after them", () => {
  const schema = z.object({ query: z.string(), limit: z.int().default(10) });
  expect(defineTool({ ...METADATA, inputSchema: schema, outputSchema: schema })).toMatchObject({
    inputSchema: { type: "object", properties: { query: { type: "string" } }, required: ["query"] },
    outputSchema: { required: ["query", "limit"] },
  });
});

test("defineTool accepts any Standard Schema, with asynchronous validation and path segments", async () => {
  const issues = [{ message: "Too long", path: [{ key: "tags" }, 0] }, { message: "Empty" }];
  const standard = {
    validate: async ({ isValid }) => (isValid ? { value: "parsed" } : { issues }),
    jsonSchema: { input: () => ({ type: "object" }) },
  };
  const tool = defineTool({ ...METADATA, inputSchema: { "~standard": standard } });
  expect(tool.inputSchema).toEqual({ type: "object" });
  expect(await tool.execute({ isValid: true })).toBe("parsed");
  await expect(tool.execute({})).rejects.toThrow("tags.0: Too long; input: Empty");
});

test("defineTool passes plain JSON Schema through, and rejects a schema that has no JSON Schema", async () => {
  const tool = defineTool({ ...METADATA, inputSchema: { type: "object" } });
  expect(tool.inputSchema).toEqual({ type: "object" });
  expect(await tool.execute({ id: 1 })).toEqual({ id: 1 });
  expect(() => defineTool({ ...METADATA, inputSchema: zodMini.object({}) })).toThrow("cannot give JSON Schema");
});

function getTypeErrors(files, options) {
  const defaults = { skipLibCheck: true, verbatimModuleSyntax: true, jsx: ts.JsxEmit.ReactJSX, types: ["node"] };
  return ts
    .getPreEmitDiagnostics(ts.createProgram(files, { ...defaults, ...options, noEmit: true }))
    .map(({ file, messageText }) => `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`);
}

/** An unused `@ts-expect-error` is an error too, so this fails if a type degrades to `any`. */
const TYPE_ASSERTIONS = `import { z } from "zod";
  import * as zodMini from "zod/mini";
  import { defineTool } from "./define-tool";
  import { registerPageTool } from "./register-tool";
  import { quoteShipping } from "./shipping";
  import { useTool as useReactTool } from "./use-tool-react";
  import { useTool as useSvelteTool } from "./use-tool-svelte";
  import { useTool as useVueTool } from "./use-tool-vue";
  const metadata = { name: "a", description: "b" };
  const inputSchema = z.object({ id: z.string().transform(Number) });
  ${["defineTool", "useReactTool", "useSvelteTool", "useVueTool"]
    .map(
      (name) => `${name}({ ...metadata, inputSchema, execute: ({ id }) => id.toFixed() });
        ${name}({ ...metadata, inputSchema: { type: "object" }, execute: ({ id }) => String(id) });
        // @ts-expect-error
        ${name}({ ...metadata, inputSchema, execute: ({ id }) => id.trim() });
        // @ts-expect-error
        ${name}({ ...metadata, inputSchema: zodMini.object({}), execute() {} });`,
    )
    .join("\n")}
  registerPageTool(quoteShipping);
  (document.modelContext ?? navigator.modelContext)?.getTools();
  // @ts-expect-error
  <form toolautosubmit />;`;

test("the TypeScript recipes pass the strict type checker, and reject incorrect types", () => {
  for (const name of ["webmcp.d.ts", "webmcp-jsx.d.ts"]) getExamplePath(`recipes/app/${name}`);
  const root = test.info().outputPath();
  cpSync(path.join(EXAMPLES_DIRECTORY, "recipes"), root, { recursive: true });
  writeFileSync(`${root}/app/assertions.tsx`, TYPE_ASSERTIONS);
  for (const name of ["Cart.vue", "Cart.svelte"]) {
    const [, script] = readFileSync(`${root}/app/${name}`, "utf8").match(/lang="ts">(.*)<\/script>/s);
    writeFileSync(`${root}/app/${name}.ts`, script);
  }
  expect(getTypeErrors(globSync(`${root}/{app,testing}/*.{ts,tsx}`), { strict: true })).toEqual([]);
});

test("SearchForm.tsx has the documented type errors with webmcp-types alone", () => {
  const files = [getExamplePath("recipes/app/SearchForm.tsx")];
  const expectedErrors = ["agentInvoked", "respondWith", "toolname", "toolparamdescription"].map((name) =>
    expect.stringContaining(`Property '${name}' does not exist`),
  );
  expect(getTypeErrors(files, { strict: true, types: ["webmcp-types"] })).toEqual(expectedErrors);
});

test("define-tool.ts also compiles without `strict`, as in the tsconfig.json that Next.js generates", () => {
  expect(getTypeErrors([getExamplePath("recipes/app/define-tool.ts")], { strict: false, types: [] })).toEqual([]);
});
