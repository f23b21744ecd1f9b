// Forward data flow: follows a function from its definition to its call sites, and to the code that receives it.
import type * as t from "@babel/types";
import { getSpecifierName, type ModuleIndex } from "../modules/module-index.ts";
import { getScript, type IndexedScript } from "../script/index-script.ts";
import { type Binding, getBinding } from "../script/scopes.ts";
import {
  type CallNode,
  getCalleeName,
  getOutermostCast,
  getParentCall,
  getParentMember,
  getParentNode,
  getStaticKey,
  isCall,
  isMember,
  isWriteTarget,
} from "../script/syntax.ts";

export type FunctionUse = { node: t.Node } & (
  | { kind: "call"; args: t.Node[]; node: CallNode | t.NewExpression }
  /** It is called with each item of the array `receiver`, or with the result of the promise `receiver`. */
  | { kind: "each" | "then"; receiver: t.Node }
  /** It is passed as an argument to another function. */
  | { kind: "callback"; node: CallNode }
  /** It is exported, returned or stored, and no call site is known. */
  | { kind: "escape" }
);

const ITERATION_METHOD = /^(forEach|map|flatMap|filter|some|every|find)$/;
const IDENTITY_HOOK = /^(useCallback|useEffectEvent)$/;
/** A property name with more accesses than this in one script is not followed. */
const MAX_SAME_NAME_MEMBER_COUNT = 2000;

/** Returns the uses of `start`, a function or API method. `isAlias` tests whether a node may evaluate to it. */
export function traceFunctionUses(
  start: t.Node,
  modules: ModuleIndex,
  isAlias: (node: t.Node) => boolean,
): FunctionUse[] {
  const uses: FunctionUse[] = [];
  const visited = new Set<t.Node | Binding>();
  const markVisited = (item: t.Node | Binding) => !visited.has(item) && visited.add(item);

  function followMembers(name: string | undefined, script: IndexedScript): void {
    if (name === undefined) return;
    for (const candidateScript of [...modules.getScripts(script.file), ...modules.getDependents(script.file)]) {
      const members = candidateScript.members.get(name) ?? [];
      if (members.length > MAX_SAME_NAME_MEMBER_COUNT) continue;
      for (const member of members) if (!isWriteTarget(member) && isAlias(member)) followExpression(member);
      for (const key of candidateScript.keys.get(name) ?? []) {
        if (key.type === "ObjectProperty" && isWriteTarget(key.value) && isAlias(key.value))
          followWriteTarget(key.value);
      }
    }
  }

  function followImports(name: string, script: IndexedScript): void {
    for (const candidateScript of modules.getDependents(script.file, name)) {
      for (const statement of candidateScript.program.body) {
        for (const specifier of statement.type === "ImportDeclaration" ? statement.specifiers : []) {
          const imported = specifier.type === "ImportSpecifier" ? getSpecifierName(specifier.imported) : "default";
          if (imported === name && isAlias(specifier.local)) followWriteTarget(specifier.local);
        }
      }
    }
  }

  function followWriteTarget(target: t.Node | null | undefined): void {
    if (target && isMember(target)) followMembers(getStaticKey(target), getScript(target));
    const binding = target?.type === "Identifier" && getBinding(target);
    if (!binding || !markVisited(binding)) return;
    for (const read of binding.reads) followExpression(read);
    const script = getScript(target);
    if (binding.scope !== script.scope) return;
    followImports(target.name, script);
    if (modules.getDependents(script.file).length > 0) followMembers(target.name, script);
  }

  function followExpression(expression: t.Node): void {
    if (!markVisited(expression)) return;
    const node = getOutermostCast(expression);
    const parent = getParentNode(node);
    const call = getParentCall(node);
    const member = getParentMember(node);
    const method = member && getParentCall(member);
    if (call) uses.push({ kind: "call", node: call, args: call.arguments });
    else if (method && getStaticKey(member) === "bind" && method.arguments.length <= 1) followExpression(method);
    else if (method && getStaticKey(member) === "call")
      uses.push({ kind: "call", node: method, args: method.arguments.slice(1) });
    else if (isCall(parent)) followArgument(node, parent);
    else if (parent?.type === "NewExpression" && parent.callee === node)
      uses.push({ kind: "call", node: parent, args: parent.arguments });
    else if (parent?.type === "VariableDeclarator") followWriteTarget(parent.id);
    else if (parent?.type === "AssignmentExpression") followWriteTarget(parent.left);
    else if (parent?.type === "ObjectProperty" || parent?.type === "ClassProperty")
      followMembers(getStaticKey(parent), getScript(parent));
    else if (parent?.type === "ExportDefaultDeclaration") followImports("default", getScript(parent));
    else if (parent?.type === "LogicalExpression" || parent?.type === "ConditionalExpression") followExpression(parent);
    else if (parent?.type === "SequenceExpression" && parent.expressions.at(-1) === node) followExpression(parent);
    else if (parent?.type === "ReturnStatement" || parent?.type === "JSXExpressionContainer")
      uses.push({ kind: "escape", node });
  }

  function followArgument(node: t.Node, call: CallNode): void {
    const name = getCalleeName(call) ?? "";
    const receiver = isMember(call.callee) && call.arguments[0] === node ? call.callee.object : undefined;
    if (IDENTITY_HOOK.test(name)) followExpression(call);
    else if (receiver && (ITERATION_METHOD.test(name) || name === "then"))
      uses.push({ kind: name === "then" ? name : "each", receiver, node: call });
    else uses.push({ kind: "callback", node: call });
  }

  if (start.type === "ClassMethod" && start.kind === "constructor")
    followWriteTarget((getParentNode(getParentNode(start) as t.Node) as t.Class).id);
  else if ("key" in start) followMembers(getStaticKey(start as t.ObjectMethod), getScript(start));
  else followExpression(start);
  if (start.type === "FunctionDeclaration") followWriteTarget(start.id);
  return uses.length > 0 ? uses : [{ kind: "escape", node: start }];
}
