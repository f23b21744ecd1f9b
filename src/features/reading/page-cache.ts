// The cache of prefetched and visited pages, for client-side navigation.
import { PAGE_CONTENT_FILE, type PageContent, TAB_CONTENTS_PATH } from "../../core/page-content.ts";
import { toSitePath } from "../../ui/site-path.ts";

const getMainElement = () => document.querySelector("main") as HTMLElement;
const { build } = getMainElement().dataset;
const fetchedPages = new Map<string, PageContent>();
const pendingRequests = new Map<string, Promise<void>>();
/** Retains each page's DOM nodes, so that Back restores their state. */
const visitedPages = new Map<string, { title: string; nodes: Element[] }>();
const addedStyles = new Set([
  "",
  [...document.querySelectorAll("style ~ style")].map((style) => style.textContent).join(""),
]);

async function fetchContents(url: string, options: RequestInit): Promise<void> {
  try {
    const contents: PageContent[] = [await (await fetch(url, options)).json()].flat();
    for (const content of contents) if (content.build === build) fetchedPages.set(toSitePath(content.path), content);
  } catch {
    // The router falls back to a full page load.
  }
}

export const hasPage = (path: string): boolean => visitedPages.has(path) || fetchedPages.has(path);

export const fetchTabs = (): Promise<void> => fetchContents(toSitePath(TAB_CONTENTS_PATH), { priority: "low" });

export function fetchPage(path: string, signal: AbortSignal | null = null): Promise<void> {
  const request =
    pendingRequests.get(path) ??
    fetchContents(path + PAGE_CONTENT_FILE, { signal }).finally(() => pendingRequests.delete(path));
  pendingRequests.set(path, request);
  return request;
}

/** Uses a constructed stylesheet, because the CSP allows only the inline styles of the initial document. */
function addStyles(styles: string): void {
  if (addedStyles.has(styles)) return;
  addedStyles.add(styles);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  document.adoptedStyleSheets.push(sheet);
}

function createPageNodes({ title, styles, head, main }: PageContent) {
  addStyles(styles);
  const container = document.createElement("div");
  container.innerHTML = main + head;
  return { title, nodes: [...container.children] };
}

export function loadSidebarScript(): void {
  if (document.querySelector(".sidebar")) import("./sidebar.ts").catch(console.warn);
}

/** Replaces the displayed page. `hasPage(nextPath)` must be true. */
export function swapPage(currentPath: string, nextPath: string): void {
  const { title, nodes } = visitedPages.get(nextPath) ?? createPageNodes(fetchedPages.get(nextPath) as PageContent);
  const [main, ...tags] = nodes;
  const [oldMain, oldTags] = [getMainElement(), document.querySelectorAll("[data-page]")];
  visitedPages.set(currentPath, { title: document.title, nodes: [oldMain, ...oldTags] });

  document.title = title;
  for (const tag of oldTags) tag.remove();
  document.head.append(...tags);
  // The sidebar is one of `tags`, and belongs before <main> rather than in <head>.
  oldMain.replaceWith(...tags.filter((tag) => tag.matches("nav")), main as Element);
  loadSidebarScript();
  for (const link of document.querySelectorAll<HTMLAnchorElement>(".top a"))
    link.ariaCurrent = link.pathname === nextPath && !link.hash ? "page" : null;
}
