// Abstract values: what the evaluator knows statically about the result of an expression.
import type * as t from "@babel/types";
import type { EntryPointOwner } from "../../page/description.ts";
import type { IndexedScript } from "../script/index-script.ts";

export interface AbstractProperty {
  /** The node that defines the property, for its source location. */
  key?: t.Node | undefined;
  /** Evaluates the property on demand. */
  getValue(): AbstractValue;
}

/** The arguments of a call that is being evaluated. `parent` is the frame that the callee's closure captured. */
export interface CallFrame {
  functionNode: t.Node;
  args: AbstractValue[];
  parent: CallFrame | undefined;
}

/** `node` is the expression that created the value. `unknown` is any value, and a `union` is one of several. */
export type AbstractValue = { node?: t.Node | undefined } & (
  | { kind: "unknown" }
  | { kind: "literal"; value: string | number | boolean | null | undefined }
  /** If `isOpen`, the object or array may have more properties or items than those listed. */
  | { kind: "object"; properties: Map<string, AbstractProperty>; isOpen: boolean }
  | { kind: "array"; items: AbstractValue[]; isOpen: boolean }
  | { kind: "function"; node: t.Function; frame: CallFrame | undefined }
  /** A class, or an instance of one. */
  | { kind: "class"; node: t.Class }
  /** The namespace object of an imported file. */
  | { kind: "module"; scripts: IndexedScript[] }
  /** The string that `JSON.stringify(serializedValue)` returns. */
  | { kind: "json"; serializedValue: AbstractValue }
  | { kind: "global"; name: EntryPointOwner }
  /** The native `modelContext` or `toolManager` object. */
  | { kind: "api"; isToolManager?: true }
  | { kind: "api-method" }
  /** The return value of an API method. */
  | { kind: "api-result" }
  | { kind: "union"; alternatives: AbstractValue[] }
);

export const UNKNOWN_VALUE: AbstractValue = { kind: "unknown" };
export const createLiteral = (
  value: Extract<AbstractValue, { kind: "literal" }>["value"],
  node?: t.Node,
): AbstractValue => ({
  kind: "literal",
  value,
  node,
});
export const UNDEFINED_VALUE = createLiteral(undefined);
export const createArray = (items: AbstractValue[], isOpen = false): AbstractValue => ({
  kind: "array",
  items,
  isOpen,
});
export const toBooleanValue = (truthiness: boolean | undefined): AbstractValue =>
  truthiness === undefined ? UNKNOWN_VALUE : createLiteral(truthiness);

export const getAlternatives = (value: AbstractValue): AbstractValue[] =>
  value.kind === "union" ? value.alternatives : [value];

/** Each is compared by identity, so a union contains it at most once. */
export const MODEL_CONTEXT_VALUE: AbstractValue = { kind: "api" };
export const TOOL_MANAGER_VALUE: AbstractValue = { kind: "api", isToolManager: true };

/** Flattens nested unions and removes duplicates. Returns a single alternative as is, and unknown for none. */
export function createUnion(values: AbstractValue[]): AbstractValue {
  const getIdentity = (value: AbstractValue) => (value.kind === "literal" ? value.value : value);
  const alternatives = [
    ...new Map(values.flatMap(getAlternatives).map((value) => [getIdentity(value), value])).values(),
  ];
  return alternatives.length > 1 ? { kind: "union", alternatives } : (alternatives[0] ?? UNKNOWN_VALUE);
}

export const mapAlternatives = (
  value: AbstractValue,
  transform: (alternative: AbstractValue) => AbstractValue,
): AbstractValue => (value.kind === "union" ? createUnion(value.alternatives.map(transform)) : transform(value));

/** Returns the result of `getResult` if it is the same for all alternatives of `value`, and otherwise undefined. */
export function getCommonResult<Result>(
  value: AbstractValue,
  getResult: (alternative: AbstractValue) => Result,
): Result | undefined {
  const results = new Set(
    getAlternatives(value).map((alternative) =>
      alternative.kind === "unknown" || alternative.kind === "api-result" ? undefined : getResult(alternative),
    ),
  );
  return results.size === 1 ? [...results][0] : undefined;
}

/** Like the other three-valued predicates of the evaluator, returns undefined if the result is unknown. */
export const getTruthiness = (value: AbstractValue) =>
  getCommonResult(value, (alternative) => alternative.kind !== "literal" || Boolean(alternative.value));
export const isNullish = (value: AbstractValue) =>
  getCommonResult(value, (alternative) => alternative.kind === "literal" && alternative.value == null);
export const mayBeApi = (value: AbstractValue) => getAlternatives(value).some(({ kind }) => kind === "api");

/** Returns every item that an array may contain, with an unknown item if there may be others. */
export const getArrayItems = (value: AbstractValue): AbstractValue[] =>
  getAlternatives(value).flatMap((alternative) =>
    alternative.kind === "array"
      ? alternative.items.concat(alternative.isOpen ? UNKNOWN_VALUE : [])
      : isNullish(alternative)
        ? []
        : UNKNOWN_VALUE,
  );

/** Returns the items that `...value` adds to an array. If `value` is a union, each item is optional. */
export function getSpreadItems(value: AbstractValue): AbstractValue[] {
  const items = getArrayItems(value);
  return value.kind === "union" ? items.map(toOptionalItem) : items;
}

/** In a union, marks an array item that may be absent. It is compared by identity. */
export const ABSENT_ITEM: AbstractValue = { kind: "unknown" };
export const toOptionalItem = (value: AbstractValue): AbstractValue => createUnion([value, ABSENT_ITEM]);

/** Widens a value assigned to an undeclared property: a flag that is set to `true` may be read while undefined. */
export const widenLateAssignment = (value: AbstractValue): AbstractValue =>
  getAlternatives(value).some((alternative) => alternative.kind === "literal" && alternative.value === true)
    ? createUnion([UNDEFINED_VALUE, value])
    : value;

/** Evaluates `{ ...a, ...b }`. An unknown part makes the result open, and is assumed to overwrite no property. */
export function mergeObjects(parts: AbstractValue[], node?: t.Node): AbstractValue {
  const properties = new Map<string, AbstractProperty>();
  let isOpen = false;
  for (const part of parts) {
    for (const alternative of getAlternatives(part)) {
      isOpen ||= alternative.kind === "object" ? alternative.isOpen : alternative.kind !== "literal";
      if (alternative.kind !== "object") continue;
      for (const [name, property] of alternative.properties) {
        properties.set(name, alternative === part ? property : { key: property.key, getValue: () => UNKNOWN_VALUE });
      }
    }
  }
  return { kind: "object", properties, isOpen, node };
}

export const createObject = (name: string, property: AbstractProperty): AbstractValue => ({
  kind: "object",
  properties: new Map([[name, property]]),
  isOpen: false,
});

/** The evaluator's operations that built-ins and conditions use. */
export interface EvaluatorOperations {
  evaluate(node: t.Node, frame?: CallFrame): AbstractValue;
  evaluateMember(owner: AbstractValue, name: string, node?: t.Node): AbstractValue;
  callFunction(callee: AbstractValue, args: AbstractValue[]): AbstractValue;
  /** Returns false once the step budget is exhausted. Every later evaluation returns unknown. */
  consumeStepBudget(steps?: number): boolean;
}
