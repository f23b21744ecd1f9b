// Lexical scopes and bindings. `indexScript` creates the scopes, and identifiers are resolved to bindings on demand.
import type * as t from "@babel/types";
import { getParentMember, getStaticKey, isWriteTarget, type MemberNode } from "./syntax.ts";

export interface Scope {
  parent: Scope | undefined;
  /** The function or block that creates this scope. Undefined for a file's scope. */
  node: t.Node | undefined;
  bindings?: Map<string, Binding>;
  /** The identifiers that `resolveBinding` has not resolved yet, by name. All scopes of a file share this map. */
  unresolvedIdentifiers: Map<string, t.Identifier[]>;
}

export interface Binding {
  scope: Scope;
  writes: t.Identifier[];
  reads: t.Identifier[];
  /** The member expressions through which its value is mutated, as in `tools.push(…)` and `tool.name = …`. */
  mutations: MemberNode[];
}

/** `indexScript` sets `scope` on each identifier that it visits. */
type ScopedIdentifier = t.Identifier & { scope?: Scope };

const MUTATING_ARRAY_METHOD = /^(push|unshift|splice|pop|shift)$/;

export const createFileScope = (): Scope => ({ parent: undefined, node: undefined, unresolvedIdentifiers: new Map() });

export function declarePattern(pattern: t.Node | null | undefined, scope: Scope): void {
  switch (pattern?.type) {
    case "Identifier":
      scope.bindings ??= new Map();
      scope.bindings.set(pattern.name, UNRESOLVED_BINDING);
      return;
    case "ObjectPattern":
      for (const property of pattern.properties)
        declarePattern(property.type === "RestElement" ? property : property.value, scope);
      return;
    case "ArrayPattern":
      for (const element of pattern.elements) declarePattern(element, scope);
      return;
    case "AssignmentPattern":
      declarePattern(pattern.left, scope);
      return;
    case "RestElement":
      declarePattern(pattern.argument, scope);
      return;
    case "TSParameterProperty":
      declarePattern(pattern.parameter, scope);
      return;
  }
}

/**
 * Placeholder for a declared binding. Bindings are built on first lookup, because few of a bundle's are ever needed.
 */
const UNRESOLVED_BINDING = {} as Binding;

function findDeclaringScope(name: string, startScope: Scope | undefined): Scope | undefined {
  let scope = startScope;
  while (scope && !scope.bindings?.has(name)) scope = scope.parent;
  return scope;
}

/** Returns the binding of `name` in `startScope`. The first call for a name resolves all its identifiers. */
export function resolveBinding(name: string, startScope: Scope): Binding | undefined {
  for (const identifier of startScope.unresolvedIdentifiers.get(name) ?? []) {
    const scope = findDeclaringScope(name, (identifier as ScopedIdentifier).scope);
    let binding = scope?.bindings?.get(name);
    if (!scope || !binding) continue;
    if (binding === UNRESOLVED_BINDING) {
      binding = { scope, writes: [], reads: [], mutations: [] };
      scope.bindings?.set(name, binding);
    }
    (isWriteTarget(identifier) ? binding.writes : binding.reads).push(identifier);
    const member = getParentMember(identifier);
    if (member && isMutation(member)) binding.mutations.push(member);
  }
  startScope.unresolvedIdentifiers.delete(name);
  const binding = findDeclaringScope(name, startScope)?.bindings?.get(name);
  return binding === UNRESOLVED_BINDING ? undefined : binding;
}

/** Whether `member`, or a longer chain that starts with it, is written or is a mutating array method. */
export function isMutation(member: MemberNode): boolean {
  let current: MemberNode | undefined = member;
  while (current && !isWriteTarget(current) && !MUTATING_ARRAY_METHOD.test(getStaticKey(current) ?? ""))
    current = getParentMember(current);
  return current !== undefined;
}

/** Returns undefined for an identifier that is not declared in its file. */
export function getBinding(identifier: t.Identifier): Binding | undefined {
  const { scope } = identifier as ScopedIdentifier;
  return scope && resolveBinding(identifier.name, scope);
}
