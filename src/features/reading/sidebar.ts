// Each page has a sidebar of its own, which is swapped with <main>. This carries the scroll position and the keyboard
// focus over to the new one, and keeps the current page's link in view. Only pages with a sidebar load it.

/** The minimum gap between the current page's link and the list's edges, so that its neighbors show. */
const EDGE_MARGIN_PX = 48;

let scrollTop = 0;
let clickedLink: { href: string; top: number; hasKeyboardFocus: boolean } | undefined;

const findList = () => document.querySelector<HTMLElement>(".sidebar div");

function revealCurrentLink(list: HTMLElement): void {
  const link = list.querySelector("[aria-current]")?.getBoundingClientRect();
  if (!link) return;
  const { top, bottom, height } = list.getBoundingClientRect();
  if (link.top < top + EDGE_MARGIN_PX || link.bottom > bottom - EDGE_MARGIN_PX)
    list.scrollTop += link.top - top - height / 2;
}

function restorePosition(): void {
  const list = findList();
  const clicked = clickedLink;
  clickedLink = undefined;
  if (!list?.checkVisibility()) return;
  const link = list.querySelector<HTMLAnchorElement>("[aria-current]");
  if (link && link.href === clicked?.href) {
    // Another branch may have collapsed above it, so restore the link's viewport position rather than `scrollTop`.
    list.scrollTop += link.getBoundingClientRect().top - clicked.top;
    if (clicked.hasKeyboardFocus) link.focus({ preventScroll: true });
  } else {
    list.scrollTop = scrollTop;
    revealCurrentLink(list);
  }
}

function recordClick({ target, detail }: MouseEvent): void {
  const link = (target as Element).closest?.<HTMLAnchorElement>(".sidebar a");
  // After a mouse click the focus stays out of the sidebar, so that the arrow keys scroll the page.
  clickedLink = link
    ? { href: link.href, top: link.getBoundingClientRect().top, hasKeyboardFocus: !detail }
    : undefined;
}

function recordScroll({ target }: Event): void {
  const list = findList();
  if (list && target === list) scrollTop = list.scrollTop;
}

function onToggle({ target }: Event): void {
  const list = findList();
  if (list && target === list.parentElement) revealCurrentLink(list);
}

// Capturing, since the click handler that swaps the page runs first otherwise, and the other two events do not bubble.
addEventListener("click", recordClick, true);
addEventListener("scroll", recordScroll, true);
addEventListener("toggle", onToggle, true);
new MutationObserver((records) => {
  if (records.some(({ addedNodes }) => (addedNodes[0] as Element | undefined)?.matches?.(".sidebar")))
    restorePosition();
}).observe(document.body, { childList: true });

const initialList = findList();
// The reader may have scrolled it while this module loaded.
if (initialList?.checkVisibility() && !initialList.scrollTop) revealCurrentLink(initialList);
scrollTop = initialList?.scrollTop ?? 0;

export {};
