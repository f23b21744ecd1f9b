import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { printJsonFile } from "../../../src/core/json/print.ts";
import { buildManifest } from "../../../src/features/builder/model/form.ts";
import { deserializeForm } from "../../../src/features/builder/model/stored-form.ts";
import { listDraftValues, loadPage, QuotaStorage } from "./storage.ts";

const VERSION_1_FIXTURE = JSON.parse(readFileSync("tests/fixtures/version-1-drafts.json", "utf8"));

test("edits update one draft across reloads and in a later tab", () => {
  const [local, session] = [new QuotaStorage(), new QuotaStorage()];
  loadPage("builder", local, session).editDraft("a");
  loadPage("builder", local, session).editDraft("ab");
  loadPage("builder", local).editDraft("abc");
  expect(listDraftValues(loadPage("builder", local))).toEqual(["abc"]);
});

test("a sample is restored on reload, and is listed only while it is modified", () => {
  const [local, session] = [new QuotaStorage(), new QuotaStorage()];
  loadPage("builder", local, session).startSample({ value: "blank" });
  const page = loadPage("builder", local, session);
  expect([page.getCurrentDraft().value, listDraftValues(page)]).toEqual(["blank", []]);
  page.editDraft("blank!");
  expect(listDraftValues(page)).toEqual(["blank!"]);
  page.editDraft("blank");
  expect(listDraftValues(page)).toEqual([]);
});

test("two tabs that save concurrently both keep their text", () => {
  const shared = new QuotaStorage();
  loadPage("builder", shared).editDraft("start with");
  // Each browser process has its own copy of storage, and the writes are merged later.
  const copies = ["start with one", "start with two"].map((text) => {
    const copy = new QuotaStorage(shared);
    loadPage("builder", copy).editDraft(text);
    return copy;
  });
  expect(listDraftValues(loadPage("builder", new QuotaStorage(Object.assign({}, ...copies)))).sort()).toEqual([
    "start with one",
    "start with two",
  ]);
});

test("on a conflict the editing tab keeps its text, and an idle tab loads the new revision", () => {
  const local = new QuotaStorage();
  const editingPage = loadPage("builder", local);
  editingPage.editDraft("text of mine");
  const [idlePage, otherPage] = [loadPage("builder", local), loadPage("builder", local)];
  otherPage.editDraft("text of theirs");
  expect([editingPage.syncWithStorage(), idlePage.syncWithStorage()]).toEqual([true, false]);
  expect([editingPage.getCurrentDraft().value, idlePage.getCurrentDraft().value]).toEqual([
    "text of mine",
    "text of theirs",
  ]);
  expect(listDraftValues(otherPage).sort()).toEqual(["text of mine", "text of theirs"]);
});

test("on a conflict in full storage, the editing tab keeps its text", () => {
  const local = new QuotaStorage();
  const editingPage = loadPage("builder", local);
  editingPage.editDraft("AAAAAAAA");
  local.setFreeSpace(0);
  loadPage("builder", local).editDraft("AAAAAAAB");
  expect([editingPage.syncWithStorage(), editingPage.getCurrentDraft().value, editingPage.hasUnsaved()]).toEqual([
    true,
    "AAAAAAAA",
    true,
  ]);
  local.setFreeSpace(1000);
  editingPage.syncWithStorage();
  expect(listDraftValues(loadPage("builder", local)).sort()).toEqual(["AAAAAAAA", "AAAAAAAB"]);
});

test("replacing the text of a draft that was opened by default preserves that draft", () => {
  const local = new QuotaStorage();
  loadPage("playground", local).editDraft("the first script");
  loadPage("playground", local).editDraft("something else");
  expect(listDraftValues(loadPage("playground", local)).sort()).toEqual(["something else", "the first script"]);
});

test("startDraft applies remainingValue only after the new draft is saved", () => {
  const local = new QuotaStorage();
  const page = loadPage("builder", local);
  page.editDraft("form, pasted");
  page.startDraft({ value: "imported, pasted again" }, "form");
  local.setFreeSpace(0);
  page.startDraft({ value: "no room" }, "imported");
  expect(listDraftValues(loadPage("builder", local)).sort()).toEqual(["form", "imported, pasted again"]);
});

