import type * as t from "@babel/types";
import {
  type AbstractValue,
  createLiteral,
  getCommonResult,
  getTruthiness,
  toBooleanValue,
  UNKNOWN_VALUE,
} from "./values.ts";

/** A longer concatenation evaluates to unknown, which bounds the memory used by a string that doubles repeatedly. */
const MAX_STRING_LENGTH = 200_000;

export function evaluateTypeofOperator(value: AbstractValue): AbstractValue {
  if (value.kind === "unknown" || value.kind === "class" || value.kind === "api-result") return UNKNOWN_VALUE;
  if (value.kind === "literal") return createLiteral(typeof value.value);
  return createLiteral(
    value.kind === "function" || value.kind === "api-method" ? "function" : value.kind === "json" ? "string" : "object",
  );
}

/** `right` is undefined for a unary operator. An unsupported operator returns unknown. */
export function applyOperator(
  operator: string,
  left: AbstractValue,
  right?: AbstractValue,
  node?: t.Node,
): AbstractValue {
  if (operator === "!") {
    const truthiness = getTruthiness(left);
    return truthiness === undefined ? UNKNOWN_VALUE : createLiteral(!truthiness, node);
  }
  if (!right)
    return operator === "-" && left.kind === "literal" ? createLiteral(-Number(left.value), node) : UNKNOWN_VALUE;
  if (/^[=!]==?$/.test(operator)) {
    const isEqual = getCommonResult(left, (first) =>
      getCommonResult(right, (second) => areEqual(first, second, operator.length === 2)),
    );
    return toBooleanValue(isEqual === undefined ? isEqual : isEqual === operator.startsWith("="));
  }
  if (left.kind !== "literal" || right.kind !== "literal") return UNKNOWN_VALUE;
  const [leftValue, rightValue] = [left.value, right.value];
  if (typeof leftValue !== "string" && typeof rightValue !== "string") return UNKNOWN_VALUE;
  if (operator === "+")
    return `${leftValue}`.length + `${rightValue}`.length > MAX_STRING_LENGTH
      ? UNKNOWN_VALUE
      : createLiteral(`${leftValue}${rightValue}`, node);
  // Minifiers write `typeof x < "u"`.
  if (typeof leftValue !== "string" || rightValue !== "u") return UNKNOWN_VALUE;
  return toBooleanValue(
    operator === "<" ? leftValue < rightValue : operator === ">" ? leftValue > rightValue : undefined,
  );
}

function areEqual(first: AbstractValue, second: AbstractValue, isLoose: boolean): boolean | undefined {
  if (first.kind === "json" || second.kind === "json") return undefined;
  if (first.kind !== "literal" || second.kind !== "literal") return first.kind === second.kind ? undefined : false;
  if (!isLoose || typeof first.value === typeof second.value) return first.value === second.value;
  return first.value == null || second.value == null ? first.value == null && second.value == null : undefined;
}
