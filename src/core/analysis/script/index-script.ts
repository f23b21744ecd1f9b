// Traverses a script once to link nodes to their parents, build its scopes, and index nodes by name and kind.
import type * as t from "@babel/types";
import type { SourceLocation } from "../../text/range.ts";
import { getFormAttributeNames, getRemovedMemberNames } from "../../webmcp/selectors.ts";
import { addToMultimap } from "../multimap.ts";
import { getSourceLocation, type SourceFile } from "../source-text.ts";
import { parsePropertyLookup } from "./property-lookups.ts";
import { declarePattern, type Scope } from "./scopes.ts";
import { getParentNode, getStaticKey, isCall, isFunction, isMember, isWriteTarget, type MemberNode } from "./syntax.ts";

export interface IndexedScript {
  file: SourceFile;
  program: t.Program;
  scope: Scope;
  /** Member expressions by property name, such as each `x.registerTool`. */
  members: Map<string, MemberNode[]>;
  /** Properties and methods by name, in object literals, patterns and classes. */
  keys: Map<string, t.Node[]>;
  /** String and template literals by value, for the values in `INDEXED_STRINGS`. */
  strings: Map<string, t.Node[]>;
  /** Property lookups, such as `key in owner`, other than members with a literal name. */
  lookups: t.Node[];
  /** Calls, `new` expressions and dynamic imports. */
  calls: t.Node[];
  /** A string contains code that tests for the API, for example in an `onclick` attribute of generated HTML. */
  hasGuardInString: boolean;
  /** A variable or parameter is named `document`. */
  declaresDocument: boolean;
  /** The template literals that mention the API. */
  templates: Set<t.TemplateLiteral>;
  returns: Map<t.Node, t.ReturnStatement[]>;
  /** The JSX elements and fragments whose parent node is neither. */
  jsxRoots: (t.JSXElement | t.JSXFragment)[];
}

type LinkedNode = t.Node & { parent?: t.Node; scope?: Scope; script?: IndexedScript };

