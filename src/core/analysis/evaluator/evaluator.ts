// A demand-driven abstract interpreter: computes the abstract value of an expression in one browser model, by following
// bindings, calls and imports backward. To support more syntax, add a case to `evaluateExpression`; for a library
// function, see built-ins.ts. Unsupported code must evaluate to unknown, never to a guess.
import type * as t from "@babel/types";
import type { EntryPointOwner } from "../../page/description.ts";
import { DRAFT_MEMBERS } from "../../webmcp/draft-members.ts";
import { getScript, type IndexedScript } from "../script/index-script.ts";
import { isInstanceOwnTest, type PropertyLookup, parsePropertyLookup } from "../script/property-lookups.ts";
import { getBinding, isMutation, resolveBinding } from "../script/scopes.ts";
import {
  type CallNode,
  containsNode,
  findAncestor,
  getCalleeName,
  getParentMember,
  getParentNode,
  getStaticKey,
  isFunction,
  isMember,
  type MemberNode,
  unwrapCasts,
} from "../script/syntax.ts";
import { TEMPLATE_TAG } from "../source-text.ts";
import { BROWSER_MODELS, type BrowserModel } from "./browser-models.ts";
import { callBuiltIn, callBuiltInMethod, evaluateHasProperty } from "./built-ins.ts";
import { evaluateConditions, getPathConditions } from "./conditions.ts";
import { type FunctionUse, traceFunctionUses } from "./function-uses.ts";
import { NameResolver, type Project } from "./name-resolver.ts";
import { applyOperator, evaluateTypeofOperator } from "./operators.ts";
import {
  type AbstractValue,
  type CallFrame,
  createLiteral,
  createObject,
  createUnion,
  getAlternatives,
  getArrayItems,
  getSpreadItems,
  getTruthiness,
  isNullish,
  MODEL_CONTEXT_VALUE,
  mapAlternatives,
  mergeObjects,
  TOOL_MANAGER_VALUE,
  UNDEFINED_VALUE,
  UNKNOWN_VALUE,
  widenLateAssignment,
} from "./values.ts";

const ENTRY_POINT_BY_GLOBAL = new Map<string, EntryPointOwner>(
  Object.entries({
    window: "window",
    self: "window",
    globalThis: "window",
    document: "document",
    navigator: "navigator",
  } as const),
);
const MAX_EVALUATION_DEPTH = 120;

export class Evaluator extends NameResolver {
  /** Every read of an entry point that this instance has evaluated. */
  readonly entryPointReads = new Set<t.Node>();
  /** Every read of a removed member that this instance has evaluated to undefined, with the member's name. */
  readonly removedMemberReads = new Map<t.Node, string>();
  private readonly browser: BrowserModel;
  private depth = 0;

  constructor(project: Project, browser: BrowserModel) {
    super(project);
    this.browser = browser;
  }

  /** `frame` supplies the arguments while a function body is evaluated for one call. */
  evaluate(node: t.Node, frame?: CallFrame): AbstractValue {
    if (this.depth > MAX_EVALUATION_DEPTH || !this.consumeStepBudget()) return UNKNOWN_VALUE;
    this.depth++;
    const value = this.evaluateExpression(unwrapCasts(node), frame);
    this.depth--;
    return value;
  }

  /** Returns the call sites and other uses of `start`, a function or an API method. Results are cached per project. */
  findFunctionUses(start: t.Node): FunctionUse[] {
    const { functionUseCache, modules } = this.project;
    if (!functionUseCache.has(start)) {
      // A recursive query for `start` gets this placeholder.
      functionUseCache.set(start, [{ kind: "escape", node: start }]);
      const aliasEvaluator = new Evaluator(this.project, BROWSER_MODELS.allEntryPoints);
      aliasEvaluator.depth = this.depth + 10;
      const isAlias = (node: t.Node) =>
        getAlternatives(aliasEvaluator.evaluate(node)).some(
          (value) => value.node === start || (!isFunction(start) && value.kind === "api-method"),
        );
      functionUseCache.set(start, traceFunctionUses(start, modules, isAlias));
    }
    return functionUseCache.get(start) ?? [];
  }

