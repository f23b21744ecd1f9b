import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { unpackPostings } from "../../../src/core/search/quick-index.ts";
import { rankSections } from "../../../src/core/search/rank.ts";
import { toTerms } from "../../../src/core/search/terms.ts";

const index = JSON.parse(readFileSync("dist/search.json", "utf8"));

// Model-labelled: each query, with where its first hit has to be.
const QUERIES = {
  modelContext: /^\/(in-page-api|reference\/api)\//,
  "mcp.json": /^\/(manifest|discovery)\//,
  check_stock: /^\/(manifest|tools|reference\/agents)\//,
  "X-API-Key": /^\/security\/#2/,
  apiKey: /^\/security\/#2/,
  OnlyHint: /^\/(in-page-api\/#what|reference\/api\/.*annotations)/,
  readonlyhint: /^\/reference\/api\/modelcontexttool\/annotations\/#readonlyhint$/,
  manfest: /^\/manifest\//,
  discovry: /^\/discovery\//,
  secuirty: /^\/security\//,
  registertol: /registertool/,
  authentcation: /^\/security\/#2/,
  "how do agents find my tools": /^\/discovery\//,
  unregisterTool: /^\/reference\/api\/navigator\/unregistertool\/$/,
  "navigator.modelContext": /^\/reference\/api\/navigator\/$/,
  "Duplicate tool name": /^\/reference\/errors\/#/,
  "does it work in firefox": /^\/reference\/browser-support\//,
  "where do I put the manifest file": /^\/discovery\//,
  "how do I remove a tool": /#signal|unregistertool/,
  "too many requests": /^\/security\/#5/,
  "429": /^\/security\/#5/,
  cors: /^\/security\/#4/,
  oauth: /^\/security\/#2/,
  "what characters are allowed in a tool name": /^\/tools\/#(fields|names)/,
  "which fields are required in the manifest": /^\/manifest\/#fields/,
  "difference between webmcp and mcp": /^\/#which/,
  "how to enable webmcp in chrome": /switch/,
  "ask the user before buying": /confirm/,
  "react strict mode": /^\/reference\/frameworks\/#react/,
  "prompt injection": /^\/security\/#prompt/,
  semver: /^\/manifest\/#version/,
  nginx: /^\/reference\/hosting\//,
  "server card": /^\/reference\/formats\//,
  "make a form callable": /form/,
  toolname: /form/,
  "content type": /^\/manifest\/#serving/,
  "link header": /^\/discovery\/#3/,
  "what is webmcp": /^\/(in-page-api\/)?$/,
  "can I put my api key in the manifest": /^\/security\//,
  "Failed to execute 'executeTool' on 'ModelContext': invalid input object: value is not an object":
    /#input-not-an-object/,
  "return an error from a tool": /#(results|pitfalls|calling-a-tool|reporting-failures)/,
  "Uncaught TypeError: navigator.modelContext.provideContext is not a function": /errors\/#provide-context$/,
  "version-not-semver": /^\/rules\/version-not-semver\//,
  "output schema": /#outputschema/,
  "how do I authenticate agents": /^\/security\/#2/,
  tools: /^\/tools\/$/,
  "validate my manifest": /^\/validator\//,
};

test.each(Object.entries(QUERIES))("%s", (query, expectedPath) => {
  expect(rankSections(query, index, 6).hits[0]?.path).toMatch(expectedPath);
});

// Model-labelled too. The set that measures search is another: tests/bench/unseen-queries.json.
const tuning = Object.entries(JSON.parse(readFileSync("tests/unit/search/tuning-queries.json", "utf8")));
const hasExpectedHit = ([query, expectedPath]) =>
  rankSections(query, index, 3).hits.some(({ path }) => path.match(expectedPath));

test.each(tuning.slice(0, 10))("has an expected hit in the first three for %j", (...entry) => {
  expect(hasExpectedHit(entry)).toBe(true);
});

test("has an expected hit in the first three for 90% of the tuning queries", () => {
  const missed = tuning.filter((entry) => !hasExpectedHit(entry)).map(([query]) => query);
  expect(missed.length, missed.join("\n")).toBeLessThanOrEqual(tuning.length / 10);
});

test("every word of every section's summary finds that section", () => {
  const summaries = JSON.parse(readFileSync("dist/search-summaries.json", "utf8"));
  const missingTerms = Object.values(summaries).flatMap((text, section) =>
    toTerms(text).filter((term) => !new Map(unpackPostings(index.terms[term] ?? "")).has(section)),
  );
  expect(Object.keys(summaries)).toContain("/rules/wrong-type/");
  expect(missingTerms).toEqual([]);
});

test("no query throws, names of Object's members included", async () => {
  const query = fc.oneof(fc.string({ unit: "grapheme" }), fc.constantFrom("constructor", "__proto__", "toString"));
  const returnsSitePaths = fc.property(query, (text) =>
    rankSections(text, index, 6).hits.every((hit) => hit.path.startsWith("/")),
  );
  await fc.assert(returnsSitePaths, { seed: 1, numRuns: 300 });
});
