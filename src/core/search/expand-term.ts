import type { QuickIndex } from "./quick-index.ts";
import { toTerm } from "./terms.ts";

/** Whether the Damerau-Levenshtein distance between `a` and `b` is at most `maxEditCount`. */
function isWithinEditDistance(a: string, b: string, maxEditCount: number): boolean {
  if (Math.abs(a.length - b.length) > maxEditCount) return false;
  let prefixLength = 0;
  while (prefixLength < a.length && a[prefixLength] === b[prefixLength]) prefixLength++;
  if (prefixLength === a.length && prefixLength === b.length) return true;
  if (maxEditCount === 0) return false;
  const matchesAfterSkipping = (fromA: number, fromB: number) =>
    isWithinEditDistance(a.slice(prefixLength + fromA), b.slice(prefixLength + fromB), maxEditCount - 1);
  return (
    matchesAfterSkipping(1, 1) ||
    matchesAfterSkipping(1, 0) ||
    matchesAfterSkipping(0, 1) ||
    (a[prefixLength] === b[prefixLength + 1] && a[prefixLength + 1] === b[prefixLength] && matchesAfterSkipping(2, 2))
  );
}

/** Returns the index terms that `word` may stand for, each with a certainty from 0 to 1, most certain first. */
export function expandTerm(word: string, index: QuickIndex, vocabulary: string[]): Map<string, number> {
  const term = toTerm(word);
  const certaintyByTerm = new Map<string, number>();
  const addTerms = (terms: string[], certainty: number) => {
    const sortedByFrequency = terms.toSorted((a, b) => (index.terms[b]?.length ?? 0) - (index.terms[a]?.length ?? 0));
    for (const candidate of sortedByFrequency)
      if (!certaintyByTerm.has(candidate)) certaintyByTerm.set(candidate, certainty);
  };
  const filterVocabulary = (test: (candidate: string) => boolean) => vocabulary.filter(test);

  if (Object.hasOwn(index.terms, term)) addTerms([term], 1);
  if (Object.hasOwn(index.synonyms, term)) addTerms(index.synonyms[term] ?? [], 0.7);
  const isKnown = certaintyByTerm.size > 0;
  if (!isKnown || word.length > 3)
    addTerms(
      filterVocabulary((candidate) => candidate.startsWith(word)),
      isKnown ? 0.35 : 0.8,
    );
  // A partly typed word can be longer than its stem: "authenticat".
  if (!certaintyByTerm.size)
    addTerms(
      filterVocabulary(
        (candidate) => candidate.length > 4 && word.length - candidate.length < 5 && word.startsWith(candidate),
      ),
      0.7,
    );
  if (!isKnown && word.length > 3)
    addTerms(
      filterVocabulary(
        (candidate) => isWithinEditDistance(term, candidate, 1) || isWithinEditDistance(word, candidate, 1),
      ),
      0.7,
    );
  if (!certaintyByTerm.size && word.length > 3)
    addTerms(
      filterVocabulary((candidate) => candidate.includes(term)),
      0.7,
    );
  if (!certaintyByTerm.size && word.length > 6) {
    addTerms(
      filterVocabulary(
        (candidate) =>
          isWithinEditDistance(term, candidate, 2) ||
          (candidate.length > 4 && isWithinEditDistance(word.slice(0, candidate.length), candidate, 1)),
      ),
      0.5,
    );
  }
  return certaintyByTerm;
}
