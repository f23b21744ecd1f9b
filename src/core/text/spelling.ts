import { distance } from "fastest-levenshtein";

const MAX_CACHE_SIZE = 2000;

/** Lower case without separators, so that `input_schema` and `InputSchema` compare equal. */
export const normalizeIdentifier = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

const sortLetters = (word: string) => [...word].sort().join("");

function isTypo(input: string, expected: string): boolean {
  if (expected.length < 4 || input[0] !== expected[0] || Math.abs(input.length - expected.length) > 2) return false;
  const editDistance = distance(input, expected);
  return (
    editDistance <= (expected.length > 9 ? 2 : 1) ||
    (editDistance === 2 && sortLetters(input) === sortLetters(expected))
  );
}

/** Returns a function from a misspelled name to its match in `validNames`. Results are cached, since files repeat names. */
export function createSpellChecker(validNames: readonly string[]): (name: string) => string | undefined {
  const normalizedNames = validNames.map(normalizeIdentifier);
  const cache = new Map<string, string | undefined>();
  return (name) => {
    if (name.length > 40) return undefined;
    if (!cache.has(name)) {
      if (cache.size >= MAX_CACHE_SIZE) cache.clear();
      const input = normalizeIdentifier(name);
      const exactMatch = validNames[normalizedNames.indexOf(input)];
      cache.set(name, exactMatch ?? validNames[normalizedNames.findIndex((word) => isTypo(input, word))]);
    }
    return cache.get(name);
  };
}
