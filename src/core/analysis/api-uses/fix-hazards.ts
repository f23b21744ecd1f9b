// A fix enables code that a guard used to skip. Rules report only what is certain to fail, whereas this check is
// conservative: it rejects fixed code that is not known to be safe.
import type * as t from "@babel/types";
import { isObject } from "../../json/value.ts";
import { NONEXISTENT_METHOD_NAMES } from "../../page/description.ts";
import { getMemberNames, getRemovedMemberNames } from "../../webmcp/selectors.ts";
import { BROWSER_MODELS } from "../evaluator/browser-models.ts";
import { evaluateConditions, getPathConditions } from "../evaluator/conditions.ts";
import { Evaluator } from "../evaluator/evaluator.ts";
import type { Project } from "../evaluator/name-resolver.ts";
import { getReachability } from "../evaluator/reachability.ts";
import { type AbstractValue, getAlternatives, isNullish, mayBeApi } from "../evaluator/values.ts";
import type { IndexedScript } from "../script/index-script.ts";
import { parsePropertyLookup } from "../script/property-lookups.ts";
import {
  getOutermostCast,
  getParentCall,
  getParentMember,
  getParentNode,
  getStaticKey,
  getStaticString,
  isCall,
  isMember,
  isWriteTarget,
  unwrapCasts,
} from "../script/syntax.ts";
import { getSourceText } from "../source-text.ts";
import { findKeyReferences, isOnNavigator } from "./entry-points.ts";
import type { RegistrationSite } from "./registrations.ts";

const ABSENT_MEMBERS = [...getRemovedMemberNames(), ...NONEXISTENT_METHOD_NAMES];
/** The members whose presence in Chromium the evaluator models. */
const MODELED_MEMBERS = new Set([...getMemberNames("ModelContext", "chromium"), ...getRemovedMemberNames()]);
const SETUP_FUNCTION_NAME = /mcp|tool|agent|context/i;

const mayBeUnknown = (value: AbstractValue) => getAlternatives(value).some(({ kind }) => kind === "unknown");

const mayExposeApi = (value: AbstractValue) =>
  mayBeApi(value) ||
  getAlternatives(value).some((alternative) => alternative.kind === "global" && alternative.name === "navigator");

/** Whether `node` is called or dereferenced without `?.`, which throws if its value is undefined. */
function isDereferenced(node: t.Node): boolean {
  const parent = getParentCall(node) ?? getParentMember(node);
  return parent !== undefined && !("optional" in parent && parent.optional);
}

/** Ignores an enclosing `try`, because the exception still skips the rest of its block. */
function mayThrow(project: Project, node: t.Node): boolean {
  if (!isDereferenced(node)) return false;
  const evaluator = new Evaluator(project, BROWSER_MODELS.current);
  const isUndefined =
    isNullish(evaluator.evaluate(node)) && evaluator.entryPointReads.size + evaluator.removedMemberReads.size > 0;
  const isAbsentMember = () => {
    if (!isMember(node)) return false;
    const owner = evaluator.evaluate(node.object);
    const name = getStaticKey(node) ?? "";
    return mayBeApi(owner)
      ? !BROWSER_MODELS.current.methodPattern.test(name)
      : ABSENT_MEMBERS.includes(name) && mayBeUnknown(owner);
  };
  return (
    (isUndefined || isAbsentMember()) &&
    getReachability(evaluator, getParentCall(node) ?? getParentMember(node) ?? node).isReachable !== false
  );
}