  private evaluateExpression(node: t.Node, frame: CallFrame | undefined): AbstractValue {
    const evaluate = (child: t.Node) => this.evaluate(child, frame);
    if (isFunction(node)) return { kind: "function", node, frame };
    switch (node.type) {
      case "StringLiteral":
        // A server-side template tag is substituted before the browser receives the string.
        return TEMPLATE_TAG.test(node.value) ? UNKNOWN_VALUE : createLiteral(node.value, node);
      case "NumericLiteral":
      case "BooleanLiteral":
        return createLiteral(node.value, node);
      case "NullLiteral":
        return createLiteral(null, node);
      case "TemplateLiteral":
        return node.quasis.reduce((text, { value }, index) => {
          const substitution = node.expressions[index - 1];
          const joined = substitution ? applyOperator("+", text, evaluate(substitution), node) : text;
          return applyOperator("+", joined, createLiteral(value.cooked), node);
        }, createLiteral(""));
      case "Identifier": {
        const binding = getBinding(node);
        return binding ? this.evaluateBinding(binding, frame) : this.evaluateGlobal(node.name, node);
      }
      case "ThisExpression":
        return this.evaluateThis(node, frame);
      case "ObjectExpression":
        this.consumeStepBudget(node.properties.length);
        return mergeObjects(
          node.properties.map((property) => this.evaluateProperty(property, frame)),
          node,
        );
      case "ArrayExpression":
        return { kind: "array", items: this.evaluateItems(node.elements, frame), isOpen: false, node };
      case "ClassDeclaration":
      case "ClassExpression":
        return { kind: "class", node };
      case "NewExpression":
        return mapAlternatives(evaluate(node.callee), (callee) => (callee.kind === "class" ? callee : UNKNOWN_VALUE));
      case "MemberExpression":
      case "OptionalMemberExpression": {
        const key = this.evaluateKey(node, frame);
        const owner = evaluate(node.object);
        if (key !== undefined) return this.evaluateMember(owner, key, node);
        const loop = owner.kind === "array" && findIndexLoop(node.property);
        if (!loop) return UNKNOWN_VALUE;
        const index = this.selectItem(loop, frame, () =>
          getArrayItems(owner).map((_, itemIndex) => createLiteral(itemIndex)),
        );
        return mapAlternatives(index, (itemIndex) =>
          itemIndex.kind === "literal" ? this.evaluateMember(owner, String(itemIndex.value)) : UNKNOWN_VALUE,
        );
      }
      case "CallExpression":
      case "OptionalCallExpression":
        return this.evaluateCall(node, frame);
      case "ImportExpression":
        return node.source.type === "StringLiteral" ? this.evaluateModule(node.source) : UNKNOWN_VALUE;
      case "AwaitExpression":
        return evaluate(node.argument);
      case "SequenceExpression":
        return evaluate(node.expressions.at(-1) as t.Node);
      case "AssignmentExpression":
        return node.operator === "=" ? evaluate(node.right) : UNKNOWN_VALUE;
      case "ConditionalExpression": {
        const truthiness = getTruthiness(evaluate(node.test));
        return createUnion(
          [truthiness !== false && node.consequent, !truthiness && node.alternate].flatMap((branch) =>
            branch ? evaluate(branch) : [],
          ),
        );
      }
      case "LogicalExpression": {
        const left = getAlternatives(evaluate(node.left));
        const evaluatesRight = (value: AbstractValue) =>
          node.operator === "??"
            ? isNullish(value)
            : node.operator === "&&"
              ? getTruthiness(value)
              : getTruthiness(applyOperator("!", value));
        // If `a && b` short-circuits, the result is falsy, so an unknown `a` is narrowed to undefined.
        const shortCircuitValues = left
          .filter((value) => !evaluatesRight(value))
          .map((value) => (node.operator === "&&" && evaluatesRight(value) === undefined ? UNDEFINED_VALUE : value));
        return createUnion(
          left.every((value) => evaluatesRight(value) === false)
            ? shortCircuitValues
            : [...shortCircuitValues, evaluate(node.right)],
        );
      }
      case "UnaryExpression":
        if (node.operator === "void") return UNDEFINED_VALUE;
        return node.operator === "typeof"
          ? mapAlternatives(evaluate(node.argument), evaluateTypeofOperator)
          : applyOperator(node.operator, evaluate(node.argument), undefined, node);
      case "BinaryExpression":
        if (node.operator !== "in")
          return applyOperator(node.operator, evaluate(node.left), evaluate(node.right), node);
        return evaluateHasProperty(this, evaluate(node.right), evaluate(node.left), node);
      default:
        return UNKNOWN_VALUE;
    }
  }

