import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openDraft } from "../../../src/features/builder/model/open-draft.ts";
import { setParameterType } from "../../../src/features/builder/model/parameter-types.ts";
import { reviewForm } from "../../../src/features/builder/model/review.ts";
import { deserializeForm, getStoredSiteName, serializeForm } from "../../../src/features/builder/model/stored-form.ts";
import { loadPage, QuotaStorage } from "../ui/storage.ts";

const readFixture = (version) => JSON.parse(readFileSync(`tests/fixtures/version-${version}-drafts.json`, "utf8"));
const toJson = (value) => JSON.parse(JSON.stringify(value));

/** Returns the values of the open draft or sample, and of every listed draft. */
function loadValues(version) {
  const { local, session } = readFixture(version);
  const store = loadPage("builder", new QuotaStorage(local), new QuotaStorage(session));
  return [...new Set([store.getCurrentDraft(), ...store.listDrafts()])].map(({ value }) => value);
}
const loadForms = (version) => loadValues(version).filter((value) => typeof value !== "string");

test.each([1, 2])("version %i drafts build the same manifests as the release that stored them", (version) => {
  const manifests = loadValues(version).map((value) => reviewForm(openDraft(value)).text);
  expect(manifests.sort()).toEqual(Object.values(readFixture(version).manifests).sort());
});

test.each([1, 2])("version %i drafts are stored again with the same properties", (version) => {
  const forms = loadForms(version);
  expect(toJson(forms.map(deserializeForm).map(serializeForm))).toStrictEqual(forms);
});

test("the version 2 fixture has every property that its release stored", () => {
  const names = new Set(JSON.stringify(loadForms(2)).match(/(?<=[{,]")\w+(?=":)/g));
  const expectedNames = `source tools spareAuth pasted id parameters endpointFollowsName name importedName required schema
    setAside itemsSetAside firstSchema lastRetyping from to nameInPath entries digits`;
  expect(names).toEqual(new Set(expectedNames.split(/\s+/)));
});

test("a type change in a stored draft can be reverted", () => {
  const form = openDraft(loadForms(2).find((stored) => getStoredSiteName(stored) === "Imported"));
  form.tools[0].parameters[1] = setParameterType(form.tools[0].parameters[1], "string");
  expect(JSON.parse(reviewForm(form).text).tools[0].inputSchema.properties.note).toEqual({
    type: "string",
    maxLength: 40,
  });
});

test("the operation picker's state is stored", () => {
  const stored = {
    ...loadForms(2)[0],
    openApiFile: { name: "api.yaml", text: "openapi: 3.1.0" },
    selection: { apiTitle: "Books", operationKeys: ["GET /books"], baseUrl: "" },
  };
  expect(toJson(serializeForm(deserializeForm(stored)))).toStrictEqual(stored);
});

test.each([[null], [{ source: { entries: 1 } }], [{ source: { entries: [null] }, tools: [] }]])(
  "the corrupt draft %j is listed, and opens as text",
  (stored) => {
    expect(getStoredSiteName(stored)).toBeUndefined();
    expect(JSON.parse(openDraft(stored).importInput)).toEqual(stored);
  },
);
