import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import ts from "typescript";
import { expect, onTestFinished, test } from "vitest";
import { generatePageCode } from "../../../src/core/codegen/page-code.ts";
import { createPlan, createTool } from "./site.ts";

test.each([[[]], [["webmcp-types"]]])("the TypeScript page code passes a strict check, with the types %j", (types) => {
  const directory = mkdtempSync(path.join(tmpdir(), "page-code-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const file = path.join(directory, "tools.ts");
  writeFileSync(
    file,
    generatePageCode(createPlan({ tools: [createTool("a", { id: {} }, { method: "DELETE" })] }), "typescript"),
  );
  const strictness = {
    strict: true,
    noUncheckedIndexedAccess: true,
    exactOptionalPropertyTypes: true,
    noUnusedLocals: true,
  };
  const program = ts.createProgram([file], { ...strictness, types, lib: ["lib.es2022.d.ts", "lib.dom.d.ts"] });
  const diagnostics = ts.getPreEmitDiagnostics(program, program.getSourceFile(file));
  expect(diagnostics.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"))).toEqual([]);
});
