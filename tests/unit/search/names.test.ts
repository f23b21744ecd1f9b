import { globSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { rankSections } from "../../../src/core/search/rank.ts";

const index = JSON.parse(readFileSync("dist/search.json", "utf8"));
const getFirstHit = (query) => rankSections(query, index, 6).hits[0]?.path;

// Read from the HTML, independently of the code that builds the index.
const definitions = globSync("dist/reference/**/index.html").flatMap((file) =>
  [...readFileSync(file, "utf8").matchAll(/<(\w+) [^>]*data-names="([^"]*)"[^>]*>/g)].flatMap(
    ([tag, tagName, names]) => {
      const anchor = /^h[23]$/.test(tagName) ? `#${tag.match(/ id="([^"]*)"/)[1]}` : "";
      const path = file.replace(/^dist|index\.html$/g, "") + anchor;
      const nameRank = Number(tag.match(/data-name-rank="(\d)"/)?.[1] ?? 0);
      return names.split(" ").map((name) => ({ name, path, nameRank }));
    },
  ),
);

test("the first hit for every API name is a definition with the lowest rank", () => {
  expect(definitions.length).toBeGreaterThan(200);
  const definitionsByName = Map.groupBy(definitions, ({ name }) => name.toLowerCase());
  // See the next test.
  definitionsByName.delete("tools");
  for (const entries of definitionsByName.values()) {
    const lowestRank = Math.min(...entries.map(({ nameRank }) => nameRank));
    const expectedPaths = entries.filter(({ nameRank }) => nameRank === lowestRank).map(({ path }) => path);
    expect(expectedPaths, entries[0].name).toContain(getFirstHit(entries[0].name));
  }
});

test("a tab precedes the members that share its name", () => {
  const paths = rankSections("tools", index, 6).hits.map(({ path }) => path);
  expect(paths[0]).toBe("/tools/");
  expect(paths).toContain("/reference/api/toolsource/#tools");
});

test.each([
  ["REGISTERTOOL()", "/reference/api/modelcontext/registertool/"],
  ['"window.toolManager.registerTool()"', "/reference/api/toolmanager/registertool/"],
  ["document.modelContext?.getTools();", "/reference/api/modelcontext/gettools/"],
  ["navigator.modelContext.unregisterTool(name)", "/reference/api/navigator/unregistertool/"],
])("%s finds its definition", (query, expectedPath) => {
  expect(getFirstHit(query)).toBe(expectedPath);
});
