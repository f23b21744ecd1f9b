import { type DraftContent, STORAGE_KEY_PREFIX, type Storages, tryOrUndefined, type Utility } from "./draft-storage.ts";

export interface Version1Entry<Value> {
  contents: DraftContent<Value>[];
  /** The element of `contents` that this tab had open. */
  openContent: DraftContent<Value> | undefined;
  /** Does nothing if a version 1 page has modified the entry since it was read. */
  removeEntry(): void;
}

function parseVersion1Value(
  utility: Utility,
  value: unknown,
): { contents: DraftContent<unknown>[]; openOrigin?: string } {
  if (utility !== "playground") return { contents: value ? [{ value }] : [] };
  const { open, drafts } = value as { open: string; drafts: Record<string, string> };
  return { contents: Object.entries(drafts).map(([origin, code]) => ({ value: code, origin })), openOrigin: open };
}

/**
 * Version 1 stored one entry per utility in session storage: the validator's text, the playground's named scripts and
 * the builder's form. The builder also wrote its most recently saved form to local storage.
 */
export function readVersion1<Value>(utility: Utility, storages: Storages): Version1Entry<Value>[] {
  const key = STORAGE_KEY_PREFIX + utility;
  const readEntry = (area: keyof Storages) => {
    const storage = storages[area]();
    const text = storage.getItem(key);
    const { version, value } = JSON.parse(text ?? "");
    if (version !== 1) return undefined;
    const { contents, openOrigin } = parseVersion1Value(utility, value);
    return {
      contents,
      openContent: area === "session" ? contents.find(({ origin }) => origin === openOrigin) : undefined,
      removeEntry: () => storage.getItem(key) === text && storage.removeItem(key),
    } as Version1Entry<Value>;
  };
  return (["session", "local"] as const).flatMap((area) => tryOrUndefined(() => readEntry(area)) ?? []);
}
