import { removeNoise } from "../core/search/query.ts";
import type { SearchHit } from "../core/search/quick-index.ts";
import { isStopWord, splitWords, toTerm } from "../core/search/terms.ts";
import { toSitePath } from "./site-path.ts";

interface Pagefind {
  init(): Promise<void>;
  search(query: string): Promise<{ results: { data(): Promise<PagefindRecord> }[] }>;
}

interface PagefindRecord {
  url: string;
  content: string;
  plain_excerpt: string;
  meta: { title: string; page?: string };
}

const basePath = toSitePath("/pagefind/");
let engine: Promise<Pagefind> | undefined;

/** Pagefind caches failed fetches, so the next search must create a new instance. */
function resetEngineAndThrow(error: unknown): never {
  engine = undefined;
  throw error;
}

async function startEngine(): Promise<Pagefind> {
  const { createInstance } = await import(/* @vite-ignore */ `${basePath}pagefind.js`);
  const pagefind: Pagefind = createInstance({ basePath, baseUrl: "/", noWorker: true, excerptLength: 24 });
  await pagefind.init();
  return pagefind;
}

export function loadEngine(): Promise<Pagefind> {
  engine ??= startEngine().catch(resetEngineAndThrow);
  return engine;
}

/** Rejects if the site is unreachable. Pagefind treats a failed fetch as an empty result. */
export const confirmConnection = (): Promise<unknown> =>
  fetch(`${basePath}pagefind-entry.json`, { cache: "no-store" }).catch(resetEngineAndThrow);

/** Pagefind requires every word to match, so this retries with `correctedTerms` if `query` has no results. */
export async function searchFullText(query: string, correctedTerms: string[], limit: number): Promise<SearchHit[]> {
  const cleanedQuery = removeNoise(query)
    .split(/\s+/)
    .filter((word) => !isStopWord(word.toLowerCase()))
    .join(" ");
  const pagefind = await loadEngine();
  let { results } = await pagefind.search(cleanedQuery);
  if (!results.length) ({ results } = await pagefind.search(correctedTerms.join(" ")));
  const records = await Promise.all(results.slice(0, limit).map((result) => result.data())).catch(resetEngineAndThrow);
  // Pagefind also matches any prefix of a query word, even a single letter, so those results are filtered out.
  const prefixes = [...splitWords(cleanedQuery), ...correctedTerms].map((word) => toTerm(word).slice(0, 4));
  const isMatch = ({ content, meta }: PagefindRecord) =>
    splitWords(`${meta.title} ${content}`).some((word) => prefixes.some((prefix) => word.startsWith(prefix)));
  return records.filter(isMatch).map(({ url, plain_excerpt, meta }) => ({
    path: url,
    title: meta.title,
    page: meta.page ?? "",
    excerpt: plain_excerpt.replaceAll("&lt;", "<").replaceAll("&gt;", ">"),
  }));
}
