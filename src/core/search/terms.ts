import { stemmer } from "stemmer";

const STOP_WORDS = new Set(
  `a about am an and any are as at be been but by can could did do does for from has have how i if in into is it
  its me my of on or our s should so t than that the their them then there these they this to was we were what when where which
  who why will with would you your`.split(/\s+/),
);

/** Each word of a text, followed by its parts if it is an identifier: `readOnlyHint` also yields read, only and hint. */
export function splitIdentifiers(text: string): string[][] {
  return [
    ...text
      .replace(/\b(?:can|wo|[a-z]+?)n['’]t\b|\bcannot\b/gi, "not")
      .matchAll(/[\p{L}\p{N}]+(?:[._-][\p{L}\p{N}]+)*/gu),
  ].map(([name]) => {
    const segments = name.split(/[._-]/);
    const camelCaseParts = segments.flatMap((piece) => piece.split(/(?<=\p{Ll})(?=\p{Lu})/u));
    return [...new Set([segments.join(""), ...segments, ...camelCaseParts].map((word) => word.toLowerCase()))];
  });
}

export const splitWords = (text: string): string[] => splitIdentifiers(text).flat();

export const isStopWord = (word: string): boolean => STOP_WORDS.has(word);

export const toTerm = (word: string): string => stemmer(word);

export const toTerms = (text: string): string[] =>
  splitWords(text)
    .filter((word) => !isStopWord(word))
    .map(toTerm);
