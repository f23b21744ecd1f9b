// The edits that route one script's entry point reads through the adapter function, and append that function.
import type * as t from "@babel/types";
import { getBinding } from "../analysis/script/scopes.ts";
import {
  findAncestor,
  getParentCall,
  getParentMember,
  getParentNode,
  getStaticKey,
  isFunction,
  unwrapCasts,
} from "../analysis/script/syntax.ts";
import type { TextEdit } from "../text/edits.ts";
import { type AdapterOptions, createAdapterLines, REGISTRATION_METHOD_NAMES } from "./adapter-source.ts";
import type { ApiFlow } from "./api-flow.ts";
import { type EntryPointSite, getDestructuredTarget, getNodeText } from "./entry-point-accesses.ts";
import type { MigrationScript } from "./read-scripts.ts";

export const ADAPTER_FUNCTION_NAME = "getPortableModelContext";
const COMMENT = /\/\*[\s\S]*?\*\/|\/\/.*\r?\n/g;
const GLOBAL_OWNER = /^((window|globalThis|self)\??\.)?(document|navigator)$/;

const getRange = ({ start, end }: t.Node) => ({ offset: start ?? 0, length: (end ?? 0) - (start ?? 0) });

/** Classic scripts share one global scope, so the function of each gets a suffix that is derived from its text. */
function createFunctionName({ source: { file, start, end }, isClassic }: MigrationScript, usedNames: Set<string>) {
  let hash = 0;
  if (isClassic)
    for (const character of file.name.split("/").at(-1) + file.text.slice(start, end))
      hash = (hash * 31 + character.charCodeAt(0)) % 36 ** 5;
  const baseName = isClassic ? `${ADAPTER_FUNCTION_NAME}_${hash.toString(36)}` : ADAPTER_FUNCTION_NAME;
  let name = baseName;
  for (let index = 2; usedNames.has(name) || file.text.includes(name); index++) name = baseName + index;
  usedNames.add(name);
  return name;
}

/** The owner is passed on where it carries a type, may be a test's mock, or is a variable that would become unused. */
function getOwnerArgument({ owner }: EntryPointSite, isTypeScript: boolean): string {
  const text = getNodeText(owner);
  const bareOwner = unwrapCasts(owner);
  if (/\.prototype$/.test(getNodeText(bareOwner))) return "";
  const isGlobal =
    GLOBAL_OWNER.test(getNodeText(bareOwner)) && !(bareOwner.type === "Identifier" && getBinding(bareOwner));
  return isGlobal && (!isTypeScript || text === `${getNodeText(bareOwner)} as any`) ? "" : text;
}

/** Returns the `||` or `??` expression in which `site` is the last operand, directly after the read `previous`. */
function findFallbackExpression(site: EntryPointSite, previous: EntryPointSite | undefined) {
  const parent = getParentNode(site.node);
  if (parent?.type !== "LogicalExpression" || parent.operator === "&&" || parent.right !== site.node) return undefined;
  return parent.left === previous?.node && previous.kind === site.kind ? parent : undefined;
}

const mayBeConditional = (node: t.Node): node is t.Node =>
  isFunction(node) || /^(If|Logical|Conditional|Switch)/.test(node.type);

/** Makes an unguarded call optional, unless a `try` block already handles the absence of the API. */
function createOptionalChainEdits({ memberUses, isTested }: ApiFlow, text: string): TextEdit[] {
  return memberUses.flatMap(({ name, node }) => {
    if (node.type !== "MemberExpression" || node.computed || !getParentCall(node)) return [];
    if (!REGISTRATION_METHOD_NAMES.includes(name) || findAncestor(node, (parent) => parent.type === "TryStatement"))
      return [];
    if (isTested && findAncestor(node, mayBeConditional)) return [];
    return { offset: text.lastIndexOf(".", node.property.start ?? 0), length: 1, replacement: "?." };
  });
}

