// The evaluator's base class. Computes the value of a binding from its writes: initializers, assignments, arguments at
// call sites, loop items and imports.
import type * as t from "@babel/types";
import { getSpecifierName, type ModuleIndex } from "../modules/module-index.ts";
import { getScript } from "../script/index-script.ts";
import { type Binding, getBinding } from "../script/scopes.ts";
import {
  getOutermostCast,
  getParentCall,
  getParentMember,
  getParentNode,
  getStaticKey,
  isFunction,
  type MemberNode,
} from "../script/syntax.ts";
import type { SourceFile } from "../source-text.ts";
import { callBuiltIn } from "./built-ins.ts";
import { getPathConditions } from "./conditions.ts";
import type { FunctionUse } from "./function-uses.ts";
import {
  ABSENT_ITEM,
  type AbstractValue,
  type CallFrame,
  createArray,
  createUnion,
  type EvaluatorOperations,
  getAlternatives,
  getArrayItems,
  mapAlternatives,
  toOptionalItem,
  UNDEFINED_VALUE,
  UNKNOWN_VALUE,
  widenLateAssignment,
} from "./values.ts";

/** State that all evaluators of one analysis share. */
export interface Project {
  modules: ModuleIndex;
  /** Returns the HTML file that loads `file` with `<script src>`, or `file` itself. */
  getHostPage(file: SourceFile): SourceFile;
  /**
   * What the global `toolManager` is: the draft's, or `ambiguous` if the application also defines one. If absent, it is
   * an ordinary global.
   */
  toolManager?: "draft" | "ambiguous" | undefined;
  functionUseCache: Map<t.Node, FunctionUse[]>;
  /** The remaining step budget. It starts proportional to the source length, which keeps analysis time linear. */
  remainingSteps: number;
}

/** Selects one option at `choicePoint`: a call site of a function, or an item of a loop. */
export type ChooseOption = <Option>(choicePoint: t.Node, listOptions: () => Option[]) => Option | undefined;

const MAX_STEPS_PER_EVALUATOR = 50_000;

export abstract class NameResolver implements EvaluatorOperations {
  readonly project: Project;
  /** If undefined, a parameter or loop variable evaluates to the union of all its possible values. */
  chooseOption: ChooseOption | undefined;
  remainingSteps = MAX_STEPS_PER_EVALUATOR;
  private readonly inProgress = new Set<unknown>();
  private readonly bindingCache = new Map<Binding, AbstractValue>();
  /** Counts reads that depend on a call site, a loop item or a cycle. A binding is cached only if it caused none. */
  private uncacheableReadCount = 0;

  constructor(project: Project) {
    this.project = project;
  }

  abstract evaluate(node: t.Node, frame?: CallFrame): AbstractValue;
  abstract evaluateMember(owner: AbstractValue, name: string, node?: t.Node): AbstractValue;
  abstract callFunction(callee: AbstractValue, args: AbstractValue[]): AbstractValue;
  abstract findFunctionUses(start: t.Node): FunctionUse[];
  protected abstract evaluateKey(node: t.ObjectProperty, frame: CallFrame | undefined): string | undefined;
  protected abstract evaluateItems(nodes: t.Node[], frame: CallFrame | undefined): AbstractValue[];

  consumeStepBudget(steps = 1): boolean {
    this.remainingSteps -= steps;
    this.project.remainingSteps -= steps;
    return this.remainingSteps > 0 && this.project.remainingSteps > 0;
  }

  /** Returns `compute()`, or unknown if the evaluation of `key` is already in progress. */
  protected guardRecursion(key: unknown, compute: () => AbstractValue): AbstractValue {
    if (this.inProgress.has(key)) {
      this.uncacheableReadCount++;
      return UNKNOWN_VALUE;
    }
    this.inProgress.add(key);
    const value = compute();
    this.inProgress.delete(key);
    return value;
  }

  protected evaluateModule(specifier: t.StringLiteral): AbstractValue {
    const scripts = this.project.modules.loadModule(specifier.value, getScript(specifier).file);
    return scripts ? { kind: "module", scripts } : UNKNOWN_VALUE;
  }

