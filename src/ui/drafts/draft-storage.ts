/** The validator uses session storage, because pasted files may contain secrets. */
export const STORAGE_AREA_BY_UTILITY = { validator: "session", builder: "local", playground: "local" } as const;

export type Utility = keyof typeof STORAGE_AREA_BY_UTILITY;

/** Getters, because accessing `localStorage` or `sessionStorage` throws if storage is blocked. */
export type Storages = Record<"session" | "local", () => Storage>;

export const BROWSER_STORAGES: Storages = { session: () => sessionStorage, local: () => localStorage };

/** Avoids key collisions with other sites on the same origin. */
export const STORAGE_KEY_PREFIX = "webmcp-spec-browser:";

const STORAGE_VERSION = 2;

export interface DraftContent<Value> {
  value: Value;
  /** The draft's source, such as a file name. */
  origin?: string | undefined;
}

export interface Draft<Value> extends DraftContent<Value> {
  editedAt: number;
  /** The storage entry that this page last read or wrote. Another page may have replaced it. */
  entry?: { key: string; text: string } | undefined;
}

/** What a tab reopens after a reload: a draft's storage key, or an unedited sample. */
type OpenDraftReference<Value> = string | DraftContent<Value>;

/** Returns undefined if `callback` throws, as it does when storage is blocked, full or corrupt. */
export function tryOrUndefined<Result>(callback: () => Result): Result | undefined {
  try {
    return callback();
  } catch {
    return undefined;
  }
}

// `crypto.randomUUID` is unavailable in insecure contexts.
export const createRandomId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const stripRevision = (key: string) => key.slice(0, key.lastIndexOf(":") + 1);

/**
 * Stores one utility's drafts, each under `draft:UTILITY:ID:REVISION`. Web Storage has no locking, so a save writes a
 * new revision key and removes only the revision that it was based on. Concurrent saves in two tabs therefore both
 * persist.
 */
export function createDraftStorage<Value>(utility: Utility, storages: Storages) {
  const getStorage = storages[STORAGE_AREA_BY_UTILITY[utility]];
  const prefix = `${STORAGE_KEY_PREFIX}draft:${utility}:`;
  const openDraftKey = `${STORAGE_KEY_PREFIX}open:${utility}`;

  const listKeys = () =>
    (tryOrUndefined(() => Object.keys(getStorage())) ?? []).filter((key) => key.startsWith(prefix));
  const hasEntry = ({ entry }: Draft<Value>) =>
    !!entry && tryOrUndefined(() => getStorage().getItem(entry.key)) === entry.text;

  function readDraft(key: string): Draft<Value>[] {
    const text = getStorage().getItem(key) ?? "";
    const { version, value, origin, editedAt } = tryOrUndefined(() => JSON.parse(text)) ?? {};
    return version === STORAGE_VERSION ? [{ value, origin, editedAt, entry: { key, text } }] : [];
  }

  const listDrafts = (keyPrefix = prefix) =>
    listKeys()
      .filter((key) => key.startsWith(keyPrefix))
      .flatMap(readDraft)
      .sort((a, b) => b.editedAt - a.editedAt);

  return {
    listDrafts,
    /** Whether storage still contains `draft.entry` unchanged. */
    hasEntry,
    countDrafts: () => listKeys().length,
    /** Returns the draft under `key`, or else the latest revision of that draft. */
    findLatestRevision: (key: string) => listDrafts(key)[0] ?? listDrafts(stripRevision(key))[0],

    /** Returns false and leaves storage unchanged if the write fails. A stale draft is saved as a separate draft. */
    saveDraft(draft: Draft<Value>): boolean {
      const { value, origin, editedAt } = draft;
      const text = JSON.stringify({ version: STORAGE_VERSION, value, origin, editedAt });
      const writeEntry = (key: string) =>
        tryOrUndefined(() => {
          getStorage().setItem(key, text);
          return key;
        });
      const oldKey = hasEntry(draft) ? draft.entry?.key : undefined;
      const newKey = (oldKey ? stripRevision(oldKey) : `${prefix}${createRandomId()}:`) + createRandomId();
      // If both revisions exceed the quota, overwrite the previous one.
      const key = writeEntry(newKey) ?? (oldKey && writeEntry(oldKey));
      if (!key) return false;
      if (oldKey && oldKey !== key) getStorage().removeItem(oldKey);
      draft.entry = { key, text };
      return true;
    },

    removeDraft(draft: Draft<Value>): void {
      if (draft.entry && hasEntry(draft)) getStorage().removeItem(draft.entry.key);
    },

    getOpenDraft: (): OpenDraftReference<Value> | undefined =>
      tryOrUndefined(() => {
        const stored = JSON.parse(storages.session().getItem(openDraftKey) ?? "");
        return typeof stored === "string" ? stored : { value: stored.value, origin: stored.origin };
      }),

    setOpenDraft: (reference: OpenDraftReference<Value> | undefined): boolean =>
      tryOrUndefined(() => {
        storages.session().removeItem(openDraftKey);
        const stored = typeof reference === "object" ? { value: reference.value, origin: reference.origin } : reference;
        if (stored) storages.session().setItem(openDraftKey, JSON.stringify(stored));
        return true;
      }) ?? false,
  };
}
