import tested from "../../../content/examples/tested.json" with { type: "json" };
import type { SOURCE_LABELS } from "../../core/site.ts";
import { CHANGES } from "../../core/webmcp/changes.ts";
import type { ApiPage } from "../../core/webmcp/model.ts";
import type { ApiName } from "../../core/webmcp/page-notes.ts";
import { getSupport } from "../../core/webmcp/support.ts";

type Source = keyof typeof SOURCE_LABELS;

const SOURCES: Record<ApiName, Source> = {
  draft: "draft",
  document: "former-draft",
  form: "chromium",
  navigator: "firefox",
};
const NOTES: Partial<Record<Source, string>> = {
  chromium: `version ${tested.chromium}`,
  firefox: `version ${tested.firefox}`,
};

/** The props of a `Standing` on an API page. Without `source`, the label is that of the page's API. */
export function getSourceLabel({ api, subject }: ApiPage, source?: Source): { of: Source; note?: string | undefined } {
  // What no browser has any more was last seen in the draft that removed it.
  if (!source && api === "navigator" && getSupport(subject, tested.chromium).firefox === "No") {
    return { of: "former-draft", note: `until ${CHANGES.find(({ removed }) => removed?.[subject.id])?.date}` };
  }
  const of = source ?? SOURCES[api];
  return { of, note: NOTES[of] };
}
