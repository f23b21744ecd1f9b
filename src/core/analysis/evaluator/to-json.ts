import { toPointer } from "../../json/pointer.ts";
import { FUNCTION, UNKNOWN } from "../../page/description.ts";
import type { SourceLocation } from "../../text/range.ts";
import { getNodeLocation, getScript } from "../script/index-script.ts";
import { getSourceLocation } from "../source-text.ts";
import type { Evaluator } from "./evaluator.ts";
import { type AbstractValue, getArrayItems, isNullish } from "./values.ts";

const MAX_JSON_DEPTH = 40;

/** Converts `root` to JSON with `UNKNOWN` and `FUNCTION` placeholders, and maps JSON pointers to source locations. */
export function toJsonWithLocations(evaluator: Evaluator, root: AbstractValue) {
  const valueLocations: Record<string, SourceLocation> = {};
  const keyLocations: Record<string, SourceLocation> = {};

  function convertValue(value: AbstractValue, pointer: string, depth: number): unknown {
    if (value.node && value.kind !== "unknown") valueLocations[pointer] = getNodeLocation(value.node);
    if (depth > MAX_JSON_DEPTH || !evaluator.consumeStepBudget()) return UNKNOWN;
    switch (value.kind) {
      case "literal":
        return value.value;
      case "function":
        return FUNCTION;
      case "json":
        return /^(\/naturalLanguageProperties)?\/inputSchema$/.test(pointer) ? "{}" : UNKNOWN;
      case "array":
        return getArrayItems(value).map(
          (item, index) => convertValue(item, `${pointer}/${index}`, depth + 1) ?? (isNullish(item) ? null : UNKNOWN),
        );
      case "object": {
        const entries = [...value.properties].flatMap(([name, { key, getValue }]) => {
          const childPointer = pointer + toPointer([name]);
          if (key) keyLocations[childPointer] = getSourceLocation(getScript(key).file, "key" in key ? key.key : key);
          const converted = convertValue(getValue(), childPointer, depth + 1);
          return converted === undefined ? [] : [[name, converted]];
        });
        return Object.fromEntries(value.isOpen ? [...entries, [UNKNOWN, UNKNOWN]] : entries);
      }
      case "class": {
        // An instance may inherit fields, so it is converted to an open object.
        const fields = pointer === "" ? ["name", "description", "inputSchema", "annotations"] : [];
        const properties = new Map(
          fields.map((name) => [name, { getValue: () => evaluator.evaluateMember(value, name) }]),
        );
        return fields.length > 0 ? convertValue({ kind: "object", properties, isOpen: true }, pointer, depth) : UNKNOWN;
      }
      default:
        return UNKNOWN;
    }
  }
  return { value: convertValue(root, "", 0), valueLocations, keyLocations };
}
