import type { SearchHit } from "../../core/search/quick-index.ts";
import { splitWords, toTerm } from "../../core/search/terms.ts";
import { createElement } from "../../ui/dom.ts";
import { toSitePath } from "../../ui/site-path.ts";

export function highlightTerms(text: string, terms: string[]): (Node | string)[] {
  const isMatch = (segment: string) => splitWords(segment).some((word) => terms.includes(toTerm(word)));
  return text
    .split(/([\p{L}\p{N}]+)/u)
    .map((segment, index) => (index % 2 && isMatch(segment) ? createElement("mark", {}, segment) : segment));
}

export function createHitItem({ path, title, page }: SearchHit, terms: string[]): HTMLLIElement {
  const name = createElement("b", {}, ...highlightTerms(title, terms));
  const link = createElement(
    "a",
    { href: toSitePath(path) },
    name,
    " ",
    createElement("small", {}, page),
    createElement("p", {}),
  );
  return createElement("li", {}, link);
}
