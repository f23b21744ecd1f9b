// Reads the list of changes by member: when it was added and removed, and what replaces it.
import { CHANGES, type Change, type MemberId } from "./changes.ts";
import type { ApiEntry, ApiModel } from "./model.ts";
import { isDefinition } from "./names.ts";
import { REMOVED_MEMBERS } from "./shipped.ts";

const REPLACEMENTS: Record<MemberId, MemberId[]> = Object.assign({}, ...CHANGES.map(({ removed }) => removed), {
  // The descriptor was split in two.
  ModelContextTool: ["ToolManagerTool", "NaturalLanguageProperties"],
  // These were never in the draft.
  "ModelContext.invokeTool": ["ModelContext.executeTool"],
  InvokeToolOptions: ["ModelContextExecuteToolOptions"],
  "InvokeToolOptions.signal": ["ModelContextExecuteToolOptions.signal"],
  "Navigator.modelContextTesting": [REMOVED_MEMBERS.modelContextTesting],
  // The draft's own replacement, unregisterTool(), was removed in turn.
  "ModelContext.clearContext": [REMOVED_MEMBERS.clearContext],
});

/** The name under which the draft's history lists an entry. */
export const getHistoryId = ({ id }: ApiEntry): MemberId => (id === "RegisteredTool.source" ? "Tool.source" : id);

/** `id`, followed by its replacements and theirs. */
const listSuccessors = (id: MemberId): MemberId[] => [id, ...(REPLACEMENTS[id] ?? []).flatMap(listSuccessors)];

const replaces = (newer: ApiEntry, older: ApiEntry) => listSuccessors(getHistoryId(older)).includes(newer.id);

/** The entries of other APIs that do the same job: those that replace `entry`, and for the draft, those it replaces. */
export function findCounterparts(entry: ApiEntry, { entries }: ApiModel): ApiEntry[] {
  return entries.filter((other) => {
    // A method may replace part of an interface, but its counterpart is a member.
    if (isDefinition(other) && entry.kind === "operation") return false;
    if (entry.api === "draft") return other.api === "document" && replaces(entry, other);
    const isNewer = other.api === "draft" || (entry.api === "navigator" && other.api === "document");
    return isNewer && replaces(other, entry);
  });
}

/** Earlier names of a member of the draft that no API has now, such as `compositionUnderAncestors`. */
export function listFormerIds(entry: ApiEntry, { entries }: ApiModel): MemberId[] {
  return Object.keys(REPLACEMENTS).filter((id) => {
    // Of the successors that an API has, the first is the closest.
    const closest = listSuccessors(id).find((successor) => entries.some((other) => other.id === successor));
    return closest !== id && closest === entry.id;
  });
}

export interface HistoryItem {
  change: Change;
  /** Added with no predecessor. */
  added: MemberId[];
  /** The old name, and the names that replace it. None means that it was removed. */
  replaced: [MemberId, MemberId[]][];
  changesBehavior: boolean;
}

/** The changes that concern `entries`, newest first. */
export function listHistory(entries: ApiEntry[], model: ApiModel): HistoryItem[] {
  const ids = new Set(entries.flatMap((entry) => [getHistoryId(entry), ...listFormerIds(entry, model)]));
  return CHANGES.map((change): HistoryItem => {
    const replaced = Object.entries(change.removed ?? {}).filter(([id, next]) =>
      [id, ...next].some((each) => ids.has(each)),
    );
    const replacements = replaced.flatMap(([, next]) => next);
    return {
      change,
      added: (change.added ?? []).filter((id) => ids.has(id) && !replacements.includes(id)),
      replaced,
      changesBehavior: (change.changed ?? []).some((id) => ids.has(id)),
    };
  }).filter(({ added, replaced, changesBehavior }) => added.length || replaced.length || changesBehavior);
}
