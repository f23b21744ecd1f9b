// Lets the browser skip layout for the offscreen part of a long reference page while it is scrolled to the top. Skipped
// elements have estimated heights, so this is disabled on the first scroll or key press: fragment links, the End key
// and scroll restoration need exact heights.
const LAZY_LAYOUT_ATTRIBUTE = "data-unscrolled";

export function disableLazyLayout(): void {
  document.querySelector("main")?.removeAttribute(LAZY_LAYOUT_ATTRIBUTE);
}

function onScroll(): void {
  if (scrollY) disableLazyLayout();
}

export function enableLazyLayout(): void {
  document.querySelector("main[data-kind=reference]")?.setAttribute(LAZY_LAYOUT_ATTRIBUTE, "");
  addEventListener("scroll", onScroll);
  addEventListener("keydown", disableLazyLayout);
}
