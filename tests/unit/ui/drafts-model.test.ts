import * as fc from "fast-check";
import { expect, test } from "vitest";
import { listDraftValues, loadPage, QuotaStorage } from "./storage.ts";

// The model is the set of typed words. A word is removed only when its draft is deleted, or when a page or tab closes
// after the UI stated that the word would not persist.

const extractWords = (text) => text.match(/<\d+>/g) ?? [];
const pickItem = (items, index) => items[index % items.length];

function createBrowserModel(utility) {
  const local = new QuotaStorage();
  const tabs = [];
  /** Maps each word to its tab and, while it is unsaved, to the page that holds it. */
  const words = new Map();
  let wordCount = 0;

  const loadTabPage = (tab) => loadPage(utility, local, tab.session);
  const removeWords = (shouldRemove) =>
    [...words].map(([word, owner]) => shouldRemove(owner, word) && words.delete(word));
  function writeWord(tab, action) {
    const word = `<${++wordCount}>`;
    action(word);
    words.set(word, { tab, page: tab.page });
  }
  function replacePage(tab, page) {
    removeWords((owner) => owner.page === tab.page);
    tab.page = page;
  }
  function openTab() {
    const tab = { session: new QuotaStorage(), cachedPages: [] };
    tab.page = loadTabPage(tab);
    tabs.push(tab);
  }
  openTab();

  const steps = {
    typeWord: (tab) => writeWord(tab, (word) => tab.page.editDraft(tab.page.getCurrentDraft().value + word)),
    importWord: (tab) => writeWord(tab, (word) => tab.page.startDraft({ value: word })),
    openSample: (tab) => tab.page.startSample({ value: "sample" }),
    reopenDraft: (tab, index) =>
      tab.page.listDrafts().length > 0 && tab.page.openDraft(pickItem(tab.page.listDrafts(), index)),
    deleteDraft(tab, index) {
      const draft = pickItem(tab.page.listDrafts(), index);
      if (!draft) return;
      removeWords((_, word) => draft.value.includes(word));
      tab.page.removeDraft(draft);
    },
    reloadPage: (tab) => replacePage(tab, loadTabPage(tab)),
    followLink(tab) {
      tab.cachedPages.push(tab.page);
      tab.page = loadTabPage(tab);
    },
    /** Storage events can be delayed or dropped, so synchronization is a separate step. */
    restoreCachedPage: (tab) => tab.cachedPages.length > 0 && replacePage(tab, tab.cachedPages.pop()),
    syncWithStorage: (tab) => tab.page.syncWithStorage(),
    openTab,
    closeTab(tab) {
      removeWords((owner) => owner.tab === tab && (owner.page || utility === "validator"));
      tabs.splice(tabs.indexOf(tab), 1);
      if (tabs.length === 0) openTab();
    },
    fillStorage: (tab, index) => pickItem([local, tab.session], index).setFreeSpace(index * 7),
    freeStorage: (tab) => [local, tab.session].map((storage) => storage.setFreeSpace(1e9)),
  };

  function assertWordsReachable() {
    for (const [word, owner] of words) {
      const matchingDrafts = owner.page?.listDrafts().filter(({ value }) => value.includes(word)) ?? [];
      if (matchingDrafts.some(owner.page?.isSaved ?? Boolean)) owner.page = undefined;
      if (owner.page) expect(matchingDrafts, `${word} stays listed while it is unsaved`).not.toEqual([]);
      if (owner.page) continue;
      const session = new QuotaStorage(utility === "validator" ? owner.tab.session : {});
      expect(listDraftValues(loadPage(utility, new QuotaStorage(local), session)).flatMap(extractWords)).toContain(
        word,
      );
    }
  }
  return {
    assertWordsReachable,
    runStep: ([name, tab, index]) => steps[name](pickItem(tabs, tab), index),
    stepNames: Object.keys(steps),
  };
}

test.each(["builder", "validator"])("no sequence of steps makes the %s's typed text unreachable", (utility) => {
  const name = fc.constantFrom("typeWord", "typeWord", "typeWord", ...createBrowserModel(utility).stepNames);
  const sequence = fc.array(fc.tuple(name, fc.nat(3), fc.nat(30)), { minLength: 1, maxLength: 60, size: "max" });
  const property = fc.property(sequence, (steps) => {
    const browser = createBrowserModel(utility);
    for (const step of steps) {
      browser.runStep(step);
      browser.assertWordsReachable();
    }
  });
  return fc.assert(property, { seed: 9, numRuns: 400 });
});
