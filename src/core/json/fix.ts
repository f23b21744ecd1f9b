import type { TextRange } from "../text/range.ts";
import { getLocationRange, type JsonLocation } from "./location.ts";
import type { JsonSourceMap } from "./source-map.ts";
import { getJsonPath, type JsonNode } from "./value.ts";

/** Maps source text to its replacement. */
export type SourceTransform = (source: string) => string;

/** Replaces the whole value of `node`. */
export interface JsonRewrite {
  node: JsonNode;
  transform: SourceTransform;
}

/** Transforms the text at a diagnostic's location, rewrites whole values, or does both. */
export type JsonFix = SourceTransform | { transform?: SourceTransform; getRewrites(): JsonRewrite[] };

export const replaceWith = (value: string) => () => JSON.stringify(value);

export const createValueFix = (node: JsonNode, transform: SourceTransform): JsonFix => ({
  getRewrites: () => [{ node, transform }],
});

/** Returns the ranges that `fix` replaces, each with its transform. */
export function getFixRanges(
  { location, fix }: { location: JsonLocation; fix?: JsonFix | undefined },
  sourceMap: JsonSourceMap | undefined,
): (TextRange & { transform: SourceTransform })[] {
  const ranges = [];
  const transform = typeof fix === "object" ? fix.transform : fix;
  if (transform) {
    const { offset, length } = getLocationRange(location, sourceMap);
    ranges.push({ offset, length, transform });
  }
  if (typeof fix === "object" && sourceMap) {
    for (const { node, transform } of fix.getRewrites()) {
      const { offset, length } = sourceMap.getValueRange(getJsonPath(node));
      ranges.push({ offset, length, transform });
    }
  }
  return ranges;
}
