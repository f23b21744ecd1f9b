// Finds uses of API members that Chromium has removed.
import type * as t from "@babel/types";
import { type ApiUse, NONEXISTENT_METHOD_NAMES } from "../../page/description.ts";
import { getRemovedMethodNames } from "../../webmcp/selectors.ts";
import { BROWSER_MODELS } from "../evaluator/browser-models.ts";
import { Evaluator } from "../evaluator/evaluator.ts";
import type { Project } from "../evaluator/name-resolver.ts";
import { getReachability } from "../evaluator/reachability.ts";
import { getAlternatives, isNullish } from "../evaluator/values.ts";
import { getNodeLocation, type IndexedScript } from "../script/index-script.ts";
import { getBinding } from "../script/scopes.ts";
import {
  type CallNode,
  getOutermostCast,
  getParentCall,
  getParentMember,
  getParentNode,
  isFunction,
  type MemberNode,
  unwrapCasts,
} from "../script/syntax.ts";
import { getSourceLocation } from "../source-text.ts";
import type { AccessSite } from "./access-sites.ts";
import { migrateProvideContext } from "./migration-edits.ts";
import type { RegistrationSite } from "./registrations.ts";
import { getToolScope } from "./tool-scope.ts";

type RemovedMemberUse = Extract<ApiUse, { kind: "removed-member" }>;

interface FileContext {
  /** The file has a failed registration, so it is evaluated as if its entry point were already fixed. */
  hasFailedRegistration: boolean;
  /** This is the file's only registration, and it targets the native API. */
  isFixable: boolean;
}

const REMOVED_METHODS = getRemovedMethodNames();
const featureTestCache = new WeakMap<MemberNode[], boolean>();

/** Whether the script refers to the member `name` without calling or dereferencing it, as a feature test does. */
function isEverTested({ members, strings }: IndexedScript, name: string): boolean {
  const accesses = members.get(name) ?? [];
  const isTested =
    featureTestCache.get(accesses) ?? accesses.some((member) => !getParentCall(member) && !getParentMember(member));
  featureTestCache.set(accesses, isTested);
  return isTested || strings.has(name);
}

const isOptional = (call: CallNode) => call.type === "OptionalCallExpression" && call.optional;

export function findRemovedMethodUse(
  project: Project,
  site: AccessSite,
  { hasFailedRegistration, isFixable }: FileContext,
): RemovedMemberUse | undefined {
  const { name, member, script } = site;
  const isInvented = NONEXISTENT_METHOD_NAMES.includes(name);
  const call = (isInvented || REMOVED_METHODS.includes(name)) && site.callSites[0]?.call;
  if (!call) return undefined;
  const browser = hasFailedRegistration ? "allEntryPoints" : "current";
  const { isReachable } = site.getReachability(browser, call, { uncaughtOnly: true });
  const mayBeFallback = name === "provideContext" || isEverTested(script, name) || isOptional(call);
  const throws =
    !isNullish(site.evaluateReceiver(browser)) && !(isInvented && isOptional(call)) && (isReachable ?? !mayBeFallback);

  // `provideContext` replaced all earlier tools, so `registerTool` is equivalent only if the call executes once.
  const runsOnce = () =>
    getToolScope(site.getEvaluator("permissive"), call, new Map(), { requireSingleCall: true })?.[0] ===
    project.getHostPage(script.file).name;
  const canMigrate = name === "provideContext" && isFixable && !script.members.has("clearContext") && runsOnce();
  const edits = canMigrate ? migrateProvideContext(member, call) : undefined;
  return {
    kind: "removed-member",
    name,
    isFeatureTest: !throws,
    location: getSourceLocation(script.file, member.property),
    fix: edits,
  };
}

/** Returns the feature tests for a removed method that make a `registerTool` call unreachable. */
export function findBlockingTests({ site, call }: RegistrationSite): RemovedMemberUse[] {
  if (site.name !== "registerTool" || site.getReachability("allEntryPoints", call).isReachable !== false) return [];
  return Array.from(site.getEvaluator("allEntryPoints").removedMemberReads, ([node, name]) => ({
    kind: "removed-member",
    name,
    isFeatureTest: false,
    location: getNodeLocation(node),
  }));
}

/** Returns the calls that use the result of `registerTool` as an unregister function. */
export function findUnregisterCalls({ site, call, maySucceed }: RegistrationSite): RemovedMemberUse[] {
  const declarator = getParentNode(getOutermostCast(call));
  if (
    !maySucceed ||
    !site.hasApiReceiver ||
    declarator?.type !== "VariableDeclarator" ||
    declarator.id.type !== "Identifier"
  )
    return [];
  const reads = getBinding(declarator.id)?.reads ?? [];
  // A unary test such as `typeof result` indicates a guarded fallback.
  const isFeatureTest = reads.some((read) => getParentNode(read)?.type === "UnaryExpression");
  return reads
    .filter(getParentCall)
    .map((read) => ({ kind: "removed-member", name: "unregister", isFeatureTest, location: getNodeLocation(read) }));
}

/** `requestUserInteraction` was a method of `execute`'s second parameter. Other libraries use that name too. */
function isSecondParameter(node: t.Node): boolean {
  const binding = node.type === "Identifier" ? getBinding(node) : undefined;
  const owner = binding?.scope.node;
  return isFunction(owner) && owner.params[1]?.start === binding?.writes[0]?.start;
}

export function findOtherRemovedMemberUses(
  project: Project,
  script: IndexedScript,
  { usesApi }: { usesApi: boolean },
): ApiUse[] {
  const findThrowingUses = (name: string, throws: (member: MemberNode) => boolean | undefined) =>
    (script.members.get(name) ?? []).filter(throws).map(
      (member): ApiUse => ({
        kind: "removed-member",
        name,
        isFeatureTest: false,
        location: getSourceLocation(script.file, member.property),
      }),
    );
  return [
    ...findThrowingUses("unregister", (member) => {
      const call = usesApi && getParentCall(member);
      const evaluator = new Evaluator(project, BROWSER_MODELS.allEntryPoints);
      if (!call || !getAlternatives(evaluator.evaluate(member.object)).some(({ kind }) => kind === "api-result"))
        return false;
      return getReachability(evaluator, call, { uncaughtOnly: true }).isReachable !== false;
    }),
    ...findThrowingUses("requestUserInteraction", (member) => {
      const call = getParentCall(member);
      return (
        usesApi &&
        call &&
        !isOptional(call) &&
        isSecondParameter(unwrapCasts(member.object)) &&
        !isEverTested(script, "requestUserInteraction")
      );
    }),
    ...findThrowingUses("modelContextTesting", (member) => {
      const chainedMember = getParentMember(member);
      const evaluator = new Evaluator(project, BROWSER_MODELS.current);
      if (!chainedMember || !isNullish(evaluator.evaluate(member))) return false;
      return (
        getReachability(evaluator, chainedMember, { uncaughtOnly: true }).isReachable ??
        !isEverTested(script, "modelContextTesting")
      );
    }),
  ];
}
