// Interprocedural reachability: whether a node executes in one browser model, given the conditions on its paths.
import type * as t from "@babel/types";
import {
  findAncestor,
  getCalleeName,
  getParentMember,
  getParentNode,
  getStaticKey,
  getStaticString,
  isFunction,
} from "../script/syntax.ts";
import {
  evaluateCondition,
  evaluateConditions,
  getOptionalChainConditions,
  getPathConditions,
  type PathCondition,
} from "./conditions.ts";
import type { Evaluator } from "./evaluator.ts";
import type { FunctionUse } from "./function-uses.ts";

/** Functions that invoke their callback once, when the page loads or a component mounts. */
const STARTUP_SCHEDULER =
  /^(use(Layout)?Effect|onMount(ed)?|setTimeout|queueMicrotask|request(IdleCallback|AnimationFrame)|ready|\$|jQuery)$/;

export const isLoadListener = (use: FunctionUse): boolean =>
  use.kind === "callback" && /^(DOMContentLoaded|load)$/.test(getStaticString(use.node.arguments[0]) ?? "");

/** Whether the function is always called when the code that contains `use` executes. */
export const isDefiniteCall = (use: FunctionUse): boolean =>
  use.kind === "callback"
    ? isLoadListener(use) || STARTUP_SCHEDULER.test(getCalleeName(use.node) ?? "")
    : use.kind !== "escape";

export function isExceptionCaught(node: t.Node): boolean {
  for (
    let current = node, parent = getParentNode(current);
    parent && !isFunction(parent);
    current = parent, parent = getParentNode(current)
  ) {
    if (parent.type === "TryStatement" && parent.block === current && parent.handler) return true;
  }
  const chainedMember = getParentMember(node);
  return Boolean(chainedMember && getStaticKey(chainedMember) === "catch");
}

export interface Reachability {
  /** Undefined if unknown. */
  isReachable: boolean | undefined;
  /** The tests on the paths to the node whose value is unknown. */
  unknownTests: t.Node[];
}

/** With `uncaughtOnly`, ignores paths on which an exception thrown by `start` would be caught. */
export function getReachability(evaluator: Evaluator, start: t.Node, { uncaughtOnly = false } = {}): Reachability {
  const unknownTests: t.Node[] = [];
  const reachabilityByFunction = new Map<t.Node, boolean | undefined>();
  const evaluateAnd = (left: boolean | undefined, getRight: () => boolean | undefined) => {
    const right = left !== false && getRight();
    return right && left;
  };

  function checkConditions(conditions: Iterable<PathCondition>): boolean | undefined {
    let result: boolean | undefined = true;
    for (const condition of conditions) {
      const isSatisfied = evaluateCondition(evaluator, condition);
      if (isSatisfied === undefined) unknownTests.push(condition.test);
      if (isSatisfied === false) return false;
      if (!evaluator.consumeStepBudget()) return undefined;
      result &&= isSatisfied;
    }
    return result;
  }

  function isNodeReachable(node: t.Node, depth: number, { isThrowing }: { isThrowing: boolean }): boolean | undefined {
    if (isThrowing && isExceptionCaught(node)) return false;
    return evaluateAnd(checkConditions(getPathConditions(node)), () => {
      const enclosingFunction = findAncestor(node, isFunction);
      return !enclosingFunction || isFunctionReachable(enclosingFunction, depth + 1);
    });
  }

  function isFunctionReachable(target: t.Function, depth: number): boolean | undefined {
    if (depth > 50 || !evaluator.consumeStepBudget()) return undefined;
    if (reachabilityByFunction.has(target)) return reachabilityByFunction.get(target);
    // A recursive call does not make a function reachable.
    reachabilityByFunction.set(target, false);
    // A function declaration is hoisted above the early exits of its block.
    const definitionNode = target.type === "FunctionDeclaration" ? (getParentNode(target) as t.Node) : target;
    const result = evaluateAnd(isNodeReachable(definitionNode, depth, { isThrowing: false }), () => {
      const useResults = evaluator.findFunctionUses(target).map((use) => {
        const isThrowing = uncaughtOnly && use.kind !== "callback" && use.kind !== "escape";
        return evaluateAnd(isDefiniteCall(use) || undefined, () => isNodeReachable(use.node, depth, { isThrowing }));
      });
      return useResults.includes(true) || (useResults.includes(undefined) ? undefined : false);
    });
    reachabilityByFunction.set(target, result);
    return result;
  }

  return {
    isReachable: evaluateAnd(evaluateConditions(evaluator, getOptionalChainConditions(start)), () =>
      isNodeReachable(start, 0, { isThrowing: uncaughtOnly }),
    ),
    unknownTests,
  };
}
