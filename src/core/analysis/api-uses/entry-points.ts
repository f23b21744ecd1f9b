// Finds where a script reads the API's entry points, and whether it installs a shim on one.
import type * as t from "@babel/types";
import type { EntryPointOwner } from "../../page/description.ts";
import { BROWSER_MODELS } from "../evaluator/browser-models.ts";
import { Evaluator } from "../evaluator/evaluator.ts";
import type { Project } from "../evaluator/name-resolver.ts";
import { getReachability } from "../evaluator/reachability.ts";
import { getAlternatives } from "../evaluator/values.ts";
import { getScript, type IndexedScript } from "../script/index-script.ts";
import { type PropertyLookup, parsePropertyLookup } from "../script/property-lookups.ts";
import { getBinding } from "../script/scopes.ts";
import {
  getCalleeName,
  getOutermostCast,
  getParentNode,
  isCall,
  isWriteTarget,
  unwrapCasts,
} from "../script/syntax.ts";
import { getSourceText, type SourceFile } from "../source-text.ts";

export interface EntryPointAccess {
  node: t.Node;
  target: EntryPointOwner;
}

/**
 * The kind of object that a script or a library installs on an entry point:
 * - `polyfill` defines `document.modelContext` if it is missing, and `override` replaces the native one;
 * - `legacy-shim` defines a legacy entry point only, and `bridge` defines one and also uses `document.modelContext`.
 */
export type ShimKind = (typeof SHIM_KINDS)[number];
const SHIM_KINDS = ["bridge", "override", "legacy-shim", "polyfill"] as const;

/** Returns the kind that determines where tools are registered. `SHIM_KINDS` is in order of precedence. */
export const selectDominantShim = (...kinds: (ShimKind | undefined)[]): ShimKind | undefined =>
  SHIM_KINDS.find((kind) => kinds.includes(kind));

/** Classifies a library by its package name or URL. The two standard polyfills leave a native API unchanged. */
export function getLibraryShimKind(specifier: string): ShimKind | undefined {
  if (/@(w3c|mcp-b)\/webmcp-polyfill/.test(specifier)) return "polyfill";
  return /@mcp-b\/global|(webmcp|model-?context)[\w./@-]{0,40}(polyfill|shim)/i.test(specifier) ? "bridge" : undefined;
}

export interface EntryPointUses {
  reads: EntryPointAccess[];
  shimKind?: ShimKind | undefined;
  /** The first write to a legacy entry point. */
  legacyWrite?: t.Node;
}

