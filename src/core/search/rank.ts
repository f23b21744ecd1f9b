import { expandTerm } from "./expand-term.ts";
import { findDefinitions, findErrorSections } from "./names.ts";
import { getQueryWords } from "./query.ts";
import { type QuickIndex, type SearchHit, toDefaultAnchor, unpackPostings } from "./quick-index.ts";

/** A hit that scores below this fraction of the best score is dropped. */
const MIN_RELATIVE_SCORE = 0.15;

const PAGE_WEIGHT_RATIO = 0.15;
/** The score of each further hit on one page, or among the rules, is multiplied by this factor once more. */
const REPEAT_DECAY = 0.85;

function scoreSections(certaintyByTerm: Map<string, number>, index: QuickIndex): Map<number, number> {
  const scores = new Map<number, number>();
  for (const [term, certainty] of certaintyByTerm) {
    for (const [section, weight] of unpackPostings(index.terms[term] ?? "")) {
      scores.set(section, Math.max(scores.get(section) ?? 0, certainty * weight));
    }
  }
  // A match in a page's opening also raises the score of its other sections.
  for (const [openingSection, weight] of [...scores]) {
    const [page, heading] = index.sections[openingSection] ?? [];
    for (let section = openingSection + 1; !heading && index.sections[section]?.[0] === page; section++) {
      scores.set(section, (scores.get(section) ?? 0) + PAGE_WEIGHT_RATIO * weight);
    }
  }
  return scores;
}

function toSearchHit(section: number, index: QuickIndex): SearchHit {
  const [page = 0, heading = "", anchor = toDefaultAnchor(heading)] = index.sections[section] ?? [];
  const [path = "", title = ""] = index.pages[page] ?? [];
  return heading ? { path: `${path}#${anchor}`, title: heading, page: title } : { path, title, page: "" };
}

export interface Ranking {
  hits: SearchHit[];
  /** The index terms of the query, with typos corrected and unknown words omitted. */
  terms: string[];
}

/** A section matches if it has any word of the query. Rare words weigh more, as does matching more of the words. */
export function rankSections(query: string, index: QuickIndex, limit: number): Ranking {
  const vocabulary = Object.keys(index.terms);
  const totalsBySection = new Map<number, { score: number; covered: number }>();
  const terms: string[] = [];

  for (const [word, queryWeight] of getQueryWords(query, index)) {
    const certaintyByTerm = expandTerm(word, index, vocabulary);
    const scores = scoreSections(certaintyByTerm, index);
    terms.push(...[...certaintyByTerm.keys()].slice(0, 1));
    const rarity = queryWeight * Math.log(1 + index.sections.length / scores.size);
    for (const [section, weight] of scores) {
      const { score = 0, covered = 0 } = totalsBySection.get(section) ?? {};
      totalsBySection.set(section, { score: score + rarity * weight, covered: covered + rarity });
    }
  }

  const sortByScore = <T extends { score: number }>(all: T[]) => all.sort((a, b) => b.score - a.score);
  const scored = [...totalsBySection].map(([section, { score, covered }]) => ({
    hit: toSearchHit(section, index),
    score: score * Math.sqrt(covered),
  }));
  const decayByGroup = new Map<string, number>();
  for (const entry of sortByScore(scored)) {
    const group = entry.hit.path.replace(/#.*|(?<=^\/rules\/).*/, "");
    const decay = decayByGroup.get(group) ?? 1;
    entry.score *= decay;
    decayByGroup.set(group, decay * REPEAT_DECAY);
  }
  const ranked = sortByScore(scored).slice(0, limit);
  const minScore = (ranked[0]?.score ?? 0) * MIN_RELATIVE_SCORE;
  const exactMatches = [...findDefinitions(query, index), ...findErrorSections(query, index)].map((section) =>
    toSearchHit(section, index),
  );
  const matches = ranked
    .filter(({ hit, score }) => score >= minScore && !exactMatches.some(({ path }) => path === hit.path))
    .map(({ hit }) => hit);
  return { hits: [...exactMatches, ...matches].slice(0, limit), terms };
}
