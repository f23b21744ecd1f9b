/**
 * The offsets of each value in a JSON text, in document order. `JSON.parse` returns no offsets and a second parser
 * is several times slower than it, so this pass only records boundaries and leaves the grammar to `JSON.parse`.
 */
export interface Tape {
  starts: Int32Array;
  ends: Int32Array;
  /** The offset of the value's key; 0 for the root and for array items. */
  keyStarts: Int32Array;
  /** The index of the first value that is not inside this one. */
  subtreeEnds: Int32Array;
  keyCount: number;
}

const SPACE = 32;
const QUOTE = 34;
const COMMA = 44;
const COLON = 58;
const OPEN_ARRAY = 91;
const BACKSLASH = 92;
const CLOSE_ARRAY = 93;
const OPEN_OBJECT = 123;
const CLOSE_OBJECT = 125;
const BYTE_ORDER_MARK = 0xfeff;

/** Returns the offset after the string that opens at `start`. */
export function findStringEnd(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let previous = end - 1;
    while (text.charCodeAt(previous) === BACKSLASH) previous--;
    if ((end - previous) % 2) return end + 1;
  }
  return text.length;
}

function findLiteralEnd(text: string, start: number): number {
  for (let end = start + 1; end < text.length; end++) {
    const code = text.charCodeAt(end);
    if (code <= SPACE || code === COMMA || code === CLOSE_ARRAY || code === CLOSE_OBJECT) return end;
  }
  return text.length;
}

/** Returns the tape for `text`, or the offset of the first bracket deeper than `maxDepth`. The tape is valid only for JSON. */
export function recordTape(text: string, maxDepth: number, capacity = (text.length >> 3) + 1): Tape | number {
  const buffer = new Int32Array(capacity * 4);
  const getColumn = (index: number) => buffer.subarray(index * capacity, (index + 1) * capacity);
  const [starts, ends, keyStarts, subtreeEnds] = [getColumn(0), getColumn(1), getColumn(2), getColumn(3)];
  const openIndexes: number[] = [];
  let count = 0;
  let keyCount = 0;

  for (let offset = 0; offset < text.length; ) {
    const code = text.charCodeAt(offset);
    if (code <= SPACE || code === COMMA || code === BYTE_ORDER_MARK) {
      offset++;
    } else if (code === COLON) {
      // The string just recorded was a key: its slot goes to the value that follows.
      if (count > 0) count--;
      keyStarts[count] = starts[count] as number;
      keyCount++;
      offset++;
    } else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) {
      const index = openIndexes.pop() ?? 0;
      ends[index] = ++offset;
      subtreeEnds[index] = count;
    } else if (code === OPEN_ARRAY || code === OPEN_OBJECT) {
      if (openIndexes.push(count) > maxDepth) return offset;
      starts[count++] = offset++;
    } else {
      starts[count] = offset;
      offset = code === QUOTE ? findStringEnd(text, offset) : findLiteralEnd(text, offset);
      ends[count] = offset;
      subtreeEnds[count] = ++count;
    }
  }
  // A typed array ignores writes past its end, so a dense text is recorded again with the exact capacity.
  if (count > capacity) return recordTape(text, maxDepth, count);
  return { starts: starts.subarray(0, count), ends, keyStarts, subtreeEnds, keyCount };
}

export function getChildIndexes({ subtreeEnds }: Tape, parent: number): number[] {
  const children = [];
  for (let index = parent + 1; index < (subtreeEnds[parent] as number); index = subtreeEnds[index] as number)
    children.push(index);
  return children;
}

/** Returns the key of the object member at `index`. */
export function getMemberKey(text: string, { keyStarts }: Tape, index: number): string {
  const start = keyStarts[index] as number;
  const raw = text.slice(start + 1, findStringEnd(text, start) - 1);
  return raw.includes("\\") ? JSON.parse(`"${raw}"`) : raw;
}
