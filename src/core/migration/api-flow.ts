// Follows the API object from its entry point through the variables of one file, to find the members that are used.
import type * as t from "@babel/types";
import { getBinding } from "../analysis/script/scopes.ts";
import {
  getCalleeName,
  getOutermostCast,
  getParentMember,
  getParentNode,
  getStaticKey,
  getStaticString,
  isCall,
  type MemberNode,
} from "../analysis/script/syntax.ts";
import { type EntryPointSite, getDestructuredTarget } from "./entry-point-accesses.ts";

export interface ApiFlow {
  /** Each use of a member by name: a member expression, a destructured property or an `in` test. */
  memberUses: { name: string; node: t.Node }[];
  /** The expressions through which the object reaches code that is not followed, such as a call's argument. */
  escapes: t.Node[];
  /** Whether the script tests that the API exists. */
  isTested: boolean;
}

export function traceApiFlow(sites: EntryPointSite[]): ApiFlow {
  const flow: ApiFlow = { memberUses: [], escapes: [], isTested: false };
  const visited = new Set<t.Node>();

  function traceTarget(target: t.Node): void {
    const binding = target.type === "Identifier" ? getBinding(target) : undefined;
    if (target.type === "ObjectPattern") {
      for (const node of target.properties) {
        const name = node.type === "ObjectProperty" && getStaticKey(node);
        if (name) flow.memberUses.push({ name, node });
        else flow.escapes.push(node);
      }
    } else if (!binding || binding.writes.some(isExported)) {
      flow.escapes.push(target);
    }
    for (const read of binding?.reads ?? []) traceValue(read);
  }

  function traceValue(value: t.Node): void {
    const node = getOutermostCast(value);
    const parent = getParentNode(node);
    if (!parent || visited.has(node)) return;
    visited.add(node);
    const memberName = getParentMember(node) && getStaticKey(parent as MemberNode);
    const testedName = parent.type === "BinaryExpression" && parent.operator === "in" && getStaticString(parent.left);
    const name = memberName || testedName;
    if (name) flow.memberUses.push({ name, node: parent });
    else if (parent.type === "VariableDeclarator") traceTarget(parent.id);
    else if (parent.type === "AssignmentExpression" || parent.type === "AssignmentPattern") traceTarget(parent.left);
    else if (isResultOperand(node, parent)) traceValue(parent);
    else if (isTest(parent)) flow.isTested = true;
    else flow.escapes.push(node);
  }

  for (const site of sites) {
    if (site.kind === "test") flow.isTested = true;
    else if (site.kind === "destructure") traceTarget(getDestructuredTarget(site));
    else traceValue(site.node);
  }
  return flow;
}

function isExported(identifier: t.Node): boolean {
  const declaration = getParentNode(getParentNode(identifier) ?? identifier);
  return declaration !== undefined && getParentNode(declaration)?.type === "ExportNamedDeclaration";
}

/** Whether `parent` can evaluate to the API object in `node`. */
const isResultOperand = (node: t.Node, parent: t.Node) =>
  (parent.type === "LogicalExpression" && (parent.operator !== "&&" || parent.left !== node)) ||
  (parent.type === "ConditionalExpression" && parent.test !== node);

const isTest = (parent: t.Node) =>
  /^((If|While)Statement|(Unary|Binary|Logical|Conditional)Expression)$/.test(parent.type) ||
  (isCall(parent) && getCalleeName(parent) === "Boolean");
