// The only script that every page loads. Larger features are imported on demand.
import { type NavigationState, reloadIfPathChanged } from "../features/reading/navigation-state.ts";
import { listenForSearch } from "../features/search/open-search.ts";
import { announceMessage } from "../ui/announce.ts";
import { copyToClipboard } from "../ui/copy.ts";
import { switchTheme } from "../ui/theme.ts";

const state: NavigationState = { path: location.pathname, isLeaving: false };

addEventListener("click", (event) => {
  const control = (event.target as Element).closest?.<HTMLElement>("a, button");
  if (control?.id === "switch-theme") announceMessage(`${switchTheme()} theme`);
  else if (control?.matches("[data-copy]")) void copyToClipboard(control);
  else if (control?.id === "run-probes")
    import("../features/probes/run-probes.ts").then(
      (probes) => probes.default(control),
      () =>
        control.nextElementSibling?.replaceChildren(
          "Probes could not load. Check your connection, then reload the page.",
        ),
    );
  else if (control?.matches("a:not([href^='#'])") && !event.defaultPrevented) state.isLeaving = true;
});

listenForSearch();
for (const eventType of ["popstate", "pagehide"])
  addEventListener(eventType, () => (document.getElementById("search") as HTMLDialogElement).close());

if (!document.querySelector("[data-kind=utility]")) {
  window.onpopstate = () => reloadIfPathChanged(state);
  // If this import fails, links cause full page loads.
  window.onload = () =>
    import("../features/reading/after-load.ts").then((module) => module.default(state), console.warn);
  // Skipped on utility pages, where the site's tools would be listed with the user's tools.
  if ("modelContext" in document || "toolManager" in window || "modelContext" in navigator)
    import("../features/site-tools/register.ts").catch(console.warn);
}
