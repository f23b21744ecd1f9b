// Computes a tool's `scope`. Two tools with one name are duplicates only if their scopes show that they coexist.
import type * as t from "@babel/types";
import { evaluateCondition, getPathConditions } from "../evaluator/conditions.ts";
import type { Evaluator } from "../evaluator/evaluator.ts";
import type { FunctionUse } from "../evaluator/function-uses.ts";
import { isDefiniteCall, isLoadListener } from "../evaluator/reachability.ts";
import { getScript, type IndexedScript } from "../script/index-script.ts";
import { containsNode, findAncestor, getParentCall, isFunction } from "../script/syntax.ts";

/** The options at one choice point (see `ChooseOption`), and the index of the selected one. */
export interface ChoiceState {
  options: (FunctionUse | { isOptional: boolean })[];
  index: number;
}

const MAX_SCOPE_CONDITION_COUNT = 12;
export const isLoop = (node: t.Node): node is t.Loop => /^(For|While|DoWhile)/.test(node.type);
export const getNodeId = (node: t.Node) => `${getScript(node).file.name} ${node.start}`;

/**
 * Returns the scope of `call`: its page or enclosing function, then each condition with an unknown value. Undefined if
 * the tool may be skipped or unregistered. `mayAbort` means that it has a `signal`. `requireSingleCall`
 * excludes calls in a loop.
 */
export function getToolScope(
  evaluator: Evaluator,
  call: t.Node,
  choices: Map<t.Node, ChoiceState>,
  { mayAbort = false, requireSingleCall = false },
): string[] | undefined {
  const getPageName = (node: t.Node) => evaluator.project.getHostPage(getScript(node).file).name;
  const selections = [...choices].map(([choicePoint, { options, index }]) => ({
    choicePoint,
    option: options[index],
    hasAlternatives: options.length > 1,
  }));
  if (selections.some(({ option }) => option && "isOptional" in option && option.isOptional)) return undefined;
  const conditionIds: string[] = [];
  for (let node = call, callDepth = 0; callDepth < 50; callDepth++) {
    const enclosingFunction = findAncestor(node, isFunction);
    if (requireSingleCall && findAncestor(node, isLoop)) return undefined;
    if (mayAbort && mayAbortSignal(evaluator, getScript(node), enclosingFunction)) return undefined;
    for (const condition of getPathConditions(node)) {
      const isSatisfied = evaluateCondition(evaluator, condition);
      if (isSatisfied) continue;
      // A registration in a `catch` clause is a retry.
      if (condition.test.type === "CatchClause") return undefined;
      // A condition that is evaluated for each tool may be a check for duplicates.
      if (
        isSatisfied === false ||
        !evaluator.consumeStepBudget() ||
        selections.some(
          ({ choicePoint, hasAlternatives }) => hasAlternatives && containsNode(choicePoint, condition.test),
        )
      )
        return undefined;
      if (conditionIds.unshift(`${getNodeId(condition.test)} ${condition.expected}`) > MAX_SCOPE_CONDITION_COUNT)
        return undefined;
    }
    if (!enclosingFunction) return [getPageName(node), ...conditionIds];

    const uses = evaluator.findFunctionUses(enclosingFunction);
    const chosenUse = selections.find(({ choicePoint }) => choicePoint === enclosingFunction)?.option as
      | FunctionUse
      | undefined;
    const listener = uses.find(isLoadListener);
    // The function runs once, either on the load event or by a direct call if the page has already loaded.
    if (listener && uses.length <= 2 && !findAncestor(listener.node, isFunction))
      return [getPageName(node), ...conditionIds];
    const use = listener ?? chosenUse ?? (uses.length === 1 ? uses[0] : undefined);
    if (!use || !isDefiniteCall(use) || (requireSingleCall && use.kind === "each"))
      return [getNodeId(enclosingFunction), ...conditionIds];
    node = use.node;
  }
  return undefined;
}

/** Whether `runningFunction` calls `abort()`, directly or through one function. Cleanup callbacks are ignored. */
function mayAbortSignal(evaluator: Evaluator, script: IndexedScript, runningFunction: t.Function | undefined): boolean {
  const aborts = script.members.get("abort") ?? [];
  if (!evaluator.consumeStepBudget(aborts.length)) return true;
  return aborts.some((abort) => {
    const enclosingFunction = findAncestor(abort, isFunction);
    if (!getParentCall(abort)) return false;
    return (
      enclosingFunction === runningFunction ||
      (enclosingFunction &&
        evaluator
          .findFunctionUses(enclosingFunction)
          .some(
            (use) =>
              use.kind !== "escape" &&
              findAncestor(use.node, isFunction) === runningFunction &&
              use.kind !== "callback",
          ))
    );
  });
}
