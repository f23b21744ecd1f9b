import { createDraftStore } from "../../../src/ui/drafts/store.ts";

/** An in-memory Web Storage with an adjustable quota. As in browsers, a write that reduces usage always succeeds. */
export class QuotaStorage {
  #quota = Number.POSITIVE_INFINITY;

  constructor(entries = {}) {
    Object.assign(this, entries);
  }
  #getUsedLength() {
    return Object.entries(this).flat().join("").length;
  }
  setFreeSpace(freeLength) {
    this.#quota = this.#getUsedLength() + freeLength;
  }
  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  }
  setItem(key, text) {
    const growth = text.length - (this.getItem(key)?.length ?? -key.length);
    if (growth > 0 && this.#getUsedLength() + growth > this.#quota)
      throw new DOMException("Full", "QuotaExceededError");
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

export const loadPage = (utility, local, session = new QuotaStorage()) =>
  createDraftStore(utility, { local: () => local, session: () => session }, () => ({ value: "sample" }));

export const listDraftValues = (page) => page.listDrafts().map(({ value }) => value);
