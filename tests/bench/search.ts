// How often search finds the expected section for queries that it was not tuned on. Never tune on these: write new ones first.
import { readFileSync } from "node:fs";
import { rankSections } from "../../src/core/search/rank.ts";
import { printTable } from "./report.ts";

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

export function run() {
  const index = readJson("dist/search.json");
  const queries = Object.entries(readJson("tests/bench/unseen-queries.json"));
  const countQueriesWithHit = (limit) =>
    queries.filter(([query, expectedPath]) =>
      rankSections(query, index, limit).hits.some(({ path }) => path.match(expectedPath)),
    ).length;
  printTable("Unseen queries", [
    ["Queries", "First hit", "In the first three", "In the first six"],
    [queries.length, ...[1, 3, 6].map(countQueriesWithHit)].map(String),
  ]);
}
