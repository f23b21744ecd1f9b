import { hasSidebar, type PageKind } from "../core/page-kind.ts";
import referenceStyles from "../styles/reference-pages.css?inline";
import sidebarStyles from "../styles/sidebar.css?inline";

const FIGURES = import.meta.glob<string>("../styles/figures/*.css", {
  query: "?inline",
  import: "default",
  eager: true,
});

/**
 * Returns the CSS that a page needs in addition to site.css. A file in styles/figures is included if `html` uses the
 * class of the same name. These styles persist across client-side navigation, so each rule must be scoped to a class or
 * attribute.
 */
export function getPageStyles(kind: PageKind, html: string): string {
  const classes = new Set([...html.matchAll(/ class="([^"]*)"/g)].flatMap(([, names = ""]) => names.split(" ")));
  const figures = [...classes].map((name) => FIGURES[`../styles/figures/${name}.css`] ?? "");
  return [hasSidebar(kind) ? sidebarStyles : "", kind === "reference" ? referenceStyles : "", ...figures].join("");
}
