// Finds where a script reads, tests or assigns `modelContext` on a global object.
import type * as t from "@babel/types";
import { getScript, type IndexedScript } from "../analysis/script/index-script.ts";
import { parsePropertyLookup } from "../analysis/script/property-lookups.ts";
import { getBinding } from "../analysis/script/scopes.ts";
import {
  getCalleeName,
  getOutermostCast,
  getParentNode,
  getStaticKey,
  isCall,
  isMember,
  isWriteTarget,
  unwrapCasts,
} from "../analysis/script/syntax.ts";
import { getSourceText } from "../analysis/source-text.ts";

type OwnerKind = "document" | "navigator" | "window";

export interface EntryPointSite {
  /** `read` evaluates to the API and `test` to a boolean. For `destructure`, `node` is the variable declarator. */
  kind: "read" | "test" | "destructure" | "write" | "unsupported";
  node: t.Node;
  owner: t.Node;
  /** Undefined if `owner` is not known to be a global object of this window. */
  ownerKind: OwnerKind | undefined;
}

const MAX_ALIAS_DEPTH = 5;
const OTHER_WINDOW = /\b(content(Document|Window)|parent|top|opener|frames)\b/;
const OWNER_NAME_PATTERNS: [OwnerKind, RegExp][] = [
  ["document", /(?<![a-z])doc(ument)?(?![a-z])|Doc(ument)?(?![a-z])/],
  ["navigator", /(?<![a-z])nav(igator)?(?![a-z])|Nav(igator)?(?![a-z])/],
  ["window", /^(win|window|self|globalThis)$|Window(?![a-z])/],
];

export const getNodeText = (node: t.Node): string => getSourceText(getScript(node).file, node);

const matchOwnerName = (name: string) => OWNER_NAME_PATTERNS.find(([, pattern]) => pattern.test(name))?.[0];

/** Follows variables to their values. A parameter or a property, such as an injected document, is classified by name. */
function getOwnerKind(expression: t.Node | null | undefined, depth = 0): OwnerKind | undefined {
  if (!expression || depth > MAX_ALIAS_DEPTH) return undefined;
  const node = unwrapCasts(expression);
  const findKind = (nodes: (t.Node | null | undefined)[]) =>
    nodes.map((candidate) => getOwnerKind(candidate, depth + 1)).find(Boolean);
  if (node.type === "ConditionalExpression") return findKind([node.consequent, node.alternate]);
  if (node.type === "LogicalExpression") return findKind([node.right, node.left]);
  if (isCall(node)) return matchOwnerName(getCalleeName(node) ?? "");
  if (isMember(node)) {
    if (OTHER_WINDOW.test(getNodeText(node))) return undefined;
    const key = getStaticKey(node) ?? "";
    return key === "prototype" ? findKind([node.object]) : matchOwnerName(key);
  }
  if (node.type !== "Identifier") return undefined;
  const writes = getBinding(node)?.writes ?? [];
  const values = writes.map(getParentNode).flatMap((parent) => {
    if (parent?.type === "VariableDeclarator") return parent.init ?? [];
    return parent?.type === "AssignmentExpression" || parent?.type === "AssignmentPattern" ? parent.right : [];
  });
  if (values.some((value) => isMember(unwrapCasts(value)) && OTHER_WINDOW.test(getNodeText(value)))) return undefined;
  // The range of a declared identifier includes its type annotation.
  return findKind(values) ?? matchOwnerName(node.name) ?? matchOwnerName(writes.map(getNodeText).join(" "));
}

/** Returns the string literals equal to "modelContext" and, for one that initializes a variable, the variable's reads. */
function findKeyExpressions({ strings }: IndexedScript): t.Node[] {
  return (strings.get("modelContext") ?? []).flatMap((literal): t.Node[] => {
    const parent = getParentNode(getOutermostCast(literal));
    return (
      (parent?.type === "VariableDeclarator" && parent.id.type === "Identifier" && getBinding(parent.id)?.reads) || [
        literal,
      ]
    );
  });
}

export function findEntryPointSites(script: IndexedScript): EntryPointSite[] {
  const sites = new Map<t.Node, EntryPointSite>();
  const addSite = (kind: EntryPointSite["kind"], node: t.Node, owner: t.Node | null | undefined) => {
    if (owner) sites.set(node, { kind, node, owner, ownerKind: getOwnerKind(owner) });
  };
  for (const member of script.members.get("modelContext") ?? [])
    addSite(isWriteTarget(member) ? "write" : "read", member, member.object);
  for (const key of findKeyExpressions(script)) {
    const parent = getParentNode(getOutermostCast(key));
    const lookup = parent && parsePropertyLookup(parent);
    if (lookup && unwrapCasts(lookup.key) === key) {
      const isDescriptorRead = isCall(parent) && getCalleeName(parent) === "getOwnPropertyDescriptor";
      const kind = isDescriptorRead ? "unsupported" : lookup.kind === "get" ? "read" : "test";
      addSite(isWriteTarget(parent) ? "write" : kind, parent, lookup.owner);
    } else if (isCall(parent) && parent.arguments[1] === key) {
      addSite(parent.arguments.length > 2 ? "write" : "unsupported", parent, parent.arguments[0]);
    }
  }
  for (const key of script.keys.get("modelContext") ?? []) {
    const object = getParentNode(key) as t.Node;
    const container = getParentNode(object);
    if (object.type === "ObjectPattern" && container?.type === "VariableDeclarator") {
      const isSimple = object.properties.length === 1 && !object.typeAnnotation && !getNodeText(key).includes("=");
      addSite(isSimple ? "destructure" : "unsupported", container, container.init);
    } else if (object.type === "ObjectPattern" && container && "right" in container) {
      addSite("unsupported", container, container.right);
    } else if (isCall(container) && /^(assign|defineProperties)$/.test(getCalleeName(container) ?? "")) {
      addSite("write", container, container.arguments[0]);
    }
  }
  return [...sites.values()].sort((a, b) => (a.node.start ?? 0) - (b.node.start ?? 0));
}

/** Returns the target of `const { modelContext: target } = owner`. */
export const getDestructuredTarget = ({ node }: EntryPointSite): t.Node =>
  (((node as t.VariableDeclarator).id as t.ObjectPattern).properties[0] as t.ObjectProperty).value;