/** Whether `write` executes in current Chromium, and installs a `registerTool` that only stores its tools. */
function isNonForwardingShim(project: Project, write: t.Node, file: SourceFile): boolean {
  const text = getSourceText(file, isCall(write) ? write : (getParentNode(write) ?? write));
  const storesTools =
    text.includes("registerTool") &&
    /\.(?:push|set)\(/.test(text) &&
    !/\.registerTool\b|document|sync|bridge|forward/i.test(text);
  return storesTools && getReachability(new Evaluator(project, BROWSER_MODELS.current), write).isReachable === true;
}

/** Returns each string literal equal to `name` or, for one that initializes a variable, the variable's reads. */
export function findKeyReferences({ strings }: IndexedScript, name: string): t.Node[] {
  return (strings.get(name) ?? []).flatMap((literal) => {
    const parent = getParentNode(getOutermostCast(literal));
    const binding = parent?.type === "VariableDeclarator" && parent.id.type === "Identifier" && getBinding(parent.id);
    return binding ? binding.reads : literal;
  });
}

export const isOnNavigator = ({ owner }: PropertyLookup): boolean =>
  /\bnavigator(\.prototype)?$/i.test(getSourceText(getScript(owner).file, unwrapCasts(owner)).slice(-30));

/** Returns the property lookups whose key evaluates to "modelContext". */
function findEntryPointLookups(project: Project, script: IndexedScript): (PropertyLookup & { node: t.Node })[] {
  const references = new Set(findKeyReferences(script, "modelContext"));
  return script.lookups.flatMap((node) => {
    const lookup = parsePropertyLookup(node);
    // A bundle has too many lookups to evaluate the key of each.
    if (!lookup || !(references.has(unwrapCasts(lookup.key)) || isOnNavigator(lookup))) return [];
    const key = new Evaluator(project, BROWSER_MODELS.current).evaluate(lookup.key);
    return key.kind === "literal" && key.value === "modelContext" ? { ...lookup, node } : [];
  });
}

export function findEntryPointUses(project: Project, script: IndexedScript): EntryPointUses {
  const { file, members, strings, keys } = script;
  const reads: EntryPointAccess[] = [];
  const writes: EntryPointAccess[] = [];
  let unknownOwnerWrite: t.Node | undefined;
  const recordAccess = (accesses: EntryPointAccess[], node: t.Node, owner: t.Node | null | undefined) => {
    if (!owner) return;
    for (const value of getAlternatives(new Evaluator(project, BROWSER_MODELS.current).evaluate(owner))) {
      if (value.kind === "global") accesses.push({ node, target: value.name });
      // An unknown owner may be an injected document, such as Angular's `DOCUMENT`.
      if (value.kind === "unknown" && accesses === reads && !/nav|this$|props/i.test(getSourceText(file, owner)))
        accesses.push({ node, target: "document" });
    }
  };

  for (const member of members.get("modelContext") ?? []) {
    if (getParentNode(member)?.type !== "UnaryExpression" || !isWriteTarget(member))
      recordAccess(isWriteTarget(member) ? writes : reads, member, member.object);
  }
  for (const { node, owner } of findEntryPointLookups(project, script))
    recordAccess(isWriteTarget(node) ? writes : reads, node, owner);
  for (const text of strings.get("modelContext") ?? []) {
    const parent = getParentNode(getOutermostCast(text));
    if (!isCall(parent) || parsePropertyLookup(parent)) continue;
    // A call with a third argument (a descriptor or a value) is treated as a write, whatever the callee is named.
    const [owner, , assignedValue] = parent.arguments;
    const previousWriteCount = writes.length;
    recordAccess(assignedValue ? writes : reads, parent, owner);
    if (assignedValue && writes.length === previousWriteCount) unknownOwnerWrite = parent;
  }
  for (const key of keys.get("modelContext") ?? []) {
    const container = getParentNode(getParentNode(key) as t.Node);
    if (container?.type === "VariableDeclarator" && container.id === getParentNode(key))
      recordAccess(reads, key, container.init);
    if (isCall(container) && /^(assign|defineProperties)$/.test(getCalleeName(container) ?? ""))
      recordAccess(writes, container, container.arguments[0]);
  }

  if (unknownOwnerWrite && reads[0] && writes.length === 0)
    writes.push({ node: unknownOwnerWrite, target: reads[0].target });
  const [documentWrite] = writes.filter(({ target }) => target === "document");
  const documentReads = reads.filter(({ target }) => target === "document");
  const legacyAccess = writes.find(({ target }) => target !== "document");
  if (legacyAccess) {
    const isBridge =
      (documentWrite || documentReads.length > 0) && !isNonForwardingShim(project, legacyAccess.node, file);
    return { reads, shimKind: isBridge ? "bridge" : "legacy-shim", legacyWrite: legacyAccess.node };
  }
  if (!documentWrite) return { reads };
  // The native property is read-only: an assignment has no effect, but `Object.defineProperty` shadows it.
  const isDefinedWithoutTest =
    isCall(documentWrite.node) && documentReads.every(({ node }) => (node.start ?? 0) > (documentWrite.node.end ?? 0));
  return {
    reads,
    shimKind:
      isDefinedWithoutTest &&
      getReachability(new Evaluator(project, BROWSER_MODELS.current), documentWrite.node).isReachable
        ? "override"
        : "polyfill",
  };
}