/** Whether code that was not analyzed receives the API or `navigator`, or appears to be set up under a guard for it. */
function callsExternalCode(project: Project, { file }: IndexedScript, call: t.Node): boolean {
  const evaluator = new Evaluator(project, BROWSER_MODELS.current);
  const isGuarded = () =>
    evaluateConditions(new Evaluator(project, BROWSER_MODELS.unsupported), getPathConditions(call)) === false;
  if (call.type === "ImportExpression") return mayBeUnknown(evaluator.evaluate(call)) && isGuarded();
  if ((!isCall(call) && call.type !== "NewExpression") || parsePropertyLookup(call)) return false;
  const calleeText = getSourceText(file, call.callee).slice(-100);
  if (/^(console\.\w+|Boolean|Object\.getPrototypeOf)$|\.(bind|call|apply)$/.test(calleeText)) return false;
  const receivesApi = call.arguments.some((argument) => mayExposeApi(evaluator.evaluate(argument)));
  const parent = getParentNode(call);
  const statement = parent?.type === "AwaitExpression" ? getParentNode(parent) : parent;
  const isSetup =
    statement?.type === "ExpressionStatement" &&
    unwrapCasts(call.callee).type === "Identifier" &&
    SETUP_FUNCTION_NAME.test(calleeText);
  return (receivesApi || (isSetup && isGuarded())) && mayBeUnknown(evaluator.evaluate(call.callee));
}

/** Whether a feature test may exist that the evaluator cannot interpret, and that therefore was not fixed. */
function hasOpaqueGuard(project: Project, script: IndexedScript): boolean {
  const evaluate = (node: t.Node) => new Evaluator(project, BROWSER_MODELS.current).evaluate(node);
  const isInterpreted = (reference: t.Node) => {
    const parent = getParentNode(getOutermostCast(reference)) as t.Node;
    const lookup = parsePropertyLookup(parent);
    const owner = lookup && evaluate(lookup.owner);
    return owner ? !mayBeUnknown(owner) : parent.type === "TemplateLiteral";
  };
  const hasUnknownKey = (node: t.Node) => {
    const lookup = parsePropertyLookup(node);
    if (!lookup || !isOnNavigator(lookup)) return false;
    return evaluate(lookup.key).kind !== "literal";
  };
  const readsUnknownMember = (node: t.Node) => {
    const owner = isMember(node) ? node.object : parsePropertyLookup(node)?.owner;
    const name = isMember(node) ? getStaticKey(node) : getStaticString(parsePropertyLookup(node)?.key);
    if (!owner || name === undefined || MODELED_MEMBERS.has(name) || BROWSER_MODELS.current.methodPattern.test(name))
      return false;
    // For example `parent.navigator.modelContext`, which has no fix.
    if (name === "modelContext") return /nav/i.test(getSourceText(script.file, owner)) && mayBeUnknown(evaluate(owner));
    return mayBeApi(evaluate(owner)) && !isWriteTarget(node);
  };
  return (
    script.hasGuardInString ||
    script.lookups.some(hasUnknownKey) ||
    [...script.members.values(), script.lookups].flat().some(readsUnknownMember) ||
    !["modelContext", ...ABSENT_MEMBERS].flatMap((name) => findKeyReferences(script, name)).every(isInterpreted)
  );
}

/** Whether at least one registration reaches Chromium, and every tool has one that does. */
function registersEveryTool(registrations: RegistrationSite[]): boolean {
  const getToolNames = ({ tools }: RegistrationSite) =>
    tools.map(({ value }) => (isObject(value) ? value.name : value));
  const working = registrations.filter(
    ({ site, call, maySucceed }) =>
      maySucceed && site.name === "registerTool" && site.getReachability("current", call).isReachable !== false,
  );
  const registeredNames = new Set(working.flatMap(getToolNames));
  return working.length > 0 && registrations.flatMap(getToolNames).every((name) => registeredNames.has(name));
}

/** Whether the fixed `scripts` may throw in Chromium because of the API, or leave a tool unregistered. */
export function hasFixHazard(project: Project, scripts: IndexedScript[], registrations: RegistrationSite[]): boolean {
  const hasHazard = (script: IndexedScript) =>
    hasOpaqueGuard(project, script) ||
    [...script.members.values()].flat().some((member) => mayThrow(project, unwrapCasts(member.object))) ||
    script.calls.some(
      (call) =>
        (isCall(call) && mayThrow(project, unwrapCasts(call.callee))) || callsExternalCode(project, script, call),
    );
  // Once the step budget is exhausted, every value is unknown and the checks above prove nothing.
  return !registersEveryTool(registrations) || scripts.some(hasHazard) || project.remainingSteps <= 0;
}
