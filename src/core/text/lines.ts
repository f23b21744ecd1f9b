/** Returns a function from an offset to its 1-based line and column. It scans `text` lazily, up to that offset. */
export function createLineIndex(text: string): (offset: number) => { line: number; column: number } {
  const lineBreak = /\r\n?|\n/g;
  const lineStarts = [text.startsWith("\uFEFF") ? 1 : 0];
  let scannedOffset = 0;

  return (offset) => {
    while (scannedOffset <= offset) {
      scannedOffset = lineBreak.test(text) ? lineBreak.lastIndex : Number.POSITIVE_INFINITY;
      lineStarts.push(scannedOffset);
    }
    const index = findFloorIndex(lineStarts, offset);
    return { line: index + 1, column: Math.max(1, offset - (lineStarts[index] ?? 0) + 1) };
  };
}

/** Returns the index of the last number that is at most `limit`, or 0 if all are greater. Uses binary search. */
export function findFloorIndex(ascending: ArrayLike<number>, limit: number): number {
  let low = 0;
  let high = ascending.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((ascending[middle] as number) <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}
