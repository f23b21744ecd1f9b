export const QUICK_INDEX_PATH = "/search.json";
/** Each section's opening words, by path. They load after the index, which works without them. */
export const SUMMARIES_PATH = "/search-summaries.json";

/** The small index that gives the first hits, while the full-text engine loads. */
export interface QuickIndex {
  pages: [path: string, title: string][];
  /** The anchor is omitted where it equals `toDefaultAnchor(heading)`. */
  sections: [page: number, heading: string, anchor?: string][];
  /** For each term, its postings as `packPostings` writes them. */
  terms: Record<string, string>;
  /** For each query term, the site's terms with the same meaning. */
  synonyms: Record<string, string[]>;
  /** For each API name as `normalizeName` writes it, the sections that define it, best first. */
  names: Record<string, number[]>;
}

export const toDefaultAnchor = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

export type Posting = [section: number, weight: number];

/** One character for each posting's offset from the previous section, then one for each weight. This compresses best. */
const FIRST_CODE = 35;

export function packPostings(postings: Posting[]): string {
  const steps = postings.map(([section], index) => section - (postings[index - 1]?.[0] ?? 0));
  const numbers = [...steps, ...postings.map(([, weight]) => weight)];
  return String.fromCharCode(...numbers.map((number) => number + FIRST_CODE));
}

export function* unpackPostings(packed: string): Generator<Posting> {
  const postingCount = packed.length / 2;
  for (let index = 0, section = 0; index < postingCount; index++) {
    section += packed.charCodeAt(index) - FIRST_CODE;
    yield [section, packed.charCodeAt(postingCount + index) - FIRST_CODE];
  }
}

export interface SearchHit {
  /** From the site's root, with the section's anchor. */
  path: string;
  title: string;
  /** The page's title, when the hit is a section of it. */
  page: string;
  excerpt?: string;
}
