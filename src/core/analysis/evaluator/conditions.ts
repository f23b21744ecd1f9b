// Path conditions: the tests that must pass for a node to execute, within its enclosing function.
import type * as t from "@babel/types";
import { getParentNode, isCall, isFunction, isMember, unwrapCasts } from "../script/syntax.ts";
import { type CallFrame, type EvaluatorOperations, getTruthiness, isNullish } from "./values.ts";

export interface PathCondition {
  test: t.Node;
  expected: "truthy" | "falsy" | "nullish" | "non-nullish";
}

/** Yields the conditions of `node`, innermost first, up to its enclosing function. */
export function* getPathConditions(node: t.Node): Generator<PathCondition> {
  for (
    let current = node, parent = getParentNode(current);
    parent && !isFunction(parent);
    current = parent, parent = getParentNode(current)
  ) {
    switch (parent.type) {
      case "IfStatement":
      case "ConditionalExpression":
        if (current !== parent.test)
          yield { test: parent.test, expected: current === parent.consequent ? "truthy" : "falsy" };
        break;
      case "LogicalExpression":
        if (current === parent.right) yield { test: parent.left, expected: EXPECTED_BY_OPERATOR[parent.operator] };
        break;
      case "WhileStatement":
        if (current === parent.body) yield { test: parent.test, expected: "truthy" };
        break;
      case "SwitchCase":
      case "CatchClause":
        // These nodes evaluate to unknown, so the reachability of their bodies is unknown.
        yield { test: parent, expected: "truthy" };
        break;
      case "OptionalCallExpression":
        if (current !== parent.callee) yield* getOptionalChainConditions(parent);
        break;
      case "BlockStatement":
      case "Program":
        for (const exit of getExitConditions(parent)) {
          if ((exit.statement.end ?? 0) > (current.start ?? 0)) break;
          yield exit;
        }
    }
  }
}

const EXPECTED_BY_OPERATOR = { "&&": "truthy", "||": "falsy", "??": "nullish" } as const;

/** Yields a non-nullish condition for each `?.` in the optional chain that ends at `chainNode`. */
export function* getOptionalChainConditions(chainNode: t.Node): Generator<PathCondition> {
  for (let current = chainNode; isCall(current) || isMember(current); ) {
    const operand: t.Node = isCall(current) ? current.callee : current.object;
    if ("optional" in current && current.optional) yield { test: operand, expected: "non-nullish" };
    current = unwrapCasts(operand);
  }
}

type ExitCondition = PathCondition & { statement: t.Node };
const exitConditionCache = new WeakMap<t.Node, ExitCondition[]>();

/** Returns the conditions under which execution continues past each statement of `block` that can exit early. */
function getExitConditions(block: t.BlockStatement | t.Program): ExitCondition[] {
  const conditions =
    exitConditionCache.get(block) ??
    block.body.flatMap((statement) =>
      getFallthroughConditions(statement).map((condition) => ({ ...condition, statement })),
    );
  exitConditionCache.set(block, conditions);
  return conditions;
}

function getFallthroughConditions(statement: t.Node | null | undefined): PathCondition[] {
  if (statement?.type === "WhileStatement" && statement.test.type !== "BooleanLiteral")
    return [{ test: statement.test, expected: "falsy" }];
  if (statement?.type === "BlockStatement") return statement.body.flatMap(getFallthroughConditions);
  if (statement?.type === "IfStatement") {
    const { test, consequent, alternate } = statement;
    if (alwaysExits(consequent)) return [{ test, expected: "falsy" }, ...getFallthroughConditions(alternate)];
    if (alwaysExits(alternate)) return [{ test, expected: "truthy" }, ...getFallthroughConditions(consequent)];
  }
  return mayExit(statement) ? [{ test: statement as t.Node, expected: "truthy" }] : [];
}

function alwaysExits(statement: t.Node | null | undefined): boolean {
  if (statement?.type === "BlockStatement") return statement.body.some(alwaysExits);
  if (statement?.type === "IfStatement") return alwaysExits(statement.consequent) && alwaysExits(statement.alternate);
  if (statement?.type === "TryStatement")
    return alwaysExits(statement.block) && (!statement.handler || alwaysExits(statement.handler.body));
  return /^(Return|Throw|Continue|Break)Statement$/.test(statement?.type ?? "");
}

function mayExit(statement: t.Node | null | undefined): boolean {
  if (!statement || !/Statement$|^CatchClause$|^SwitchCase$/.test(statement.type)) return false;
  if (statement.type === "ReturnStatement" || statement.type === "ThrowStatement") return true;
  const { body, consequent, alternate, block, handler, cases } = statement as unknown as Record<
    string,
    t.Node | t.Node[]
  >;
  return [body, consequent, alternate, block, handler, cases].flat().some(mayExit);
}

/** Returns whether `test` has the `expected` value, or undefined if that is unknown. */
export function evaluateCondition(
  evaluator: EvaluatorOperations,
  { test, expected }: PathCondition,
  frame?: CallFrame,
): boolean | undefined {
  const value = evaluator.evaluate(test, frame);
  const result = expected === "nullish" || expected === "non-nullish" ? isNullish(value) : getTruthiness(value);
  return result === undefined ? result : result === (expected === "truthy" || expected === "nullish");
}

/** Returns false if any condition is false, true if all are true, and otherwise undefined. */
export function evaluateConditions(
  evaluator: EvaluatorOperations,
  conditions: Iterable<PathCondition>,
  frame?: CallFrame,
): boolean | undefined {
  let result: boolean | undefined = true;
  for (const condition of conditions) {
    if (!evaluator.consumeStepBudget()) return undefined;
    const isSatisfied = evaluateCondition(evaluator, condition, frame);
    if (isSatisfied === false) return false;
    result &&= isSatisfied;
  }
  return result;
}