  protected evaluateKey(
    node: MemberNode | t.ObjectProperty | t.ObjectMethod,
    frame: CallFrame | undefined,
  ): string | undefined {
    const staticKey = getStaticKey(node);
    if (staticKey !== undefined) return staticKey;
    const key = this.evaluate("key" in node ? node.key : node.property, frame);
    return key.kind === "literal" ? String(key.value) : undefined;
  }

  private evaluateProperty(
    node: t.ObjectExpression["properties"][number],
    frame: CallFrame | undefined,
  ): AbstractValue {
    if (node.type === "SpreadElement") return this.evaluate(node.argument, frame);
    const name = this.evaluateKey(node, frame);
    if (name === undefined) return UNKNOWN_VALUE;
    return createObject(name, { key: node, getValue: () => this.evaluateDefinition(node, frame) });
  }

  /** Evaluates the definition of a property, a class field, a method or a getter. */
  private evaluateDefinition(node: t.Node, frame: CallFrame | undefined): AbstractValue {
    if (!isFunction(node))
      return "value" in node && node.value ? this.evaluate(node.value as t.Node, frame) : UNDEFINED_VALUE;
    const method: AbstractValue = { kind: "function", node, frame };
    return "kind" in node && node.kind === "get" ? this.callFunction(method, []) : method;
  }

  protected evaluateItems(nodes: (t.Node | null)[], frame: CallFrame | undefined): AbstractValue[] {
    const items = nodes.flatMap((node) => {
      if (node?.type === "SpreadElement") return getSpreadItems(this.evaluate(node.argument, frame));
      return node ? this.evaluate(node, frame) : UNDEFINED_VALUE;
    });
    return this.consumeStepBudget(items.length) ? items : [UNKNOWN_VALUE];
  }

  /**
   * Resolves an undeclared name to a built-in global, a declaration in another script of the page, or `window[name]`.
   */
  private evaluateGlobal(name: string, node: t.Node | undefined): AbstractValue {
    const entryPoint = ENTRY_POINT_BY_GLOBAL.get(name);
    if (entryPoint) return { kind: "global", name: entryPoint };
    if (name === "undefined") return UNDEFINED_VALUE;
    if (name === "Document" || name === "Navigator")
      return createObject("prototype", { getValue: () => this.evaluateGlobal(name.toLowerCase(), node) });
    if (!node) return UNKNOWN_VALUE;
    const scripts = this.project.modules.findDeclaringScripts(name, this.project.getHostPage(getScript(node).file));
    const bindings = scripts.flatMap(({ scope }) => resolveBinding(name, scope) ?? []);
    if (bindings[0]) return this.evaluateBinding(bindings[0], undefined);
    const draftGlobal = this.evaluateDraftGlobal(name, node);
    if (draftGlobal) return draftGlobal;
    const assignments = this.findAssignments(
      scripts,
      name,
      (owner) => owner.type === "Identifier" && ENTRY_POINT_BY_GLOBAL.get(owner.name) === "window",
    );
    return assignments.length > 0
      ? this.guardRecursion(name, () =>
          createUnion(assignments.map((member) => widenLateAssignment(this.evaluateWrite(member, undefined)))),
        )
      : { kind: "unknown", node };
  }

  /** Returns undefined unless `name` is a global of the current draft. */
  private evaluateDraftGlobal(name: string, node: t.Node | undefined): AbstractValue | undefined {
    if (!this.project.toolManager || !/^(toolManager|ToolSource)$/.test(name)) return undefined;
    if (node) this.entryPointReads.add(node);
    if (!this.browser.hasToolManager) return UNDEFINED_VALUE;
    return name === "toolManager" ? TOOL_MANAGER_VALUE : { kind: "api-method" };
  }

  private findAssignments(scripts: IndexedScript[], name: string, isOwner: (owner: t.Node) => boolean): MemberNode[] {
    const members = scripts.flatMap(({ members }) => members.get(name) ?? []);
    return this.consumeStepBudget(members.length / 10)
      ? members.filter((member) => isMutation(member) && isOwner(unwrapCasts(member.object)))
      : [];
  }

