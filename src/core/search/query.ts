import type { QuickIndex } from "./quick-index.ts";
import { isStopWord, splitIdentifiers, toTerm } from "./terms.ts";

export const MAX_QUERY_LENGTH = 2000;
const MAX_WORD_COUNT = 60;
/** The weight of a filler word, and of a word inside an identifier or phrase that the index has as a whole. */
const LOW_WEIGHT = 0.4;
const FILLER_WORD =
  /^(webmcp|need|want|use|using|way|make|keep|know|tell|good|really|actually|possible|help|just|still)$/;

/** Parts of a pasted error message that do not identify the error. */
const NOISE_PATTERNS = [
  // A stack trace. The search field replaces its line breaks with spaces.
  /\s+at (?:async |new )?(?:\S+ (?:\[as \S+\] )?\()?\S+:\d+:\d+.*/s,
  /\S*@\S+:\d+:\d+|\S+\.[cm]?[jt]sx?:\d+(?::\d+)?/g,
  /\bhttps?:\/\/[^\s/'"]+/g,
  /\bUncaught(?: \(in promise\))?|Failed to execute '\w+' on '\w+':(?=\s*\S)/g,
];

/** Removes stack traces, locations and URLs from a query, unless nothing would remain. */
export const removeNoise = (query: string): string =>
  NOISE_PATTERNS.reduce((text, noise) => text.replace(noise, " "), query.slice(0, MAX_QUERY_LENGTH)).trim() || query;

/** Returns the words of a query, each with its weight. */
export function getQueryWords(query: string, { terms, synonyms }: QuickIndex): Map<string, number> {
  const names = splitIdentifiers(removeNoise(query)).slice(0, MAX_WORD_COUNT);
  // "log in" is a phrase with a meaning of its own, and "output schema" may be outputSchema.
  const pairs = names.slice(1).map(([whole], position) => `${names[position]?.[0]}${whole}`);
  const isPhrase = (pair = "") => Object.hasOwn(synonyms, toTerm(pair));
  const words = names.flatMap(([whole = "", ...parts], position): [string, number][] => {
    const partWeight = Object.hasOwn(terms, toTerm(whole)) ? LOW_WEIGHT / parts.length : 1;
    const hasLowWeight = FILLER_WORD.test(whole) || isPhrase(pairs[position - 1]) || isPhrase(pairs[position]);
    return [
      ...parts.map((part): [string, number] => [part, hasLowWeight ? LOW_WEIGHT : partWeight]),
      [whole, hasLowWeight ? LOW_WEIGHT : 1],
    ];
  });
  for (const pair of pairs) {
    if (isPhrase(pair)) words.push([pair, 1.5]);
    // The longer the query, the more likely that two adjacent words form a term by chance.
    else if (Object.hasOwn(terms, toTerm(pair))) words.push([pair, 1 / pairs.length ** 2]);
  }
  const significantWords = words.filter(([word]) => !isStopWord(word));
  return new Map((significantWords.length ? significantWords : words).sort((a, b) => a[1] - b[1]));
}