  protected evaluateBinding(binding: Binding, frame: CallFrame | undefined): AbstractValue {
    const cachedValue = this.bindingCache.get(binding);
    if (cachedValue) return cachedValue;
    const previousCount = this.uncacheableReadCount;
    const value = this.guardRecursion(binding, () => {
      if (!this.consumeStepBudget(binding.writes.length + binding.mutations.length)) return UNKNOWN_VALUE;
      const writtenValue = createUnion(binding.writes.map((write) => this.evaluateWrite(write, frame)));
      return binding.mutations.length === 0
        ? writtenValue
        : mapAlternatives(writtenValue, (alternative) => this.applyMutations(alternative, binding.mutations, frame));
    });
    if (previousCount === this.uncacheableReadCount && !frame) this.bindingCache.set(binding, value);
    return value;
  }

  /** Applies `mutations` to an array or object, flow-insensitively: each may happen before or after the read. */
  private applyMutations(value: AbstractValue, mutations: MemberNode[], frame: CallFrame | undefined): AbstractValue {
    if (value.kind === "array") {
      const pushedItems = mutations.flatMap((member) => {
        const call = getStaticKey(member) === "push" && getParentCall(member);
        const items = call ? this.evaluateItems(call.arguments, frame) : [UNKNOWN_VALUE];
        return call && getPathConditions(call).next().done ? items : items.map(toOptionalItem);
      });
      return { ...value, items: value.items.concat(pushedItems) };
    }
    if (value.kind !== "object") return value;
    const properties = new Map(value.properties);
    let { isOpen } = value;
    for (const member of mutations) {
      const name = getStaticKey(member);
      if (name === undefined) isOpen = true;
      const initialProperty = properties.get(name ?? "");
      const getValue = () =>
        this.guardRecursion(member, () => {
          const assignedValue = getParentMember(member) ? UNKNOWN_VALUE : this.evaluateWrite(member, frame);
          const initialValue = initialProperty?.getValue() ?? widenLateAssignment(assignedValue);
          // `ref.current = latest` assigns the same object that `useRef(latest)` stored.
          return assignedValue.kind === "object" && assignedValue.node === initialValue.node
            ? assignedValue
            : createUnion([initialValue, assignedValue]);
        });
      if (name !== undefined) properties.set(name, { key: initialProperty?.key, getValue });
    }
    return { ...value, properties, isOpen };
  }

