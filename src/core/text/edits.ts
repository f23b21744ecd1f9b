import { findFloorIndex } from "./lines.ts";
import type { TextRange } from "./range.ts";

export interface TextEdit extends TextRange {
  replacement: string;
}

/** An edited copy of a text, with mappings between its offsets and those of the original. */
export interface EditedText {
  text: string;
  toOriginal(range: TextRange): TextRange;
  fromOriginal(offset: number): number;
}

/** `edits` must be sorted by offset and must not overlap. */
export function applyEdits(original: string, edits: Iterable<TextEdit>): EditedText {
  const pieces: string[] = [];
  let outputLength = 0;
  let sourceOffset = 0;
  // The start offset of each unedited segment, in the output and in the original.
  const [outputStarts, sourceStarts] = [[0], [0]];
  const removals = new Set<number>();
  for (const { offset, length, replacement } of edits) {
    pieces.push(original.slice(sourceOffset, offset) + replacement);
    outputLength += offset - sourceOffset + replacement.length;
    if (!replacement) removals.add(outputStarts.length - 1);
    sourceOffset = offset + length;
    outputStarts.push(outputLength);
    sourceStarts.push(sourceOffset);
  }
  /** A range that ends at a deletion does not include the deleted text. */
  const mapOffset = (offset: number, from: number[], to: number[], isEnd = false) => {
    const index = findFloorIndex(from, isEnd ? offset - 1 : offset);
    const isAtNextSegment = offset === from[index + 1] && !removals.has(index);
    return isAtNextSegment
      ? (to[index + 1] as number)
      : Math.min((to[index] as number) + offset - (from[index] as number), to[index + 1] ?? Number.POSITIVE_INFINITY);
  };
  return {
    text: pieces.join("") + original.slice(sourceOffset),
    toOriginal({ offset, length }) {
      const start = mapOffset(offset, outputStarts, sourceStarts);
      return {
        offset: start,
        length: Math.max(0, mapOffset(offset + length, outputStarts, sourceStarts, true) - start),
      };
    },
    fromOriginal: (offset) => mapOffset(offset, sourceStarts, outputStarts),
  };
}
