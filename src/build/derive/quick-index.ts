import { normalizeName } from "../../core/search/names.ts";
import { type Posting, packPostings, type QuickIndex, toDefaultAnchor } from "../../core/search/quick-index.ts";
import { splitIdentifiers, toTerm, toTerms } from "../../core/search/terms.ts";
import { PLACEHOLDER_URL } from "../../node/publish/placeholder.ts";
import type { BuiltPage } from "./built-pages.ts";
import { getSectionPath, type Section, summarizeSection } from "./sections.ts";

export const HINTS_FILE = "content/search-hints.json";

/** The words that people search with, where the pages use others. */
interface Hints {
  /** By the site's own words. A hyphen joins a phrase of two words. */
  synonyms: Record<string, string>;
  /** Extra terms, by the path of the section that they should find. */
  sections: Record<string, string>;
}

/** Keeps the first search equally quick however the site grows. Pagefind still finds the rest. */
const MAX_SECTION_COUNT = 600;
const COMMON_TERM_SECTION_COUNT = 8;
const PASSING_MENTION_WEIGHT = 2;
const TYPICAL_LENGTH = 60;
const PROMINENCE: Partial<Record<BuiltPage["group"], number>> = { tab: 1.15, utility: 1.1, rule: 0.65 };

/** BM25 for the body, plus a fixed amount for the heading, keywords, links and hints that name the section. */
function computeTermWeights(
  { page, heading, prose, code, names }: Section,
  linkTexts: string,
  hint = "",
): Map<string, number> {
  const weights = new Map<string, number>();
  const addWeight = (terms: string[], weight: number) => {
    for (const term of new Set(terms)) weights.set(term, (weights.get(term) ?? 0) + weight);
  };
  const body = toTerms(`${heading} ${prose}`);
  const damping = 1.2 * (0.4 + (0.6 * body.length) / TYPICAL_LENGTH);
  for (const [term, { length }] of Map.groupBy(body, (term) => term))
    addWeight([term], (1.6 * length) / (length + damping));
  addWeight(toTerms(code), 0.3);
  const name = toTerms(heading.replace(/^\d+\. /, "") || page.title);
  // An API member is found by its exact name. Its parts are common words (tool, name), which must not bury the guides.
  const titleWeight = names.length ? 0 : heading || page.group === "rule" ? 1.7 : 3;
  addWeight(name, 0.5 + titleWeight / Math.max(name.length, 1));
  addWeight(toTerms(heading ? page.title : page.keywords), heading ? 0.4 : 0.9);
  // A rule's page restates what the tabs teach, so it comes first only for its whole id.
  if (page.group === "rule") addWeight(toTerms(page.keywords).slice(0, 1), 1);
  if (names.length) {
    const compoundNames = splitIdentifiers(heading || page.title.replace(/.*: /, "")).filter(
      (parts) => parts.length > 1,
    );
    addWeight(
      compoundNames.map(([wholeName = ""]) => toTerm(wholeName)),
      2,
    );
    // The first sentence of a definition states its purpose.
    addWeight(toTerms(prose.split(". ", 1).join()), 0.5);
  }
  addWeight(toTerms(linkTexts), 0.3);
  addWeight(toTerms(hint), 1.3);
  return weights;
}

/** How the other pages name each section, by its path. */
function collectLinkTexts(sections: Section[]): Map<string, string> {
  const texts = new Map<string, string>();
  for (const { page, links } of sections) {
    for (const [href, text] of links) {
      const path = href.startsWith("#") ? page.path + href : href.replace(PLACEHOLDER_URL.base, "/");
      texts.set(path, `${texts.get(path) ?? ""} ${text}`);
    }
  }
  return texts;
}

function buildPostings(sections: Section[], hints: Hints): QuickIndex["terms"] {
  const linkTexts = collectLinkTexts(sections);
  const postings = new Map<string, Posting[]>();
  const weightsBySection = sections.map((section) =>
    computeTermWeights(section, linkTexts.get(getSectionPath(section)) ?? "", hints.sections[getSectionPath(section)]),
  );
  const occurrencesByTerm = Map.groupBy(
    weightsBySection.flatMap((weights) => [...weights.keys()]),
    (term) => term,
  );
  for (const [number, section] of sections.entries()) {
    const summaryTerms = new Set(toTerms(summarizeSection(section)));
    for (const [term, weight] of weightsBySection[number] ?? []) {
      const roundedWeight = Math.ceil(3 * weight * (PROMINENCE[section.page.group] ?? 1));
      // A passing mention of a common term hardly affects the ranking. Full-text search still finds it.
      const isCommon = (occurrencesByTerm.get(term)?.length ?? 0) >= COMMON_TERM_SECTION_COUNT;
      if (isCommon && roundedWeight <= PASSING_MENTION_WEIGHT && !summaryTerms.has(term)) continue;
      if (!postings.has(term)) postings.set(term, []);
      postings.get(term)?.push([number, roundedWeight]);
    }
  }
  return Object.fromEntries([...postings.keys()].sort().map((term) => [term, packPostings(postings.get(term) ?? [])]));
}

function indexNames(sections: Section[]): QuickIndex["names"] {
  // Within a rank, a name with a page of its own precedes a member: the toolname attribute, then event.toolName.
  const isMember = (section: number) => Number(Boolean(sections[section]?.heading));
  const definitions = sections
    .flatMap(({ names }, section) => names.map(([name, rank]) => ({ name: normalizeName(name), rank, section })))
    .sort((a, b) => a.rank - b.rank || isMember(a.section) - isMember(b.section));
  const definitionsByName = Map.groupBy(definitions, ({ name }) => name);
  // A tab's title leads to the tab first: "tools" is also an attribute of ToolSource.
  for (const [section, { page, heading }] of sections.entries()) {
    const name = normalizeName(page.title);
    if (page.group === "tab" && !heading) definitionsByName.get(name)?.unshift({ name, rank: 0, section });
  }
  return Object.fromEntries(
    [...definitionsByName].map(([name, entries]) => [name, [...new Set(entries.map(({ section }) => section))]]),
  );
}

export function buildQuickIndex(allSections: Section[], hints: Hints): QuickIndex {
  const paths = new Set(allSections.map(getSectionPath));
  const unknownPath = Object.keys(hints.sections).find((path) => !paths.has(path));
  if (unknownPath) throw new Error(`${HINTS_FILE}: there is no section at ${unknownPath}`);

  const sections = allSections.slice(0, MAX_SECTION_COUNT);
  const firstOmittedSection = allSections[MAX_SECTION_COUNT];
  if (firstOmittedSection) {
    console.warn(
      `The quick index is full. From ${getSectionPath(firstOmittedSection)} on, only full-text search finds a section.`,
    );
  }
  const pages = [...new Set(sections.map(({ page }) => page))];
  const termsBySynonym = new Map<string, string[]>();
  for (const [siteWords, queryWords] of Object.entries(hints.synonyms)) {
    for (const term of queryWords.split(" ").map((word) => toTerm(word.replace("-", "")))) {
      termsBySynonym.set(term, [...new Set([...(termsBySynonym.get(term) ?? []), ...toTerms(siteWords)])]);
    }
  }
  return {
    pages: pages.map(({ path, title }) => [path, title]),
    sections: sections.map(({ page, anchor, heading }) =>
      anchor === toDefaultAnchor(heading) ? [pages.indexOf(page), heading] : [pages.indexOf(page), heading, anchor],
    ),
    terms: buildPostings(sections, hints),
    synonyms: Object.fromEntries(termsBySynonym),
    names: indexNames(sections),
  };
}
