import { MAX_QUERY_LENGTH } from "../../core/search/query.ts";
import { rankSections } from "../../core/search/rank.ts";
import { fetchQuickIndex } from "../../ui/fetch-quick-index.ts";
import { fetchSummaries } from "../../ui/fetch-summaries.ts";
import { searchFullText } from "../../ui/full-text-search.ts";

const MAX_HIT_COUNT = 5;

export default async function searchReference(query: string) {
  if (query.length > MAX_QUERY_LENGTH) return { error: `Send a query of at most ${MAX_QUERY_LENGTH} characters.` };
  const [index, summaries] = await Promise.all([fetchQuickIndex(), fetchSummaries()]);
  const { hits, terms } = rankSections(query, index, MAX_HIT_COUNT);
  const quickHits = hits.map((hit) => ({ ...hit, excerpt: summaries[hit.path] }));
  const fullTextHits = await searchFullText(query, terms, MAX_HIT_COUNT);
  return { results: [...new Map([...quickHits, ...fullTextHits].map((hit) => [hit.path, hit])).values()] };
}