test("a draft that fills most of storage can still be edited", () => {
  const local = new QuotaStorage();
  const page = loadPage("builder", local);
  page.editDraft("x".repeat(1000));
  local.setFreeSpace(10);
  page.editDraft("y".repeat(1005));
  expect(listDraftValues(loadPage("builder", local))).toEqual(["y".repeat(1005)]);
});

test("corrupt entries and entries from a later version are not modified", () => {
  const entries = { "webmcp-spec-browser:draft:builder:a:1": "{", "webmcp-spec-browser:builder": '{"version":3}' };
  const local = new QuotaStorage(entries);
  const page = loadPage("builder", local);
  page.editDraft("new");
  expect(listDraftValues(page)).toEqual(["new"]);
  expect({ ...local }).toMatchObject(entries);
});

describe("version 1", () => {
  const createVersion1Storages = () => [
    new QuotaStorage(VERSION_1_FIXTURE.local),
    new QuotaStorage(VERSION_1_FIXTURE.session),
  ];
  const listManifests = (page) =>
    listDraftValues(page).map((form) => printJsonFile(buildManifest(deserializeForm(form))));

  test("the validator's text opens, and stays out of local storage", () => {
    const [local, session] = createVersion1Storages();
    expect(loadPage("validator", local, session).getCurrentDraft().value).toBe(
      '{\n  "name": "Café \\u00e9 😀", // half done\n',
    );
    expect({ ...local }).toEqual(VERSION_1_FIXTURE.local);
  });

  test("each of the playground's scripts becomes a draft in local storage", () => {
    const [local, session] = createVersion1Storages();
    expect(loadPage("playground", local, session).getCurrentDraft()).toMatchObject({ origin: "Draft 1" });
    expect(listDraftValues(loadPage("playground", local)).sort()).toEqual([
      '<script>console.log("second");</script>',
      'console.log("first");',
    ]);
  });

  test("both of the builder's copies become drafts, once, and the session copy is opened", () => {
    const [local, session] = createVersion1Storages();
    loadPage("builder", local, session);
    const page = loadPage("builder", local, session);
    expect(printJsonFile(buildManifest(deserializeForm(page.getCurrentDraft().value)))).toBe(
      VERSION_1_FIXTURE.manifests.session,
    );
    expect(listManifests(page).sort()).toEqual([
      VERSION_1_FIXTURE.manifests.session,
      VERSION_1_FIXTURE.manifests.local,
    ]);
    // The tab that saved last has a session copy of the same form.
    expect(listDraftValues(loadPage("builder", local, new QuotaStorage(VERSION_1_FIXTURE.local)))).toHaveLength(2);
  });

  test("a deleted draft is not migrated again", () => {
    const [local, session] = createVersion1Storages();
    const page = loadPage("builder", local, session);
    for (const draft of page.listDrafts()) page.removeDraft(draft);
    expect(listDraftValues(loadPage("builder", local, session))).toEqual([]);
  });

  test("a later save by a version 1 page is migrated as an additional draft", () => {
    const local = new QuotaStorage(VERSION_1_FIXTURE.local);
    loadPage("builder", local);
    local.setItem("webmcp-spec-browser:builder", VERSION_1_FIXTURE.session["webmcp-spec-browser:builder"]);
    expect(listManifests(loadPage("builder", local)).sort()).toEqual([
      VERSION_1_FIXTURE.manifests.session,
      VERSION_1_FIXTURE.manifests.local,
    ]);
  });

  test("in full storage, entries open and are retained until they can be migrated", () => {
    const [local, session] = createVersion1Storages();
    local.setFreeSpace(0);
    const page = loadPage("builder", local, session);
    expect(listManifests(page)).toHaveLength(2);
    expect([{ ...local }, { ...session }]).toEqual([VERSION_1_FIXTURE.local, VERSION_1_FIXTURE.session]);
    local.setFreeSpace(1e6);
    page.syncWithStorage();
    expect(listManifests(loadPage("builder", local))).toHaveLength(2);
  });
});
