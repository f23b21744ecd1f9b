// Opens the dialog immediately, so that no keystroke is lost, and loads the search code on demand.
import { fetchQuickIndex } from "../../ui/fetch-quick-index.ts";
import { SLOW_SEARCH_TIMEOUT_MS } from "./timeout.ts";

export function listenForSearch(): void {
  const button = document.getElementById("open-search") as HTMLElement;
  const dialog = document.getElementById("search") as HTMLDialogElement;
  const setStatus = (message: string) => dialog.querySelector("p")?.replaceChildren(message);
  let isLoadStarted = false;
  let submittedQuery: string | undefined;

  function loadSearch(): void {
    if (isLoadStarted) return;
    isLoadStarted = true;
    const template = dialog.querySelector("template");
    template?.replaceWith(template.content);
    const slowLoadTimer = setTimeout(
      setStatus,
      SLOW_SEARCH_TIMEOUT_MS,
      "Search is slow to load. Check your connection.",
    );
    Promise.all([import("./search-dialog.ts"), fetchQuickIndex()])
      .finally(() => clearTimeout(slowLoadTimer))
      .then(([{ startSearch }, index]) => startSearch(dialog, index, submittedQuery))
      .catch(() => {
        isLoadStarted = false;
        setStatus("Search could not load. Check your connection, then reload the page.");
      });
  }

  function openDialog(): void {
    loadSearch();
    if (!dialog.open) dialog.showModal();
    dialog.querySelector("input")?.select();
  }

  button.addEventListener("pointerenter", loadSearch);
  button.addEventListener("click", openDialog);
  dialog.querySelector("button")?.addEventListener("click", () => dialog.close());
  addEventListener("keydown", (event) => {
    if (event.key === "Enter") submittedQuery = (event.target as HTMLInputElement).value;
    // The input of a dialog that has just closed retains focus until the next frame.
    const isEditing = (event.composedPath()[0] as HTMLElement).matches?.(
      ":is(:read-write, select):not(dialog:not([open]) *)",
    );
    const isShortcut = event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && !isEditing;
    if (!isShortcut || event.defaultPrevented) return;
    event.preventDefault();
    openDialog();
  });
}
