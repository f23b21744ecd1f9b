import type { TextEdit } from "../text/edits.ts";

export interface FileEdit extends TextEdit {
  /** The name of the file to edit. */
  source: string;
}

/** Edits that depend on each other, in one file or several. Either all are applied or none is. */
export type EditGroup = readonly FileEdit[];

/** Several groups may request the same replacement. Insertions at one offset are distinct edits. */
const isDuplicate = (edit: FileEdit, other: FileEdit | undefined) =>
  edit.length > 0 &&
  edit.source === other?.source &&
  edit.offset === other.offset &&
  edit.length === other.length &&
  edit.replacement === other.replacement;

const compareEdits = (a: FileEdit, b: FileEdit) =>
  a.source === b.source ? a.offset - b.offset : a.source < b.source ? -1 : 1;

/** Returns non-overlapping edits, sorted by file and offset. An edit that overlaps an earlier one drops its whole group. */
export function selectEdits(groups: readonly EditGroup[]): FileEdit[] {
  const entries = groups
    .flatMap((group) => group.map((edit) => ({ edit, group })))
    .sort((a, b) => compareEdits(a.edit, b.edit));
  const droppedGroups = new Set<EditGroup>();
  let previous: FileEdit | undefined;
  for (const { edit, group } of entries) {
    if (droppedGroups.has(group) || isDuplicate(edit, previous)) continue;
    if (edit.source === previous?.source && edit.offset < previous.offset + previous.length) droppedGroups.add(group);
    else previous = edit;
  }
  return entries
    .filter(({ group }) => !droppedGroups.has(group))
    .map(({ edit }) => edit)
    .filter((edit, index, edits) => !isDuplicate(edit, edits[index - 1]));
}
