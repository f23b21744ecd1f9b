// Features of a reading page that are deferred until after the load event.
import { initClientRouter } from "./client-router.ts";
import type { NavigationState } from "./navigation-state.ts";
import { highlightCurrentSection } from "./outline.ts";
import { loadSidebarScript } from "./page-cache.ts";

export default function enhanceReading(state: NavigationState): void {
  // Only a build generates the content files, so in development every link causes a full page load.
  if (!import.meta.env.DEV) initClientRouter(state);
  for (const eventType of ["scroll", "resize", "hashchange"]) addEventListener(eventType, highlightCurrentSection);
  if (scrollY) highlightCurrentSection();
  loadSidebarScript();
}
