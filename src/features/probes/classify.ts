import tested from "../../../content/examples/tested.json" with { type: "json" };
import { matchesExpected, type Probe } from "./probe.ts";

const CHROMIUM = `Chromium ${tested.chromium}`;

/** The label of each source of expected results, in the order of a table's columns. */
export const RESULT_SOURCE_LABELS = {
  chromium: CHROMIUM,
  formerDraft: "Former draft",
  firefox: "Firefox",
  draft: "Current draft",
};

/** For each API, the labels of the categories in the order that a report lists them: unexpected results first. */
export const CATEGORY_LABELS = {
  toolManager: {
    draftMismatch: "Differs from the current draft",
    draft: "Matches the current draft",
  },
  modelContext: {
    neither: `Matches neither ${CHROMIUM} nor the former draft`,
    formerDraft: "Matches only the former draft",
    chromium: `Matches only ${CHROMIUM}`,
    both: `Matches ${CHROMIUM}, and the former draft where it applies`,
  },
};

export type ProbedApi = keyof typeof CATEGORY_LABELS;

export const getApiName = ({ draft }: Probe): ProbedApi => (draft ? "toolManager" : "modelContext");

export function classifyResult(actual: string, { draft, formerDraft, chromium }: Probe) {
  if (draft) return matchesExpected(actual, draft) ? "draft" : "draftMismatch";
  if (!matchesExpected(actual, chromium)) return matchesExpected(actual, formerDraft) ? "formerDraft" : "neither";
  return !formerDraft || matchesExpected(actual, formerDraft) ? "both" : "chromium";
}
