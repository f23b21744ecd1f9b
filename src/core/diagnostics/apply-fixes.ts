import { applyEdits, type TextEdit } from "../text/edits.ts";
import { createLineIndex } from "../text/lines.ts";
import type { TextRange } from "../text/range.ts";
import { truncateWithEllipsis } from "../text/truncate.ts";
import { type EditGroup, selectEdits } from "./edit-groups.ts";

/** The preview of one change: `lead`, then `removed` or `added`, then `tail`. Long parts are truncated with `…`. */
export interface FixChange extends TextRange {
  /** The line, like the range, refers to the original text. */
  line: number;
  lead: string;
  removed: string;
  added: string;
  tail: string;
}

export interface FixResult {
  text: string;
  /** The number of changed ranges. */
  count: number;
  /** Sorted by offset. At most `MAX_LISTED_CHANGE_COUNT` are listed. */
  changes: FixChange[];
}

/** A changed range of the current text. `growth` is its length minus its original length. */
interface Region {
  start: number;
  end: number;
  growth: number;
}

const MAX_PASS_COUNT = 10;
const MAX_LISTED_CHANGE_COUNT = 500;
const MAX_CONTEXT_LENGTH = 40;
const MAX_CHANGE_LENGTH = 2000;

interface TextFile {
  name: string;
  text: string;
}

/** Fixes that are kept or rolled back as a whole, over any number of files and passes. */
export interface Transaction<File extends TextFile> {
  /** Called on the result of each pass until it returns no edit, since one fix can uncover another. */
  findEditGroups(files: File[]): EditGroup[];
  /** Called once on the final result. False rolls back every pass. */
  verify?(files: File[], previousFiles: File[]): boolean;
}

export interface TransactionResult<File extends TextFile> {
  /** The changed files, by name. */
  fixes: Map<string, FixResult>;
  /** The transactions that changed a file and were not rolled back. */
  committed: Set<Transaction<File>>;
}

interface Snapshot<File> {
  files: File[];
  regions: ReadonlyMap<string, Region[]>;
}

/** Runs each transaction on the result of the last committed one. Does not modify `originalFiles`. */
export function applyTransactions<File extends TextFile>(
  originalFiles: File[],
  transactions: Transaction<File>[],
): TransactionResult<File> {
  let current: Snapshot<File> = { files: originalFiles, regions: new Map() };
  const committed = new Set<Transaction<File>>();
  for (const transaction of transactions) {
    let pending = current;
    for (let pass = 0; pass < MAX_PASS_COUNT; pass++) {
      const next = applyEditGroups(pending, transaction.findEditGroups(pending.files));
      if (!next) break;
      pending = next;
    }
    if (pending === current || transaction.verify?.(pending.files, current.files) === false) continue;
    current = pending;
    committed.add(transaction);
  }
  const fixes = new Map<string, FixResult>();
  for (const [index, { name, text }] of current.files.entries()) {
    const regions = current.regions.get(name);
    if (!regions) continue;
    const changes = describeChanges(
      regions.slice(0, MAX_LISTED_CHANGE_COUNT),
      (originalFiles[index] as File).text,
      text,
    );
    fixes.set(name, { text, count: regions.length, changes });
  }
  return { fixes, committed };
}

/** Returns the result for one file, which has no changes if no transaction edited it. */
export const getFileFix = (
  { fixes }: Pick<TransactionResult<TextFile>, "fixes">,
  { name, text }: TextFile,
): FixResult => fixes.get(name) ?? { text, count: 0, changes: [] };

/** Applies independent edits to one text. Of two that overlap, the later one is left for the next pass to find. */
export function applyFixes(original: string, findEdits: (text: string) => TextEdit[]): FixResult {
  const file = { name: "", text: original };
  const findEditGroups = (files: TextFile[]) =>
    files.flatMap(({ name, text }) => findEdits(text).map((edit) => [{ ...edit, source: name }]));
  return getFileFix(applyTransactions([file], [{ findEditGroups }]), file);
}

/** Returns undefined if the groups change nothing. */
function applyEditGroups<File extends TextFile>(
  snapshot: Snapshot<File>,
  groups: EditGroup[],
): Snapshot<File> | undefined {
  const texts = new Map(snapshot.files.map(({ name, text }) => [name, text]));
  const effectiveGroups = groups.map((group) =>
    group.filter(
      ({ source, offset, length, replacement }) => replacement !== texts.get(source)?.slice(offset, offset + length),
    ),
  );
  const editsByFile = new Map<string, TextEdit[]>(snapshot.files.map(({ name }) => [name, []]));
  const selectedEdits = selectEdits(effectiveGroups);
  if (selectedEdits.length === 0) return undefined;
  for (const edit of selectedEdits) editsByFile.get(edit.source)?.push(edit);

  const regions = new Map(snapshot.regions);
  const files = snapshot.files.map((file) => {
    const edits = editsByFile.get(file.name) ?? [];
    if (edits.length === 0) return file;
    const editedRegions = edits.map(({ offset, length, replacement }) => ({
      start: offset,
      end: offset + length,
      growth: replacement.length - length,
    }));
    regions.set(file.name, mergeRegions(regions.get(file.name) ?? [], editedRegions));
    return { ...file, text: applyEdits(file.text, edits).text };
  });
  return { files, regions };
}

/** The offsets of both arguments refer to the text before a pass, and those of the result to the text after it. */
function mergeRegions(previousRegions: Region[], newRegions: Region[]): Region[] {
  const entries = [
    ...previousRegions.map((region) => ({ region, lengthDelta: 0 })),
    ...newRegions.map((region) => ({ region, lengthDelta: region.growth })),
  ];
  const merged: Region[] = [];
  let shift = 0;
  for (const { region, lengthDelta } of entries.sort((a, b) => a.region.start - b.region.start)) {
    const [start, end] = [region.start + shift, region.end + shift];
    const last = merged.at(-1);
    if (last && start <= last.end) {
      last.end = Math.max(last.end, end) + lengthDelta;
      last.growth += region.growth;
    } else {
      merged.push({ start, end: end + lengthDelta, growth: region.growth });
    }
    shift += lengthDelta;
  }
  return merged;
}

function describeChanges(regions: Region[], original: string, text: string): FixChange[] {
  const getLinePosition = createLineIndex(original);
  let shift = 0;
  return regions.map(({ start, end, growth }) => {
    const [offset, length] = [start - shift, end - start - growth];
    shift += growth;
    const textBefore =
      original
        .slice(Math.max(0, offset - MAX_CONTEXT_LENGTH - 1), offset)
        .split(/[\r\n]/)
        .at(-1) ?? "";
    const [textAfter = ""] = original.slice(offset + length, offset + length + MAX_CONTEXT_LENGTH + 1).split(/[\r\n]/);
    return {
      offset,
      length,
      line: getLinePosition(offset).line,
      lead: textBefore.length > MAX_CONTEXT_LENGTH ? `…${textBefore.slice(1).trimStart()}` : textBefore.trimStart(),
      removed: truncateWithEllipsis(original.slice(offset, offset + length), MAX_CHANGE_LENGTH),
      added: truncateWithEllipsis(text.slice(start, end), MAX_CHANGE_LENGTH),
      tail: truncateWithEllipsis(textAfter, MAX_CONTEXT_LENGTH),
    };
  });
}
