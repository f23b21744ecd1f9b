// Client-side navigation: a link between reading pages replaces <main> with prefetched content, and falls back to a
// full page load. It uses the History API, because Safari is reported to dispatch clicks at the wrong coordinates after
// the Navigation API resets the scroll position (WebKit bug 309542).
import { UTILITY_PATHS } from "../../core/utility-paths.ts";
import { announceMessage } from "../../ui/announce.ts";
import { toSitePath } from "../../ui/site-path.ts";
import { disableLazyLayout, enableLazyLayout } from "./lazy-layout.ts";
import { type NavigationState, reloadIfPathChanged } from "./navigation-state.ts";
import { fetchPage, fetchTabs, hasPage, swapPage } from "./page-cache.ts";

/** A slower fetch falls back to a full page load, for which the browser shows progress and errors. */
const CONTENT_FETCH_TIMEOUT_MS = 1000;
/** Safari rate-limits `history.replaceState()`. */
const SCROLL_SAVE_DEBOUNCE_MS = 150;

const getSavedScrollY = (): number => history.state?.scrollY ?? 0;

function findRoutableLink({ target }: Event): HTMLAnchorElement | undefined {
  const link = (target as Element).closest?.<HTMLAnchorElement>("a[href]:not([target], [download])");
  if (!link?.href.startsWith(location.origin + toSitePath("/")) || link.search || !link.pathname.endsWith("/")) return;
  return Object.values(UTILITY_PATHS).some((path) => toSitePath(path) === link.pathname) ? undefined : link;
}

/** Resets focus as a page load does, so that the next Tab goes to the first link. */
function resetFocus(): void {
  document.body.tabIndex = -1;
  document.body.focus({ preventScroll: true });
  document.body.removeAttribute("tabindex");
}

export function initClientRouter(state: NavigationState): void {
  /** The clicked link whose content is being fetched. */
  let pendingLink: HTMLAnchorElement | undefined;
  let activePrefetch: { path: string; controller: AbortController } | undefined;
  let scrollTimer = 0;

  // The browser's own scroll restoration is lost when Back triggers a reload.
  function saveScroll(): void {
    if (location.pathname === state.path && scrollY !== getSavedScrollY()) history.replaceState({ scrollY }, "");
  }

  function showPage(path: string, isAtTop: boolean): void {
    if (path !== state.path) swapPage(state.path, path);
    if (isAtTop) enableLazyLayout();
    else disableLazyLayout();
    state.path = path;
    announceMessage(document.title);
    resetFocus();
  }

  function navigateToLink({ href, pathname, hash }: HTMLAnchorElement): void {
    saveScroll();
    if (href !== location.href) history.pushState(null, "", href);
    scrollTo(0, 0);
    showPage(pathname, !hash);
    // Unlike pushState, this scrolls to the fragment, sets :target and moves the sequential focus starting point.
    if (hash) location.replace(href);
  }

  async function fetchAndNavigate(link: HTMLAnchorElement): Promise<void> {
    pendingLink = link;
    await Promise.race([
      fetchPage(link.pathname),
      new Promise((resolve) => setTimeout(resolve, CONTENT_FETCH_TIMEOUT_MS)),
    ]);
    if (pendingLink !== link) return;
    pendingLink = undefined;
    if (hasPage(link.pathname)) return navigateToLink(link);
    state.isLeaving = true;
    location.assign(link.href);
  }

  function onClick(event: MouseEvent): void {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    // The latest click cancels any pending navigation, whether client-side or a full page load.
    if ((event.target as Element).closest?.("a[href]")) pendingLink = undefined;
    const link = findRoutableLink(event);
    if (!link) return;
    if (state.isLeaving) stop();
    state.isLeaving = false;

    const isCurrentPage = link.pathname === state.path;
    if (isCurrentPage && link.hash) {
      disableLazyLayout();
      return;
    }
    event.preventDefault();
    if (isCurrentPage || hasPage(link.pathname)) navigateToLink(link);
    else void fetchAndNavigate(link);
  }

  /** Aborts the previous prefetch, so that moving the pointer over many links does not saturate a slow connection. */
  function prefetchLink(event: Event): void {
    const path = findRoutableLink(event)?.pathname;
    if (!path || pendingLink || path === activePrefetch?.path || path === state.path || hasPage(path)) return;
    activePrefetch?.controller.abort();
    activePrefetch = { path, controller: new AbortController() };
    void fetchPage(path, activePrefetch.controller.signal);
  }

  window.onpopstate = () => {
    pendingLink = undefined;
    const shouldSwap = location.pathname !== state.path && hasPage(location.pathname);
    if (shouldSwap) showPage(location.pathname, !getSavedScrollY());
    else disableLazyLayout();
    reloadIfPathChanged(state);
    if (shouldSwap) scrollTo(0, getSavedScrollY());
  };
  addEventListener("scroll", () => {
    clearTimeout(scrollTimer);
    scrollTimer = window.setTimeout(saveScroll, SCROLL_SAVE_DEBOUNCE_MS);
  });
  if (getSavedScrollY() && !scrollY) scrollTo(0, getSavedScrollY());
  document.addEventListener("click", onClick);

  if ((navigator as { connection?: { saveData: boolean } }).connection?.saveData) return;
  addEventListener("pointerover", prefetchLink);
  addEventListener("focusin", prefetchLink);
  // On a page with a sidebar the next link is rarely a tab, so tabs are prefetched individually, like other pages.
  if (!document.querySelector(".sidebar")) void fetchTabs();
}
