import type { QuickIndex, SearchHit } from "../../core/search/quick-index.ts";
import { rankSections } from "../../core/search/rank.ts";
import { formatCount } from "../../core/text/format-count.ts";
import { fetchSummaries } from "../../ui/fetch-summaries.ts";
import { confirmConnection, loadEngine, searchFullText } from "../../ui/full-text-search.ts";
import { createHitItem, highlightTerms } from "./hit-item.ts";
import { SLOW_SEARCH_TIMEOUT_MS } from "./timeout.ts";

const MAX_QUICK_HIT_COUNT = 6;
const MAX_FULL_TEXT_HIT_COUNT = 6;

/** `submittedQuery` is the input's value if Enter was pressed while this module was loading. */
export function startSearch(dialog: HTMLDialogElement, index: QuickIndex, submittedQuery?: string): void {
  const input = dialog.querySelector("input") as HTMLInputElement;
  const status = dialog.querySelector("p") as HTMLElement;
  const list = dialog.querySelector("ol") as HTMLElement;
  const summaries = fetchSummaries();
  let latestSearchId = 0;

  /** Opens the first hit if Enter was pressed and the query has not changed since. */
  function openFirstHitIfSubmitted(): void {
    const firstLink = list.querySelector("a");
    if (submittedQuery !== input.value || !firstLink) return;
    submittedQuery = undefined;
    if (dialog.open) firstLink.click();
  }

  async function runSearch(): Promise<void> {
    const searchId = ++latestSearchId;
    const setStatus = (message: string) => searchId === latestSearchId && status.replaceChildren(message);
    const query = input.value.trim();
    const { hits, terms } = rankSections(query, index, MAX_QUICK_HIT_COUNT);
    const items = new Map<string, HTMLElement>();
    const formatResultCount = () => formatCount(items.size, "result");
    const findExcerptElement = ({ path }: SearchHit) => items.get(path)?.querySelector("p");

    // Appends `hit`. If it is already listed, it keeps its position and only its excerpt is updated.
    function addHit(hit: SearchHit): void {
      if (searchId !== latestSearchId) return;
      if (!items.has(hit.path)) items.set(hit.path, list.appendChild(createHitItem(hit, terms)));
      if (hit.excerpt) findExcerptElement(hit)?.replaceChildren(...highlightTerms(hit.excerpt, terms));
    }

    list.replaceChildren();
    hits.forEach(addHit);
    setStatus(query ? "Searching…" : "Type to search. Arrow keys choose, Enter opens, Esc closes.");
    if (!query) return;
    openFirstHitIfSubmitted();
    void summaries.then((summaryByPath) => {
      for (const hit of hits)
        if (!findExcerptElement(hit)?.textContent) addHit({ ...hit, excerpt: summaryByPath[hit.path] ?? "" });
    });
    const slowSearchTimer = setTimeout(
      () => setStatus(`${formatResultCount()} so far. Full-text search is slow to load.`),
      SLOW_SEARCH_TIMEOUT_MS,
    );
    try {
      (await searchFullText(query, terms, MAX_FULL_TEXT_HIT_COUNT)).forEach(addHit);
      if (!items.size) await confirmConnection();
      setStatus(items.size ? formatResultCount() : `Nothing found for "${query}". Try other words.`);
      openFirstHitIfSubmitted();
    } catch {
      setStatus(`${formatResultCount()} so far. Full-text search could not load: check your connection.`);
    }
    clearTimeout(slowSearchTimer);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const focusTargets = [input, ...list.querySelectorAll("a")];
    const focusIndex = focusTargets.indexOf(event.target as HTMLInputElement);
    if (event.key === "ArrowDown") focusTargets[(focusIndex + 1) % focusTargets.length]?.focus();
    else if (event.key === "ArrowUp") focusTargets.at(focusIndex - 1)?.focus();
    else if (event.key === "Enter" && focusIndex === 0) {
      submittedQuery = input.value;
      openFirstHitIfSubmitted();
    } else {
      // Typing while a hit has focus continues in the input.
      if (focusIndex > 0 && /^(\S|Backspace)$/.test(event.key) && !event.ctrlKey && !event.metaKey) input.focus();
      return;
    }
    event.preventDefault();
  }

  input.addEventListener("input", () => {
    submittedQuery = undefined;
    void runSearch();
  });
  dialog.addEventListener("keydown", onKeyDown);
  list.addEventListener("click", (event) => {
    if (!event.ctrlKey && !event.metaKey && (event.target as Element).closest("a")) dialog.close();
  });
  void runSearch();
  // A failure is reported when a search needs the engine.
  loadEngine().catch(() => {});
}