  private evaluateThis(node: t.Node, frame: CallFrame | undefined): AbstractValue {
    const method = findAncestor(
      node,
      (ancestor): ancestor is t.Node =>
        (isFunction(ancestor) && ancestor.type !== "ArrowFunctionExpression") || ancestor.type === "ClassBody",
    );
    const container =
      method &&
      findAncestor(
        method,
        (ancestor): ancestor is t.Node => ancestor.type !== "ObjectProperty" && ancestor.type !== "ClassBody",
      );
    return container && /^(ObjectExpression|Class(Declaration|Expression))$/.test(container.type)
      ? this.evaluate(container, frame)
      : UNKNOWN_VALUE;
  }

  /** Returns the members through which `this[name]` is mutated inside `owner`, a class or an object literal. */
  private findThisAssignments(owner: t.Node, name: string): MemberNode[] {
    return this.findAssignments(
      [getScript(owner)],
      name,
      (object) => object.type === "ThisExpression" && containsNode(owner, object),
    );
  }

  /** Evaluates `owners[name]`. `node` is the access to record in `entryPointReads` or `removedMemberReads`. */
  evaluateMember(owners: AbstractValue, name: string, node?: t.Node): AbstractValue {
    return mapAlternatives(owners, (owner) => {
      switch (owner.kind) {
        case "literal":
          return owner.value == null ? UNDEFINED_VALUE : UNKNOWN_VALUE;
        case "global":
          if (name === "modelContextTesting") {
            if (this.browser === BROWSER_MODELS.legacy || this.browser === BROWSER_MODELS.permissive)
              return UNKNOWN_VALUE;
            if (node) this.removedMemberReads.set(node, name);
            return UNDEFINED_VALUE;
          }
          // Pages try `ai.modelContext` as a fallback, but Chromium does not define it.
          if (name === "ai" && node && getStaticKey(getParentMember(node) ?? { key: node }) === "modelContext")
            return UNDEFINED_VALUE;
          if (name !== "modelContext") {
            if (owner.name !== "window") return UNKNOWN_VALUE;
            return this.evaluateDraftGlobal(name, node) ?? this.evaluateGlobal(name, node);
          }
          if (node) this.entryPointReads.add(node);
          return this.browser.entryPoints.includes(owner.name) ? MODEL_CONTEXT_VALUE : UNDEFINED_VALUE;
        case "api":
          if (owner.isToolManager) {
            if (DRAFT_MEMBERS.ToolManager.includes(name)) return { kind: "api-method" };
            const { current, legacy } = BROWSER_MODELS;
            return current.methodPattern.test(name) || legacy.methodPattern.test(name)
              ? UNDEFINED_VALUE
              : UNKNOWN_VALUE;
          }
          if (this.browser.methodPattern.test(name)) return { kind: "api-method" };
          if (!BROWSER_MODELS.legacy.methodPattern.test(name)) return UNKNOWN_VALUE;
          if (node) this.removedMemberReads.set(node, name);
          return UNDEFINED_VALUE;
        case "api-result":
          return name === "unregister" ? UNDEFINED_VALUE : UNKNOWN_VALUE;
        case "array":
          return (/^\d+$/.test(name) && !owner.isOpen && owner.items[Number(name)]) || UNKNOWN_VALUE;
        case "module": {
          const exported = this.project.modules.resolveExport(owner.scripts, name);
          return !exported
            ? UNKNOWN_VALUE
            : "type" in exported
              ? this.evaluate(exported)
              : this.evaluateBinding(exported, undefined);
        }
        case "object":
        case "class": {
          const assignments = owner.node ? this.findThisAssignments(owner.node, name) : [];
          const property =
            owner.kind === "object" ? owner.properties.get(name) : this.findClassMember(owner.node, name);
          if (assignments.length === 0)
            return property?.getValue() ?? (owner.kind === "object" && !owner.isOpen ? UNDEFINED_VALUE : UNKNOWN_VALUE);
          return this.guardRecursion(assignments[0], () =>
            createUnion([
              ...(property ? [property.getValue()] : []),
              ...assignments.map((member) => widenLateAssignment(this.evaluateWrite(member, undefined))),
            ]),
          );
        }
        default:
          return UNKNOWN_VALUE;
      }
    });
  }

