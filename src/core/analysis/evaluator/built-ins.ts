// Models of the standard library and React functions that tool definitions and guards commonly use. Other calls
// evaluate to unknown.
import type * as t from "@babel/types";
import {
  ABSENT_ITEM,
  type AbstractValue,
  createArray,
  createLiteral,
  createObject,
  createUnion,
  type EvaluatorOperations,
  getAlternatives,
  getArrayItems,
  getSpreadItems,
  getTruthiness,
  isNullish,
  mapAlternatives,
  mergeObjects,
  toBooleanValue,
  toOptionalItem,
  UNDEFINED_VALUE,
  UNKNOWN_VALUE,
} from "./values.ts";

/** Evaluates `key in owner`. A property with a nullish value counts as absent. */
export function evaluateHasProperty(
  evaluator: EvaluatorOperations,
  owner: AbstractValue,
  key: AbstractValue,
  node?: t.Node,
): AbstractValue {
  if (key.kind !== "literal") return UNKNOWN_VALUE;
  const isAbsent = isNullish(evaluator.evaluateMember(owner, String(key.value), node));
  return toBooleanValue(isAbsent === undefined ? undefined : !isAbsent);
}

/**
 * Evaluates a call of an external function by its `name`, such as `Object.freeze`. To add one, extend the name filter
 * and the switch.
 */
export function callBuiltIn(
  evaluator: EvaluatorOperations,
  name: string,
  evaluateArguments: () => AbstractValue[],
): AbstractValue {
  if (!/^(React\.|Object\.|JSON\.|Promise\.|use[A-Z]|Boolean$|structuredClone$)/.test(name)) return UNKNOWN_VALUE;
  const args = evaluateArguments();
  const [firstArgument = UNDEFINED_VALUE] = args;
  switch (name.replace(/^React\./, "")) {
    case "Object.getPrototypeOf":
      return firstArgument.kind === "global" ? firstArgument : UNKNOWN_VALUE;
    case "Object.freeze":
    case "Promise.resolve":
    case "structuredClone":
    case "useCallback":
    case "useEffectEvent":
      return firstArgument;
    case "useMemo":
      return evaluator.callFunction(firstArgument, []);
    case "useRef":
      return createObject("current", { getValue: () => firstArgument });
    case "Boolean":
      return toBooleanValue(getTruthiness(firstArgument));
    case "Object.assign":
      return mergeObjects(args, firstArgument.node);
    case "JSON.stringify":
      return { kind: "json", serializedValue: firstArgument };
    case "JSON.parse":
      return firstArgument.kind === "json" ? firstArgument.serializedValue : UNKNOWN_VALUE;
    case "Object.keys":
    case "Object.values":
    case "Object.entries": {
      if (firstArgument.kind !== "object") return UNKNOWN_VALUE;
      const items = [...firstArgument.properties].map(([key, property]) => {
        if (name === "Object.keys") return createLiteral(key, property.key);
        return name === "Object.values"
          ? property.getValue()
          : createArray([createLiteral(key, property.key), property.getValue()]);
      });
      return createArray(items, firstArgument.isOpen);
    }
    default:
      return UNKNOWN_VALUE;
  }
}

/** Evaluates `owner[name](...args)` for `bind`, `trim` and the array methods in the switch. */
export function callBuiltInMethod(
  evaluator: EvaluatorOperations,
  owner: AbstractValue,
  name: string,
  args: AbstractValue[],
): AbstractValue {
  const [firstArgument = UNDEFINED_VALUE] = args;
  if (name === "bind" && args.length <= 1 && (owner.kind === "function" || owner.kind === "api-method")) return owner;
  if (owner.kind === "literal" && typeof owner.value === "string" && name === "trim")
    return createLiteral(owner.value.trim(), owner.node);
  if (owner.kind !== "array" || !evaluator.consumeStepBudget(owner.items.length)) return UNKNOWN_VALUE;

  const applyCallback = (item: AbstractValue) => evaluator.callFunction(firstArgument, [item, UNKNOWN_VALUE]);
  const flattenItems = (items: AbstractValue[]) =>
    items.flatMap((item) => (getAlternatives(item).some(({ kind }) => kind === "array") ? getSpreadItems(item) : item));
  const filterItems = () =>
    getArrayItems(owner).flatMap((item) => {
      const isMatch = getTruthiness(
        firstArgument.node?.type === "Identifier" && firstArgument.node.name === "Boolean" ? item : applyCallback(item),
      );
      return isMatch === false ? [] : isMatch ? item : toOptionalItem(item);
    });
  switch (name) {
    case "map":
      return createArray(
        owner.items.map((item) =>
          mapAlternatives(item, (alternative) =>
            alternative === ABSENT_ITEM ? alternative : applyCallback(alternative),
          ),
        ),
        owner.isOpen,
      );
    case "flatMap":
      return createArray(flattenItems(owner.items.map(applyCallback)), owner.isOpen);
    case "flat":
      return createArray(flattenItems(owner.items), owner.isOpen);
    case "concat":
      return createArray(owner.items.concat(flattenItems(args)), owner.isOpen);
    case "filter":
      return createArray(filterItems());
    case "find": {
      const matches = filterItems();
      return matches[0] && matches[0].kind !== "union" ? matches[0] : createUnion([...matches, UNDEFINED_VALUE]);
    }
    case "join": {
      const parts = owner.items.map((item) => (item.kind === "literal" ? item.value : undefined));
      if (owner.isOpen || parts.includes(undefined) || firstArgument.kind !== "literal") return UNKNOWN_VALUE;
      return createLiteral(parts.join(String(firstArgument.value ?? ",")), owner.node);
    }
    default:
      return UNKNOWN_VALUE;
  }
}
