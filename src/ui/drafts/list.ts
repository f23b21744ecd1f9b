import { createElement, isRepeatClick, setTextContent } from "../dom.ts";
import type { Draft } from "./draft-storage.ts";
import type { DraftStore } from "./store.ts";

interface Options<Value> {
  store: DraftStore<Value>;
  storageHint: string;
  getTitle(draft: Draft<Value>): string;
  onOpen(draft: Draft<Value>): void;
  onDelete(draft: Draft<Value>): void;
  onRestore(draft: Draft<Value>): void;
}

const UNSAVED_ALERT =
  "Not saved: browser storage is full or blocked. Previously saved drafts are intact. Delete a draft to free space, or copy your changes before you leave.";

const formatEditTime = ({ editedAt }: Draft<unknown>) =>
  new Date(editedAt).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });

function createButton(className: string, onClick: () => void, ...children: (Node | string)[]): HTMLButtonElement {
  const onclick = (event: MouseEvent) => isRepeatClick(event) || onClick();
  return createElement("button", { type: "button", className, onclick }, ...children);
}

/** Creates the menu that lists, opens and deletes drafts. Returns a function that rerenders it. */
export function createDraftList<Value>(container: HTMLElement, options: Options<Value>) {
  const { store, storageHint, getTitle } = options;
  const summary = createElement("summary", { className: "button" });
  const rows = createElement("ul", { ariaLabel: "Drafts", tabIndex: -1 });
  const menu = createElement("details", {}, summary, rows);
  const status = createElement("p", { className: "hint", role: "status" });
  const alert = createElement("p", { className: "drafts-alert", role: "alert" });
  /** Deleted drafts, retained for Undo until the menu is reopened. */
  const deletedDrafts = new Set<Draft<Value>>();

  function closeMenu(): void {
    if (menu.contains(document.activeElement)) summary.focus();
    menu.open = false;
  }

  function applyAndRerender(action: () => void): void {
    action();
    renderRows();
    rows.focus();
  }

  function renderDeletedRow(draft: Draft<Value>): HTMLElement {
    const restoreDraft = () => applyAndRerender(() => deletedDrafts.delete(draft) && options.onRestore(draft));
    const undoButton = createButton("drafts-action", restoreDraft, "Undo");
    undoButton.ariaLabel = `Undo deleting ${getTitle(draft)}`;
    return createElement(
      "li",
      {},
      createElement("span", { className: "drafts-note" }, `Deleted ${getTitle(draft)}`),
      undoButton,
    );
  }

  function renderRow(draft: Draft<Value>): HTMLElement {
    const title = getTitle(draft);
    const isOpen = draft === store.getCurrentDraft();
    const metadata = [isOpen && "Open", store.isSaved(draft) ? formatEditTime(draft) : "Not saved", draft.origin];
    const detail = createElement("small", {}, metadata.filter((item) => item && item !== title).join(" · "));
    const selectDraft = () => {
      closeMenu();
      options.onOpen(draft);
    };
    const openButton = createButton("drafts-open", selectDraft, createElement("b", {}, title), " ", detail);
    openButton.ariaCurrent = String(isOpen);
    const deleteButton = createButton(
      "drafts-action",
      () => applyAndRerender(() => deletedDrafts.add(draft) && options.onDelete(draft)),
      "Delete",
    );
    deleteButton.ariaLabel = `Delete ${title}`;
    return createElement("li", {}, openButton, deleteButton);
  }

  function renderRows(): void {
    const drafts = [...store.listDrafts(), ...deletedDrafts].sort((a, b) => b.editedAt - a.editedAt);
    rows.replaceChildren(
      ...drafts.map((draft) => (deletedDrafts.has(draft) ? renderDeletedRow(draft) : renderRow(draft))),
    );
    if (drafts.length === 0)
      rows.append(createElement("li", { className: "drafts-note" }, "No drafts yet. Your first edit creates one."));
  }

  summary.addEventListener("click", () => {
    deletedDrafts.clear();
    renderRows();
  });
  menu.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu());
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, (event) => menu.open && !event.composedPath().includes(menu) && closeMenu());
  }
  container.classList.add("drafts");
  container.replaceChildren(menu, status, alert);

  return function renderMenu(notice: string): void {
    setTextContent(summary, `Drafts (${store.countDrafts()})`);
    setTextContent(status, notice || storageHint);
    setTextContent(alert, store.hasUnsaved() ? UNSAVED_ALERT : "");
    if (menu.open) renderRows();
  };
}
