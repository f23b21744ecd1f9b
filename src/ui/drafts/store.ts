import { createDraftStorage, type Draft, type DraftContent, type Storages, type Utility } from "./draft-storage.ts";
import { readVersion1, type Version1Entry } from "./version-1.ts";

export type DraftStore<Value> = ReturnType<typeof createDraftStore<Value>>;

function isHalfUnchanged(before: string, after: string): boolean {
  let [prefixLength, suffixLength] = [0, 0];
  while (prefixLength < before.length && before[prefixLength] === after[prefixLength]) prefixLength++;
  while (suffixLength < before.length - prefixLength && before.at(-1 - suffixLength) === after.at(-1 - suffixLength))
    suffixLength++;
  return prefixLength + suffixLength >= before.length / 2;
}

/** One page's state of a utility's drafts. Only `removeDraft` discards edited content. */
export function createDraftStore<Value>(
  utility: Utility,
  storages: Storages,
  createDefaultSample: () => DraftContent<Value>,
) {
  const storage = createDraftStorage<Value>(utility, storages);
  /** Drafts whose write failed. They remain listed, and each later save retries them. */
  const unsavedDrafts = new Set<Draft<Value>>();
  const pendingMigrations = new Map<Version1Entry<Value>, Draft<Value>[]>();
  /** The sample that each draft started from. A draft that is edited back to its sample is removed from storage. */
  const originalSamples = new WeakMap<Draft<Value>, string>();
  let currentDraft: Draft<Value> | undefined;
  /** False while the tab shows the latest draft by default, until the user opens or edits a draft. */
  let isUserSelected = false;

  const isSample = () => !currentDraft || (!currentDraft.entry && !unsavedDrafts.has(currentDraft));
  const isSameEntry = (a: Draft<Value>, b: Draft<Value>) =>
    a.entry?.key === b.entry?.key && a.entry?.text === b.entry?.text;

  function listDrafts(): Draft<Value>[] {
    const loadedDrafts = [...unsavedDrafts, ...(currentDraft ? [currentDraft] : [])];
    const storedDrafts = storage
      .listDrafts()
      .map((draft) => loadedDrafts.find((candidate) => isSameEntry(candidate, draft)) ?? draft);
    return [...new Set([...unsavedDrafts, ...storedDrafts])].sort((a, b) => b.editedAt - a.editedAt);
  }

  function recordOpenDraft(): void {
    if (currentDraft && isUserSelected) storage.setOpenDraft(isSample() ? currentDraft : currentDraft.entry?.key);
  }

  function saveUnsavedDrafts(): void {
    for (const draft of unsavedDrafts) if (storage.saveDraft(draft)) unsavedDrafts.delete(draft);
    for (const [legacy, drafts] of pendingMigrations) {
      if (drafts.some((draft) => unsavedDrafts.has(draft))) continue;
      legacy.removeEntry();
      pendingMigrations.delete(legacy);
    }
  }

  /** Reuses an existing draft with the same value, so that a double click creates only one. */
  function addDraft(content: DraftContent<Value>): Draft<Value> {
    const text = JSON.stringify(content.value);
    const draft = listDrafts().find(({ value }) => JSON.stringify(value) === text);
    if (draft) return draft;
    const newDraft = { ...content, editedAt: Date.now() };
    unsavedDrafts.add(newDraft);
    saveUnsavedDrafts();
    return newDraft;
  }

  function openDraft(draft: Draft<Value>): void {
    currentDraft = draft;
    isUserSelected = true;
    recordOpenDraft();
  }

  const createSampleDraft = ({ value, origin }: DraftContent<Value>): Draft<Value> => ({ value, origin, editedAt: 0 });

  /**
   * Returns the version 1 draft that this tab had open. Runs on every load, because a version 1 page may still be
   * open.
   */
  function migrateVersion1(): Draft<Value> | undefined {
    let previouslyOpen: Draft<Value> | undefined;
    for (const legacy of readVersion1<Value>(utility, storages)) {
      const drafts = legacy.contents.map(addDraft);
      if (legacy.openContent) previouslyOpen = drafts[legacy.contents.indexOf(legacy.openContent)];
      pendingMigrations.set(legacy, drafts);
      saveUnsavedDrafts();
    }
    return previouslyOpen;
  }

  function openLatestDraft(): void {
    currentDraft = listDrafts()[0] ?? createSampleDraft(createDefaultSample());
    isUserSelected = false;
  }

  function restoreOpenDraft(): void {
    const legacy = migrateVersion1();
    const reference = storage.getOpenDraft();
    const selectedDraft =
      (typeof reference === "string"
        ? storage.findLatestRevision(reference)
        : reference && createSampleDraft(reference)) ?? legacy;
    if (selectedDraft) openDraft(selectedDraft);
    else openLatestDraft();
  }

  function editDraft(value: Value): void {
    if (!currentDraft) return;
    const wasSample = isSample();
    // Replacing most of a draft that was opened by default creates a new draft, and preserves the original.
    if (!isUserSelected && !isHalfUnchanged(JSON.stringify(currentDraft.value), JSON.stringify(value)))
      currentDraft.entry = undefined;
    if (wasSample) originalSamples.set(currentDraft, JSON.stringify(currentDraft.value));
    unsavedDrafts.add(Object.assign(currentDraft, { value, editedAt: Date.now() }));
    if (originalSamples.has(currentDraft) && originalSamples.get(currentDraft) === JSON.stringify(value)) {
      storage.removeDraft(currentDraft);
      unsavedDrafts.delete(currentDraft);
      currentDraft.entry = undefined;
    }
    saveUnsavedDrafts();
    isUserSelected = true;
    recordOpenDraft();
  }

  restoreOpenDraft();

  return {
    listDrafts,
    openDraft,
    isSample,
    getCurrentDraft: () => currentDraft as Draft<Value>,
    countDrafts: () => storage.countDrafts() + [...unsavedDrafts].filter((draft) => !storage.hasEntry(draft)).length,
    isSaved: (draft: Draft<Value>) => !unsavedDrafts.has(draft),
    hasUnsaved: () => unsavedDrafts.size > 0,
    /** Opens `content` as a new draft. Once that is saved, sets the previous draft to `remainingValue`, if given. */
    startDraft(content: DraftContent<Value>, remainingValue?: Value): void {
      const newDraft = addDraft(content);
      if (remainingValue !== undefined && newDraft !== currentDraft && !unsavedDrafts.has(newDraft))
        editDraft(remainingValue);
      openDraft(newDraft);
    },
    /** A sample is stored and listed only after its first edit. */
    startSample: (content: DraftContent<Value>) => openDraft(createSampleDraft(content)),

    editDraft,

    removeDraft(draft: Draft<Value>): void {
      storage.removeDraft(draft);
      unsavedDrafts.delete(draft);
      saveUnsavedDrafts();
      if (draft === currentDraft) {
        storage.setOpenDraft(undefined);
        openLatestDraft();
      }
      recordOpenDraft();
    },

    /**
     * Reads changes made by other pages. If another tab edited the draft that the user opened here, keeps both
     * versions and returns true. Otherwise a stale page switches to the latest revision.
     */
    syncWithStorage(): boolean {
      saveUnsavedDrafts();
      const isStale = currentDraft?.entry && !unsavedDrafts.has(currentDraft) && !storage.hasEntry(currentDraft);
      const newerDraft = isStale && currentDraft?.entry && storage.findLatestRevision(currentDraft.entry.key);
      // When storage is full a save reuses its key, so the key does not identify the tab that saved.
      const isFromThisTab =
        newerDraft &&
        newerDraft.entry?.key !== currentDraft?.entry?.key &&
        newerDraft.entry?.key === storage.getOpenDraft();
      const hasConflict = !!newerDraft && isUserSelected && !isFromThisTab;
      if (hasConflict && currentDraft) {
        unsavedDrafts.add(currentDraft);
        saveUnsavedDrafts();
      } else if (newerDraft) currentDraft = newerDraft;
      recordOpenDraft();
      return hasConflict;
    },
  };
}