  private findClassMember({ body }: t.Class, name: string) {
    const constructorMethod = body.body.find(
      (member) => member.type === "ClassMethod" && member.kind === "constructor",
    ) as t.ClassMethod | undefined;
    const parameter = constructorMethod?.params.find(
      (candidate) =>
        candidate.type === "TSParameterProperty" &&
        candidate.parameter.type === "Identifier" &&
        candidate.parameter.name === name,
    );
    if (parameter) return { getValue: () => this.evaluateWrite(parameter, undefined) };
    const definition = body.body.find(
      (member) => "key" in member && member.type !== "TSDeclareMethod" && getStaticKey(member) === name,
    );
    return (
      definition && {
        getValue: () => this.guardRecursion(definition.start, () => this.evaluateDefinition(definition, undefined)),
      }
    );
  }

  private evaluateLookup(node: CallNode, lookup: PropertyLookup, frame: CallFrame | undefined): AbstractValue {
    const [owner, key] = [this.evaluate(lookup.owner, frame), this.evaluate(lookup.key, frame)];
    if (lookup.kind === "get")
      return key.kind === "literal" ? this.evaluateMember(owner, String(key.value), node) : UNKNOWN_VALUE;
    const result = evaluateHasProperty(this, owner, key, node);
    if (getCalleeName(node) === "getOwnPropertyDescriptor" && getTruthiness(result) === false) return UNDEFINED_VALUE;
    if (lookup.kind === "has") return result;
    if (owner.kind !== "global") return UNKNOWN_VALUE;
    // Browsers define `modelContext` on the prototype. The other browser models also represent polyfills, which do not.
    const isInherited = this.entryPointReads.has(node) && isInstanceOwnTest(node);
    return isInherited && this.browser === BROWSER_MODELS.current ? createLiteral(false) : result;
  }

  private evaluateCall(node: CallNode, frame: CallFrame | undefined): AbstractValue {
    const lookup = parsePropertyLookup(node);
    if (lookup) return this.evaluateLookup(node, lookup, frame);
    const callee = unwrapCasts(node.callee);
    const evaluateArguments = () => this.evaluateItems(node.arguments, frame);
    const method = isMember(callee) ? getStaticKey(callee) : undefined;
    const root = isMember(callee) ? unwrapCasts(callee.object) : callee;
    const owner = this.evaluate(root, frame);
    if (owner.kind === "unknown") {
      return root.type === "Identifier"
        ? callBuiltIn(this, method ? `${root.name}.${method}` : root.name, evaluateArguments)
        : UNKNOWN_VALUE;
    }
    if (!isMember(callee)) return this.callFunction(owner, evaluateArguments());
    return mapAlternatives(owner, (alternative) => {
      const methodValue = this.evaluateMember(alternative, method ?? "");
      return methodValue.kind === "unknown"
        ? callBuiltInMethod(this, alternative, method ?? "", evaluateArguments())
        : this.callFunction(methodValue, evaluateArguments());
    });
  }

  /** Returns the union of the values of the reachable `return` statements, with `args` bound to the parameters. */
  callFunction(callees: AbstractValue, args: AbstractValue[]): AbstractValue {
    return mapAlternatives(callees, (callee) => {
      if (callee.kind === "api-method") return { kind: "api-result" };
      if (callee.kind !== "function" || callee.node.generator)
        return isNullish(callee) ? UNDEFINED_VALUE : UNKNOWN_VALUE;
      const { node } = callee;
      const frame = { functionNode: node, args, parent: callee.frame };
      return this.guardRecursion(node, () => {
        if (node.body.type !== "BlockStatement") return this.evaluate(node.body, frame);
        const results: AbstractValue[] = [];
        for (const statement of getScript(node).returns.get(node) ?? []) {
          const isReachable = evaluateConditions(this, getPathConditions(statement), frame);
          if (isReachable !== false)
            results.push(statement.argument ? this.evaluate(statement.argument, frame) : UNDEFINED_VALUE);
          if (isReachable && getParentNode(statement) === node.body) return createUnion(results);
        }
        return results.length > 0 ? createUnion(results) : UNDEFINED_VALUE;
      });
    });
  }
}

/** Returns the enclosing `for` loop whose update expression writes `index`, as for `tools[i]`. */
function findIndexLoop(index: t.Node): t.Node | undefined {
  const updates = index.type === "Identifier" ? (getBinding(index)?.writes ?? []) : [];
  const update = updates
    .map((write) => getParentNode(write) as t.Node)
    .find((expression) => {
      const loop = getParentNode(expression);
      return loop?.type === "ForStatement" && loop.update === expression && containsNode(loop, index);
    });
  return update && getParentNode(update);
}
