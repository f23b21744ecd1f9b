import { expect, test } from "vitest";
import { explainMissingTools, findEntryPoints } from "../../../src/features/playground/agent/explain-missing.ts";

test.each([
  ["const { modelContext } = document;", ["document.modelContext"]],
  ['if ("modelContext" in navigator) navigator?.modelContext.registerTool(tool);', ["navigator.modelContext"]],
  ["const modelContext = window.toolManager; // Not document.modelContext", ["window.toolManager"]],
  ['<!-- toolManager --><a href="https://a.example" onclick="document.modelContext">', ["document.modelContext"]],
  ["document.modelContext ?? navigator.modelContext", ["document.modelContext", "navigator.modelContext"]],
])("finds the entry points of %s", (source, expected) => {
  expect(findEntryPoints(source)).toEqual(expected);
});

test("portable code gets a message only for a tool that it had under another API", () => {
  const entryPoints = ["document.modelContext", "window.toolManager"];
  const visibility = { api: "draft", entryPoints, listedNames: ["a"], hiddenTools: [] };
  expect(explainMissingTools({ ...visibility, previousNames: ["a"] })).toEqual([]);
  expect(explainMissingTools({ ...visibility, previousNames: [..."abcdefgh"] })).toEqual([
    expect.stringMatching(/^An agent does not see b, c, d, e, f and 2 more\..*only window\.toolManager\.$/),
  ]);
});
