// Expressions that take a property name as a value, such as `key in owner` and `Reflect.has(owner, key)`.
import type * as t from "@babel/types";
import { type CallNode, getCalleeName, getStaticKey, isCall, isMember, unwrapCasts } from "./syntax.ts";

export interface PropertyLookup {
  /** `has` includes inherited properties and `own` does not. `get` returns the value. */
  kind: "has" | "own" | "get";
  owner: t.Node;
  key: t.Node;
}

const OWN_PROPERTY_FUNCTIONS = /^(hasOwn|getOwnPropertyDescriptor)$/;

function parseCall(call: CallNode): { kind: PropertyLookup["kind"]; operands: (t.Node | undefined)[] } | undefined {
  const callee = unwrapCasts(call.callee);
  if (!isMember(callee)) return undefined;
  const name = getCalleeName(call) ?? "";
  const receiver = unwrapCasts(callee.object);
  const operands = call.arguments;
  if (name === "hasOwnProperty") return { kind: "own", operands: [callee.object, operands[0]] };
  if (name === "call" && isMember(receiver) && getStaticKey(receiver) === "hasOwnProperty")
    return { kind: "own", operands };
  if (receiver.type !== "Identifier" || !/^(Object|Reflect)$/.test(receiver.name)) return undefined;
  if (OWN_PROPERTY_FUNCTIONS.test(name)) return { kind: "own", operands };
  return name === "has" || name === "get" ? { kind: name, operands } : undefined;
}

export function parsePropertyLookup(node: t.Node): PropertyLookup | undefined {
  if (node.type === "BinaryExpression")
    return node.operator === "in" ? { kind: "has", owner: node.right, key: node.left } : undefined;
  if (isMember(node)) return node.computed ? { kind: "get", owner: node.object, key: node.property } : undefined;
  const call = isCall(node) ? parseCall(node) : undefined;
  const [owner, key] = call?.operands ?? [];
  return call && owner && key ? { kind: call.kind, owner, key } : undefined;
}

/** Whether `node` is an own-property test on an instance, which is false for a property of its prototype. */
export function isInstanceOwnTest(node: t.Node): boolean {
  const lookup = parsePropertyLookup(node);
  if (lookup?.kind !== "own") return false;
  const owner = unwrapCasts(lookup.owner);
  return !isCall(owner) && !(isMember(owner) && /^(prototype|__proto__)$/.test(getStaticKey(owner) ?? ""));
}