const BLOCK_SCOPE_TYPES = new Set([
  "BlockStatement",
  "ForStatement",
  "ForOfStatement",
  "ForInStatement",
  "SwitchStatement",
  "CatchClause",
  "ClassExpression",
  "StaticBlock",
]);
/** Keys that are not traversed. They include types, because a type that mentions the API does not use it. */
const SKIPPED_KEYS = new Set([
  "parent",
  "extra",
  "loc",
  "typeAnnotation",
  "returnType",
  "typeParameters",
  "typeArguments",
  "implements",
  "label",
  "imported",
  "exported",
]);
const TYPE_DECLARATION = /^TS(Interface|TypeAlias|Declare|Module|Enum|Index)/;
const INDEXED_STRINGS = new Set(["modelContext", ...getRemovedMemberNames(), ...getFormAttributeNames(), "disabled"]);
const GUARD_IN_CODE = /(\bif ?\(|\bon[a-z]+=)[^>]{0,200}modelContext/;
/** For template literals. One that contains a whole script is found by `findEmbeddedScripts` instead. */
const GUARD_IN_HANDLER = /\bon[a-z]+=["'][^>]{0,200}modelContext/;

/** The scripts of one file share `fileScope` for their top-level declarations. A module gets a child scope instead. */
export function indexScript(file: SourceFile, program: t.Program, fileScope: Scope, isModule: boolean): IndexedScript {
  const createScope = (node: t.Node, parent: Scope): Scope => ({
    parent,
    node,
    unresolvedIdentifiers: parent.unresolvedIdentifiers,
  });
  const topLevelScope = isModule ? createScope(program, fileScope) : fileScope;
  const script: IndexedScript = {
    file,
    program,
    scope: topLevelScope,
    members: new Map(),
    keys: new Map(),
    strings: new Map(),
    declaresDocument: false,
    lookups: [],
    calls: [],
    hasGuardInString: false,
    templates: new Set(),
    returns: new Map(),
    jsxRoots: [],
  };
  (program as LinkedNode).script = script;

  const nodes: LinkedNode[] = [program];
  const scopes = [topLevelScope];
  for (let node = nodes.pop(); node; node = nodes.pop()) {
    let scope = scopes.pop() as Scope;
    if (node.type === "Identifier") {
      node.scope = scope;
      if (node.name === "document") script.declaresDocument ||= isWriteTarget(node);
      addToMultimap(scope.unresolvedIdentifiers, node.name, node);
      continue;
    }
    if (TYPE_DECLARATION.test(node.type) || ("declare" in node && node.declare)) continue;
    const outerScope = scope;
    if (isFunction(node) || BLOCK_SCOPE_TYPES.has(node.type)) scope = createScope(node, scope);
    indexNode(node, scope, outerScope, script);

    const hasStaticKey = "computed" in node ? !node.computed : node.type === "ClassPrivateProperty";
    const firstChildIndex = nodes.length;
    for (const key in node) {
      const field: unknown = node[key as keyof typeof node];
      if (typeof field !== "object" || field === null || SKIPPED_KEYS.has(key) || key === "script") continue;
      if (hasStaticKey && (key === "key" || key === "property")) continue;
      for (const child of (Array.isArray(field) ? field : [field]) as (LinkedNode | null)[]) {
        if (!child?.type) continue;
        child.parent = node;
        nodes.push(child);
        scopes.push(key === "id" && node.type === "FunctionDeclaration" ? outerScope : scope);
      }
    }
    reverseTail(nodes, firstChildIndex);
    reverseTail(scopes, firstChildIndex);
  }
  return script;
}

/** Reverses `stack` from `startIndex`, so that children are popped, and therefore indexed, in source order. */
function reverseTail(stack: unknown[], startIndex: number): void {
  for (let low = startIndex, high = stack.length - 1; low < high; low++, high--)
    [stack[low], stack[high]] = [stack[high], stack[low]];
}

function indexNode(node: t.Node, scope: Scope, outerScope: Scope, script: IndexedScript): void {
  if (isMember(node) || "key" in node) {
    const key = getStaticKey(node as MemberNode);
    if (key !== undefined) addToMultimap<string, t.Node>(isMember(node) ? script.members : script.keys, key, node);
    else if (isMember(node)) script.lookups.push(node);
  } else if (parsePropertyLookup(node)) {
    script.lookups.push(node);
  }
  if (isCall(node) || node.type === "NewExpression" || node.type === "ImportExpression") script.calls.push(node);
  if (isFunction(node)) for (const parameter of node.params) declarePattern(parameter, scope);
  switch (node.type) {
    case "VariableDeclaration": {
      const owner = node.kind === "var" ? findFunctionScope(scope, script) : scope;
      for (const { id } of node.declarations) declarePattern(id, owner);
      return;
    }
    case "FunctionDeclaration":
      declarePattern(node.id, findFunctionScope(outerScope, script));
      return;
    case "ClassDeclaration":
    case "ClassExpression":
    case "FunctionExpression":
      declarePattern(node.id, scope);
      return;
    case "CatchClause":
      declarePattern(node.param, scope);
      return;
    case "ImportSpecifier":
    case "ImportDefaultSpecifier":
    case "ImportNamespaceSpecifier":
      declarePattern(node.local, scope);
      return;
    case "ReturnStatement":
      addToMultimap(script.returns, findFunctionScope(scope, script).node ?? script.program, node);
      return;
    case "StringLiteral":
    case "TemplateElement": {
      const text = node.type === "StringLiteral" ? node.value : node.value.raw;
      script.hasGuardInString ||=
        text.includes("modelContext") && (node.type === "StringLiteral" ? GUARD_IN_CODE : GUARD_IN_HANDLER).test(text);
      if (node.type === "TemplateElement" && /modelContext|toolManager/.test(text))
        script.templates.add(getParentNode(node) as t.TemplateLiteral);
      if (INDEXED_STRINGS.has(text))
        addToMultimap(script.strings, text, node.type === "StringLiteral" ? node : (getParentNode(node) as t.Node));
      return;
    }
    case "JSXElement":
    case "JSXFragment":
      if (!/^JSX(Element|Fragment)$/.test(getParentNode(node)?.type ?? "")) script.jsxRoots.push(node);
  }
}

function findFunctionScope(startScope: Scope, script: IndexedScript): Scope {
  let scope = startScope;
  while (scope !== script.scope && scope.parent && !isFunction(scope.node)) scope = scope.parent;
  return scope;
}

export function getScript(node: t.Node): IndexedScript {
  let root: LinkedNode = node;
  while (root.parent) root = root.parent;
  return root.script as IndexedScript;
}

export const getNodeLocation = (node: t.Node): SourceLocation => getSourceLocation(getScript(node).file, node);
