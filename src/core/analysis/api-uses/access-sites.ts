// Finds and evaluates the member expressions that may access the API, such as `x.registerTool`.
import type * as t from "@babel/types";
import { NONEXISTENT_METHOD_NAMES } from "../../page/description.ts";
import { getMemberNames } from "../../webmcp/selectors.ts";
import { BROWSER_MODELS } from "../evaluator/browser-models.ts";
import { Evaluator } from "../evaluator/evaluator.ts";
import type { Project } from "../evaluator/name-resolver.ts";
import { getReachability, type Reachability } from "../evaluator/reachability.ts";
import { type AbstractValue, getAlternatives, getCommonResult, isNullish, mayBeApi } from "../evaluator/values.ts";
import type { IndexedScript } from "../script/index-script.ts";
import { getBinding } from "../script/scopes.ts";
import {
  type CallNode,
  getParentCall,
  getParentNode,
  getStaticKey,
  getStaticString,
  isCall,
  isWriteTarget,
  type MemberNode,
  unwrapCasts,
} from "../script/syntax.ts";
import { getSourceText } from "../source-text.ts";

type BrowserName = keyof typeof BROWSER_MODELS;

const API_NAME = /(\bmodelContext|(get|native|Web)ModelContext)\W*$/;

/** Returns `node` and, if it is a variable, that variable's initializer. */
function expandInitializer(node: t.Node): t.Node[] {
  const firstWrite = node.type === "Identifier" && getBinding(node)?.writes[0];
  const declarator = firstWrite && getParentNode(firstWrite);
  return declarator && declarator.type === "VariableDeclarator" && declarator.init
    ? [node, unwrapCasts(declarator.init)]
    : [node];
}

/** A member expression whose name belongs to the API. Its receiver, `member.object`, may be any value. */
export class AccessSite {
  readonly name: string;
  readonly script: IndexedScript;
  readonly member: MemberNode;
  /** The receiver evaluates to `modelContext` in some browser model. */
  readonly hasApiReceiver: boolean;
  /** The receiver evaluates to `toolManager` in a browser that has only the draft's API. */
  readonly hasToolManagerReceiver: boolean;
  readonly hasApiLikeName: boolean;
  /** The receiver evaluates to the API, or is unknown and named like it. */
  readonly isApiAccess: boolean;
  private readonly project: Project;
  private readonly evaluators = new Map<BrowserName, Evaluator>();

  constructor(project: Project, script: IndexedScript, member: MemberNode) {
    this.project = project;
    this.script = script;
    this.member = member;
    this.name = getStaticKey(member) ?? "";
    this.hasApiReceiver =
      mayBeApi(this.evaluateReceiver("allEntryPoints")) || mayBeApi(this.evaluateReceiver("legacy"));
    this.hasToolManagerReceiver = project.toolManager !== undefined && mayBeApi(this.evaluateReceiver("draft"));
    this.hasApiLikeName = expandInitializer(unwrapCasts(member.object)).some((node) =>
      API_NAME.test(getSourceText(script.file, node).slice(-40)),
    );
    this.isApiAccess = this.hasApiReceiver || (this.hasUnknownReceiver && this.hasApiLikeName);
  }

  getEvaluator(browser: BrowserName): Evaluator {
    const evaluator = this.evaluators.get(browser) ?? new Evaluator(this.project, BROWSER_MODELS[browser]);
    this.evaluators.set(browser, evaluator);
    return evaluator;
  }

  evaluateReceiver(browser: BrowserName): AbstractValue {
    return this.getEvaluator(browser).evaluate(this.member.object);
  }

  get hasUnknownReceiver(): boolean {
    return (
      !this.hasToolManagerReceiver &&
      getAlternatives(this.evaluateReceiver("allEntryPoints")).some(
        ({ kind }) => kind === "unknown" || kind === "literal",
      )
    );
  }

  /** In current Chromium the receiver is page-defined, as in `navigator.modelContext ?? { registerTool() {} }`. */
  get hasFallbackReceiver(): boolean {
    return (
      getCommonResult(this.evaluateReceiver("current"), ({ kind }) => kind === "object" || kind === "class") === true
    );
  }

  /** Returns the calls of this member, including those through an alias or `bind`. */
  get callSites(): { call: CallNode; args: t.Node[] }[] {
    const call = getParentCall(this.member);
    if (call) return [{ call, args: call.arguments }];
    if (isWriteTarget(this.member)) return [];
    return this.getEvaluator("allEntryPoints")
      .findFunctionUses(this.member)
      .flatMap((use) => (use.kind === "call" && isCall(use.node) ? { call: use.node, args: use.args } : []));
  }

  getReachability(browser: BrowserName, node: t.Node, options?: { uncaughtOnly: boolean }): Reachability {
    return getReachability(this.getEvaluator(browser), node, options);
  }

  /** Whether `call` may reach the native API in `browser`. */
  maySucceed(browser: BrowserName, call: CallNode): boolean {
    if (
      (browser === "current" && this.hasFallbackReceiver) ||
      (this.hasApiReceiver && isNullish(this.evaluateReceiver(browser)))
    )
      return false;
    // A call that is unreachable in every browser model is assumed to depend on a flag that unanalyzed code sets.
    const mayRun = (name: BrowserName) => this.getReachability(name, call).isReachable !== false;
    const mayRunOnDraft = () => this.project.toolManager !== undefined && mayRun("draft");
    return (
      mayRun(browser) ||
      !((["legacy", "allEntryPoints", "unsupported", "permissive"] as const).some(mayRun) || mayRunOnDraft())
    );
  }
}

const API_MEMBER_NAMES = [...getMemberNames("ModelContext"), ...NONEXISTENT_METHOD_NAMES];

export const findAccessSites = (project: Project, script: IndexedScript): AccessSite[] =>
  API_MEMBER_NAMES.flatMap((name) => script.members.get(name) ?? [])
    .concat((script.members.get("addEventListener") ?? []).filter(getToolEventType))
    .map((member) => new AccessSite(project, script, member));

/** Returns the event type of the `addEventListener` call with this `callee`, if it starts with "tool". */
export function getToolEventType(callee: t.Node): string | undefined {
  const event = getStaticString(getParentCall(callee)?.arguments[0]);
  return event?.startsWith("tool") ? event : undefined;
}
