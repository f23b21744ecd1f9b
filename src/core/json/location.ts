import type { TextRange } from "../text/range.ts";
import type { JsonSourceMap } from "./source-map.ts";
import { getJsonPath, type JsonNode } from "./value.ts";

/** A node's value, or its key if `isKey` is set. */
export type NodeLocation = JsonNode & { isKey?: boolean };

export type JsonLocation = NodeLocation | TextRange;

export const FILE_START: TextRange = { offset: 0, length: 0 };

export const toKeyLocation = ({ value, key, parent }: JsonNode): NodeLocation => ({ value, key, parent, isKey: true });

export function getLocationRange(location: JsonLocation, sourceMap: JsonSourceMap | undefined): TextRange {
  return "offset" in location ? location : (sourceMap?.getRange(getJsonPath(location), location.isKey) ?? FILE_START);
}
