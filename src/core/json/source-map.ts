import type { EditedText } from "../text/edits.ts";
import { findFloorIndex } from "../text/lines.ts";
import type { TextRange } from "../text/range.ts";
import type { JsonKey } from "./pointer.ts";
import { findStringEnd, getChildIndexes, getMemberKey, type Tape } from "./tape.ts";

/** Maps between paths and ranges in a valid JSON text. Of duplicate keys the last counts, as in `JSON.parse`. */
export interface JsonSourceMap {
  /** The range to highlight. For an object or array it is the key, or else the opening bracket, never the whole value. */
  getRange(path: JsonKey[], isKey?: boolean): TextRange;
  /** The range of the whole value. */
  getValueRange(path: JsonKey[]): TextRange;
  getPathAtOffset(offset: number): JsonKey[];
  /** Returns each key that occurs earlier in the same object. */
  findDuplicateKeys(): (TextRange & { key: string })[];
}

/** Ranges refer to the text before the edits. `uniqueKeyCount` is `countKeys` of the parsed value. */
export function createJsonSourceMap(
  { text, toOriginal, fromOriginal }: EditedText,
  tape: Tape,
  uniqueKeyCount: number,
): JsonSourceMap {
  const { starts, ends, keyStarts } = tape;
  const getStartOffset = (index: number) => starts[index] as number;
  const isContainer = (index: number) => "[{".includes(text.charAt(getStartOffset(index)));

  function getKeyRange(index: number): TextRange {
    const offset = keyStarts[index] as number;
    return toOriginal({ offset, length: findStringEnd(text, offset) - offset });
  }

  const getTokenRange = (index: number) =>
    toOriginal({ offset: getStartOffset(index), length: (ends[index] as number) - getStartOffset(index) });
  const getKeyOrPosition = (index: number, position: number): JsonKey =>
    keyStarts[index] ? getMemberKey(text, tape, index) : position;
  const getChildren = memoizeByIndex((parent) => getChildIndexes(tape, parent));
  const getMembers = memoizeByIndex(
    (parent) => new Map(getChildIndexes(tape, parent).map((index) => [getMemberKey(text, tape, index), index])),
  );
  const findChildIndex = (parent: number, key: JsonKey) =>
    typeof key === "number" ? getChildren(parent)[key] : getMembers(parent).get(key);
  const findIndexByPath = (path: JsonKey[]) =>
    path.reduce<number>((index, key) => findChildIndex(index, key) ?? index, 0);

  return {
    getRange(path, isKey) {
      const index = findIndexByPath(path);
      if (keyStarts[index] && (isKey || isContainer(index))) return getKeyRange(index);
      return isContainer(index) ? toOriginal({ offset: getStartOffset(index), length: 1 }) : getTokenRange(index);
    },

    getValueRange: (path) => getTokenRange(findIndexByPath(path)),

    getPathAtOffset(originalOffset) {
      const offset = fromOriginal(originalOffset);
      let target = findFloorIndex(starts, offset);
      const nextKey = target + 1 < starts.length && keyStarts[target + 1];
      if (nextKey && nextKey <= offset) target++;
      const path: JsonKey[] = [];
      for (let index = 0; index !== target; ) {
        const children = getChildren(index);
        const position = findFloorIndex(children, target);
        index = children[position] as number;
        path.push(getKeyOrPosition(index, position));
      }
      return path;
    },

    findDuplicateKeys() {
      if (uniqueKeyCount === tape.keyCount) return [];
      const duplicates = [];
      for (let parent = 0; parent < starts.length; parent++) {
        if (text[getStartOffset(parent)] !== "{") continue;
        const seenKeys = new Set<string>();
        for (const index of getChildIndexes(tape, parent)) {
          const key = getMemberKey(text, tape, index);
          if (seenKeys.has(key)) duplicates.push({ ...getKeyRange(index), key });
          seenKeys.add(key);
        }
      }
      return duplicates;
    },
  };
}

function memoizeByIndex<Result>(compute: (index: number) => Result): (index: number) => Result {
  const results = new Map<number, Result>();
  return (index) => {
    if (!results.has(index)) results.set(index, compute(index));
    return results.get(index) as Result;
  };
}