  /** Evaluates the value that is written to `target`: an identifier, a member expression or a pattern. */
  protected evaluateWrite(target: t.Node, frame: CallFrame | undefined): AbstractValue {
    const node = getOutermostCast(target);
    const parent = getParentNode(node);
    if (isFunction(parent)) {
      const index = (parent.params as t.Node[]).indexOf(node);
      if (index < 0) return this.evaluate(parent, frame);
      return this.evaluateParameter(parent, frame, (args) =>
        node.type === "RestElement"
          ? createArray(args.slice(index))
          : (args[index] ?? (args.at(-1)?.kind === "unknown" ? UNKNOWN_VALUE : UNDEFINED_VALUE)),
      );
    }
    switch (parent?.type) {
      case "VariableDeclarator": {
        if (parent.init) return this.evaluate(parent.init, frame);
        const declaration = getParentNode(parent) as t.Node;
        // A variable that is never assigned is set by a framework, as a Svelte component's props are.
        if (
          node.type === "Identifier" &&
          getBinding(node)?.writes.length === 1 &&
          !/^For/.test(getParentNode(declaration)?.type ?? "")
        )
          return UNKNOWN_VALUE;
        return /^For(Of|In)/.test(getParentNode(declaration)?.type ?? "")
          ? this.evaluateWrite(declaration, frame)
          : UNDEFINED_VALUE;
      }
      case "ForOfStatement":
        return this.selectItem(parent, frame, () => getArrayItems(this.evaluate(parent.right, frame)));
      case "ForInStatement":
        return this.selectItem(parent, frame, () =>
          getArrayItems(callBuiltIn(this, "Object.keys", () => [this.evaluate(parent.right, frame)])),
        );
      case "AssignmentExpression":
        return /^(\|\||\?\?)?=$/.test(parent.operator) ? this.evaluate(parent.right, frame) : UNKNOWN_VALUE;
      case "AssignmentPattern":
        return mapAlternatives(this.evaluateWrite(parent, frame), (value) => {
          if (value.kind === "literal" && value.value === undefined) return this.evaluate(parent.right, frame);
          return value.kind === "unknown" ? createUnion([value, this.evaluate(parent.right, frame)]) : value;
        });
      case "ObjectProperty": {
        const key = this.evaluateKey(parent, frame);
        return key === undefined
          ? UNKNOWN_VALUE
          : this.evaluateMember(this.evaluateWrite(getParentNode(parent) as t.Node, frame), key, parent);
      }
      case "ArrayPattern":
        return node.type === "RestElement"
          ? UNKNOWN_VALUE
          : this.evaluateMember(this.evaluateWrite(parent, frame), String((parent.elements as t.Node[]).indexOf(node)));
      case "ObjectPattern":
        return mapAlternatives(this.evaluateWrite(parent, frame), (source) => {
          if (source.kind !== "object") return UNKNOWN_VALUE;
          const destructuredKeys = parent.properties.map(
            (property) => property.type === "ObjectProperty" && getStaticKey(property),
          );
          return {
            ...source,
            properties: new Map([...source.properties].filter(([name]) => !destructuredKeys.includes(name))),
          };
        });
      case "RestElement":
      case "TSParameterProperty":
        return this.evaluateWrite(parent, frame);
      case "ClassDeclaration":
      case "ClassExpression":
        return { kind: "class", node: parent };
      case "ImportSpecifier":
      case "ImportDefaultSpecifier":
      case "ImportNamespaceSpecifier": {
        const module = this.evaluateModule((getParentNode(parent) as t.ImportDeclaration).source);
        if (parent.type === "ImportNamespaceSpecifier") return module;
        return this.evaluateMember(
          module,
          parent.type === "ImportSpecifier" ? getSpecifierName(parent.imported) : "default",
        );
      }
      default:
        return UNKNOWN_VALUE;
    }
  }

  /** Returns the item that `chooseOption` selects. Without it, or inside a call frame, returns their union. */
  protected selectItem(
    choicePoint: t.Node,
    frame: CallFrame | undefined,
    getItems: () => AbstractValue[],
  ): AbstractValue {
    this.uncacheableReadCount++;
    if (!this.chooseOption || frame) return createUnion(getItems());
    const toOptions = (item: AbstractValue) =>
      getAlternatives(item).flatMap((value) => (value === ABSENT_ITEM ? [] : { value, isOptional: value !== item }));
    return this.chooseOption(choicePoint, () => getItems().flatMap(toOptions))?.value ?? ABSENT_ITEM;
  }

  /** Takes the arguments from the call frame of `functionNode` if there is one, and otherwise from its call sites. */
  private evaluateParameter(
    functionNode: t.Function,
    frame: CallFrame | undefined,
    selectArgument: (args: AbstractValue[]) => AbstractValue,
  ): AbstractValue {
    this.uncacheableReadCount++;
    for (let current = frame; current; current = current.parent)
      if (current.functionNode === functionNode) return selectArgument(current.args);
    const evaluateUse = (use: FunctionUse | undefined) => {
      if (use?.kind === "call") return selectArgument(this.evaluateItems(use.args, undefined));
      if (use?.kind === "then") return selectArgument([this.evaluate(use.receiver)]);
      if (use?.kind !== "each") return UNKNOWN_VALUE;
      return selectArgument([
        this.selectItem(use.node, undefined, () => getArrayItems(this.evaluate(use.receiver))),
        UNKNOWN_VALUE,
      ]);
    };
    const uses = this.findFunctionUses(functionNode);
    const chosenUse = this.chooseOption?.(functionNode, () => uses);
    if (chosenUse) return evaluateUse(chosenUse);
    return this.consumeStepBudget(uses.length) ? createUnion(uses.map(evaluateUse)) : UNKNOWN_VALUE;
  }
}
