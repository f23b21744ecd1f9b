import { toSitePath } from "../site-path.ts";
import {
  BROWSER_STORAGES,
  type Draft,
  type DraftContent,
  STORAGE_AREA_BY_UTILITY,
  STORAGE_KEY_PREFIX,
  tryOrUndefined,
  type Utility,
} from "./draft-storage.ts";
import { createDraftList } from "./list.ts";
import { createDraftStore } from "./store.ts";
import "./drafts.css";

export interface DraftOptions<Value> {
  utility: Utility;
  /** An empty element that receives the draft menu. */
  container: HTMLElement;
  /** Returns the content to show when there are no drafts. */
  createDefaultSample(): DraftContent<Value>;
  /** Returns the page's current value. */
  getValue(): Value;
  /**
   * Displays another draft, and must reset the undo history. `isNew` is true for a sample and for a draft that was
   * just created or sent by another utility, and false for a reopened draft.
   */
  showValue(value: Value, isNew: boolean): void;
  /** Returns a short title for the draft menu, or undefined. */
  getTitle(value: Value): string | undefined;
}

export type Drafts<Value> = ReturnType<typeof openDrafts<Value>>;

const STORAGE_HINTS = {
  session: "Stored in this tab until you close it.",
  local: "Stored in this browser until you delete them.",
};
const CONFLICT_NOTICE = "Another tab has changed this draft. Both versions are under Drafts.";
const TRANSFER_TARGET_KEY = `${STORAGE_KEY_PREFIX}handed-to`;
const MAX_TITLE_LENGTH = 80;
/** Drafts up to this length are saved on every keystroke. Longer ones are saved once a second, to avoid input lag. */
const MAX_IMMEDIATE_SAVE_LENGTH = 100_000;

/** Extracts a title from a manifest, script or page, which may be incomplete. */
export const findDraftTitle = (text: string): string | undefined =>
  text.slice(0, MAX_IMMEDIATE_SAVE_LENGTH).match(/\b(?:name"?\s*:|toolname\s*=)\s*["']([^"'\n]+)/)?.[1];

/** Persists a page's content as drafts. Call `resume`, `start` or `startSample` to show the first one. */
export function openDrafts<Value>(options: DraftOptions<Value>) {
  const { utility, container } = options;
  const store = createDraftStore(utility, BROWSER_STORAGES, options.createDefaultSample);
  const isTransferTarget = tryOrUndefined(() => sessionStorage.getItem(TRANSFER_TARGET_KEY)) === utility;
  tryOrUndefined(() => sessionStorage.removeItem(TRANSFER_TARGET_KEY));
  let saveTimer: number | undefined;
  let displayedDraft: Draft<Value> | undefined;
  /** Replaces the storage hint until the next edit. */
  let notice = "";

  const updateList = createDraftList(container, {
    store,
    storageHint: STORAGE_HINTS[STORAGE_AREA_BY_UTILITY[utility]],
    getTitle: ({ value, origin }) =>
      (options.getTitle(value)?.trim() || origin || "Untitled").slice(0, MAX_TITLE_LENGTH),
    onOpen: (draft) => updateStore(() => store.openDraft(draft)),
    onDelete: (draft) => updateStore(() => store.removeDraft(draft)),
    onRestore: ({ value, origin }) => updateStore(() => store.startDraft({ value, origin })),
  });

  function saveNow(): void {
    clearTimeout(saveTimer);
    saveTimer = undefined;
    store.editDraft(options.getValue());
    notice = "";
    updateList(notice);
  }

  function flush(): void {
    if (saveTimer) saveNow();
  }

  function updateStore(mutateStore?: () => void, isNew = false): void {
    flush();
    mutateStore?.();
    updateList(notice);
    if (store.getCurrentDraft() === displayedDraft) return;
    displayedDraft = store.getCurrentDraft();
    options.showValue(displayedDraft.value, isNew || store.isSample());
  }

  const switchToNewDraft = (mutateStore: () => void) =>
    updateStore(() => {
      const wasDraft = displayedDraft && !store.isSample();
      mutateStore();
      notice =
        wasDraft && store.getCurrentDraft() !== displayedDraft ? "Your previous draft is saved under Drafts." : "";
    }, true);

  const syncWithStorage = () =>
    updateStore(() => {
      if (store.syncWithStorage()) notice = CONFLICT_NOTICE;
    });

  addEventListener("storage", ({ key }) => key?.startsWith(STORAGE_KEY_PREFIX) && syncWithStorage());
  addEventListener("pageshow", ({ persisted }) => persisted && syncWithStorage());
  addEventListener("pagehide", flush);
  document.addEventListener("visibilitychange", flush);
  addEventListener("beforeunload", (event) => {
    flush();
    if (store.hasUnsaved()) event.preventDefault();
  });

  return {
    /** Opens this tab's previous draft, or else the latest draft, or else the default sample. */
    resume: () => updateStore(undefined, isTransferTarget),
    /** Opens user content, such as a file or an import, as a new draft. */
    start: (value: Value, origin?: string, remainingValue?: Value) =>
      switchToNewDraft(() => store.startDraft({ value, origin }, remainingValue)),
    /** Opens a sample or a blank document, which is listed as a draft after its first edit. */
    startSample: (value: Value, origin?: string) => switchToNewDraft(() => store.startSample({ value, origin })),
    /** Call after each user edit. */
    handleEdit(): void {
      const shouldDelaySave =
        store.hasUnsaved() || (store.getCurrentDraft().entry?.text.length ?? 0) > MAX_IMMEDIATE_SAVE_LENGTH;
      if (shouldDelaySave) saveTimer ??= window.setTimeout(saveNow, 1000);
      else saveNow();
    },
    /** Runs a pending save immediately. Call it before an operation that could block the page. */
    flush,
    /** True for a sample or a blank document that has not been edited. */
    isSample: () => store.isSample() && !saveTimer,
    getOrigin: () => store.getCurrentDraft().origin,
  };
}

/** Saves `text` as a new draft of `utility` and navigates there. Throws if the draft cannot be saved. */
export function openInUtility(utility: Utility, text: string, origin: string): void {
  const store = createDraftStore(utility, BROWSER_STORAGES, () => ({ value: "" }));
  store.startDraft({ value: text, origin });
  if (!store.isSaved(store.getCurrentDraft()))
    throw new Error(`Browser storage is full or blocked. Copy the text into the ${utility} instead.`);
  tryOrUndefined(() => sessionStorage.setItem(TRANSFER_TARGET_KEY, utility));
  location.assign(toSitePath(`/${utility}/`));
}
