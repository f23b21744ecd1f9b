// Syntactic queries on Babel nodes. Nothing here evaluates code.
import type * as t from "@babel/types";

export type MemberNode = t.MemberExpression | t.OptionalMemberExpression;
export type CallNode = t.CallExpression | t.OptionalCallExpression;

export const isMember = (node: t.Node | undefined): node is MemberNode =>
  node?.type === "MemberExpression" || node?.type === "OptionalMemberExpression";

export const isCall = (node: t.Node | undefined): node is CallNode =>
  node?.type === "CallExpression" || node?.type === "OptionalCallExpression";

const FUNCTION_TYPES = new Set([
  "FunctionDeclaration",
  "FunctionExpression",
  "ArrowFunctionExpression",
  "ObjectMethod",
  "ClassMethod",
  "ClassPrivateMethod",
]);
export const isFunction = (node: t.Node | undefined): node is t.Function => FUNCTION_TYPES.has(node?.type ?? "");

const CAST_TYPES = new Set([
  "TSAsExpression",
  "TSSatisfiesExpression",
  "TSNonNullExpression",
  "TSTypeAssertion",
  "TSInstantiationExpression",
]);

/** Returns the expression inside any TypeScript casts. */
export const unwrapCasts = (node: t.Node): t.Node =>
  CAST_TYPES.has(node.type) ? unwrapCasts((node as t.TSAsExpression).expression) : node;

/** Returns the outermost TypeScript cast around `node`, or `node` itself. */
export function getOutermostCast(node: t.Node): t.Node {
  const parent = getParentNode(node);
  return parent && CAST_TYPES.has(parent.type) ? getOutermostCast(parent) : node;
}

/** `indexScript` links each node to its parent. */
export const getParentNode = (node: t.Node): t.Node | undefined => (node as { parent?: t.Node }).parent;

export function findAncestor<Ancestor extends t.Node>(
  node: t.Node,
  test: (node: t.Node) => node is Ancestor,
): Ancestor | undefined {
  let ancestor = getParentNode(node);
  while (ancestor && !test(ancestor)) ancestor = getParentNode(ancestor);
  return ancestor;
}

export function getStaticString(node: t.Node | undefined): string | undefined {
  if (node?.type === "TemplateLiteral" && node.expressions.length === 0)
    return node.quasis[0]?.value.cooked ?? undefined;
  return node?.type === "StringLiteral" ? node.value : undefined;
}

/** Returns the name of a member or property, unless computing it requires evaluation. */
export function getStaticKey(
  node: MemberNode | { key: t.Node; computed?: boolean | null | undefined },
): string | undefined {
  const key = "key" in node ? node.key : node.property;
  if (key.type === "PrivateName") return `#${key.id.name}`;
  if (key.type === "NumericLiteral") return String(key.value);
  return key.type === "Identifier" && !node.computed ? key.name : getStaticString(key);
}

/** Returns the last name in a callee: `useMemo` for both `useMemo(…)` and `React.useMemo(…)`. */
export function getCalleeName({ callee }: CallNode): string | undefined {
  const target = unwrapCasts(callee.type === "SequenceExpression" ? (callee.expressions.at(-1) as t.Node) : callee);
  return isMember(target) ? getStaticKey(target) : target.type === "Identifier" ? target.name : undefined;
}

/** Returns the call whose callee is `node`. */
export function getParentCall(node: t.Node): CallNode | undefined {
  const callee = getOutermostCast(node);
  const parent = getParentNode(callee);
  return isCall(parent) && parent.callee === callee ? parent : undefined;
}

/** Returns the member expression whose object is `node`. */
export function getParentMember(node: t.Node): MemberNode | undefined {
  const object = getOutermostCast(node);
  const parent = getParentNode(object);
  return isMember(parent) && parent.object === object ? parent : undefined;
}

/** Whether `target` is declared, assigned, updated or deleted at this position. */
export function isWriteTarget(target: t.Node): boolean {
  const node = getOutermostCast(target);
  const parent = getParentNode(node);
  switch (parent?.type) {
    case "VariableDeclarator":
    case "ClassDeclaration":
    case "ClassExpression":
      return parent.id === node;
    case "AssignmentExpression":
    case "AssignmentPattern":
    case "ForOfStatement":
    case "ForInStatement":
      return parent.left === node;
    case "ObjectProperty":
      return parent.value === node && getParentNode(parent)?.type === "ObjectPattern";
    case "UnaryExpression":
      return parent.operator === "delete";
    case "ArrayPattern":
    case "RestElement":
    case "UpdateExpression":
    case "CatchClause":
    case "TSParameterProperty":
    case "ImportSpecifier":
    case "ImportDefaultSpecifier":
    case "ImportNamespaceSpecifier":
      return true;
    default:
      return isFunction(parent) && parent.body !== node && !("key" in parent && parent.key === node);
  }
}

/** Both nodes must be in the same file. */
export const containsNode = (ancestor: t.Node, node: t.Node): boolean =>
  (node.start ?? 0) >= (ancestor.start ?? 0) && (node.end ?? 0) <= (ancestor.end ?? 0);
