import type { QuickIndex } from "./quick-index.ts";

const GLOBAL_PREFIX = /^(window|document|navigator)\./;

/** Lowercase, without quotes, call parentheses or optional chaining. */
export const normalizeName = (text: string): string =>
  text
    .toLowerCase()
    .replace(/["'`‘’“”?]|\([^()]*\)\W*$/g, "")
    .trim();

/**
 * The sections that define the API name `query`, best first. A prefix is dropped only if the name is unknown with it,
 * since `navigator.modelContext` and `document.modelContext` have different definitions.
 */
export function findDefinitions(query: string, { names }: QuickIndex): number[] {
  let name = normalizeName(query);
  while (!Object.hasOwn(names, name)) {
    if (!GLOBAL_PREFIX.test(name)) return [];
    name = name.replace(GLOBAL_PREFIX, "");
  }
  return names[name] ?? [];
}

/** The sections whose heading is an error message that `query` contains, longest message first. */
export function findErrorSections(query: string, { sections }: QuickIndex): number[] {
  return sections
    .map(([, heading], section) => ({ section, message: /^\w*Error: (.+)/.exec(heading)?.[1] ?? "" }))
    .filter(({ message }) => message && query.includes(message))
    .sort((a, b) => b.message.length - a.message.length)
    .map(({ section }) => section);
}