function createAppendEdit({ source: { file, start, end }, script }: MigrationScript, lines: string[]): TextEdit {
  const code = file.text.slice(start, end).trimEnd();
  const lineEnding = /\r?\n/.exec(file.text)?.[0] ?? "\n";
  const firstStatementOffset = script.program.body[0]?.start ?? start;
  const baseIndent = /\n([ \t]*)$/.exec(file.text.slice(start, firstStatementOffset))?.[1] ?? "";
  const indentUnit = new RegExp(`[{(\\[]\\r?\\n${baseIndent}(\\t| {2,4})\\S`).exec(code)?.[1] ?? "  ";
  const indentedLines = lines.map(
    (line) => baseIndent + line.replace(/^( {2})+/, (indent) => indentUnit.repeat(indent.length / 2)),
  );
  // Trailing spaces stay on their line.
  const trailingLength = /^[ \t]*/.exec(file.text.slice(start + code.length, end))?.[0].length ?? 0;
  return {
    offset: start + code.length + trailingLength,
    length: 0,
    replacement: ["", "", ...indentedLines].join(lineEnding),
  };
}

/** TypeScript narrows `document.modelContext` after a test, but not a call, so a non-null assertion replaces that. */
function mayBeNarrowed({ node, kind }: EntryPointSite, earlierSites: EntryPointSite[]): boolean {
  const parent = getParentNode(node);
  const isUsed =
    parent?.type === "OptionalMemberExpression"
      ? !parent.optional
      : !/^(If|Unary|Binary|Logical|TS)/.test(parent?.type ?? "");
  const enclosingFunction = findAncestor(node, isFunction);
  const isInSameFunction = (site: EntryPointSite) => findAncestor(site.node, isFunction) === enclosingFunction;
  return kind === "read" && isUsed && earlierSites.some(isInSameFunction);
}

/** The same for a method that is called directly on the entry point, after a test for that method. */
function createMethodAssertion({ node }: EntryPointSite, { memberUses }: ApiFlow): TextEdit[] {
  const member = getParentMember(node);
  if (!member || getParentCall(member)?.type !== "CallExpression") return [];
  const isTested = memberUses.some((use) => use.name === getStaticKey(member) && !getParentCall(use.node));
  return isTested ? [{ offset: member.end ?? 0, length: 0, replacement: "!" }] : [];
}

export function createScriptEdits(
  migrationScript: MigrationScript,
  sites: EntryPointSite[],
  flow: ApiFlow,
  options: Pick<AdapterOptions, "memberNames" | "untestedNames" | "replacesDuplicates" | "usesHandle">,
  usedNames: Set<string>,
): TextEdit[] {
  const { isTypeScript, source } = migrationScript;
  const { text } = source.file;
  const functionName = createFunctionName(migrationScript, usedNames);
  const edits: TextEdit[] = [];
  let hasOwner = false;
  for (const [index, site] of sites.entries()) {
    const { node, owner, kind } = site;
    let argument = getOwnerArgument(site, isTypeScript);
    const previousEdit = edits.at(-1);
    const fallback = findFallbackExpression(site, sites[index - 1]);
    const isRedundant = !argument || (GLOBAL_OWNER.test(argument) && !text.includes("@ts-expect-error"));
    if (fallback && previousEdit && isRedundant && getNodeText(fallback).search(COMMENT) < 0) {
      Object.assign(previousEdit, getRange(fallback));
      continue;
    }
    const previousLineStart = text.lastIndexOf("\n", text.lastIndexOf("\n", node.start ?? 0) - 1) + 1;
    const expectsTypeError = /@ts-expect-error.*\r?\n.*$/.test(text.slice(previousLineStart, node.start ?? 0));
    // The directive is itself an error unless its line still has one.
    const typeArgument =
      isTypeScript && expectsTypeError && /^[\w.]+$/.test(argument) ? `<typeof ${argument}.modelContext>` : "";
    if (typeArgument) argument = "";
    hasOwner ||= Boolean(argument || typeArgument);
    const removedText = `${text.slice(node.start ?? 0, owner.start ?? 0)} ${text.slice(owner.end ?? 0, node.end ?? 0)}`;
    const call = `${functionName}${typeArgument}(${removedText.match(COMMENT)?.join("") ?? ""}${argument})`;
    const replacement =
      kind === "test"
        ? `Boolean(${call})`
        : kind === "destructure"
          ? `${getNodeText(getDestructuredTarget(site))} = ${call}`
          : call;
    const isTyped = isTypeScript && argument !== "";
    if (isTyped) edits.push(...createMethodAssertion(site, flow));
    const assertion = isTyped && mayBeNarrowed(site, sites.slice(0, index)) ? "!" : "";
    edits.push({ ...getRange(node), replacement: replacement + assertion });
  }
  const lines = createAdapterLines({ ...options, functionName, isTypeScript, hasOwner });
  return [...edits, ...createOptionalChainEdits(flow, text), createAppendEdit(migrationScript, lines)];
}
