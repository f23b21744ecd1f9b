// Creates the text edits that migrate legacy API uses, where an edit is known to be safe.
import type * as t from "@babel/types";
import type { TextEdit } from "../../text/edits.ts";
import { getScript } from "../script/index-script.ts";
import { parsePropertyLookup } from "../script/property-lookups.ts";
import {
  type CallNode,
  findAncestor,
  getCalleeName,
  getOutermostCast,
  getParentCall,
  getParentNode,
  getStaticKey,
  isCall,
  isMember,
  isWriteTarget,
  type MemberNode,
  unwrapCasts,
} from "../script/syntax.ts";
import { getSourceText } from "../source-text.ts";

const getNodeText = (node: t.Node) => getSourceText(getScript(node).file, node);
const createReplacement = ({ start, end }: Pick<t.Node, "start" | "end">, replacement: string): TextEdit => ({
  offset: start ?? 0,
  length: (end ?? 0) - (start ?? 0),
  replacement,
});
const PARENT_WITHOUT_PRECEDENCE =
  /^(VariableDeclarator|IfStatement|ReturnStatement|ArrowFunctionExpression|ObjectProperty|AssignmentExpression)$/;

/** Node has `navigator` but no `document`, so this test does not protect a read of `document`. */
const NAVIGATOR_TEST = /typeof navigator\b|globalThis\.navigator\b/;
const serverModuleCache = new WeakMap<t.Program, boolean>();

/** Whether the identifier `document` may be undeclared (server-side rendering) or shadowed. */
function needsGlobalThis(node: t.Node): boolean {
  const { program, file, declaresDocument } = getScript(node);
  const mayRunOnServer =
    serverModuleCache.get(program) ??
    (program.body.some(({ type }) => /^(Import|Export)/.test(type)) && NAVIGATOR_TEST.test(file.text));
  serverModuleCache.set(program, mayRunOnServer);
  return mayRunOnServer || declaresDocument;
}

/** Returns the expression for `document`, preserving the cast of `owner` so that TypeScript still accepts it. */
function formatDocument(owner: t.Node): string {
  const name = needsGlobalThis(owner) ? "globalThis.document" : "document";
  if (owner.type !== "TSAsExpression") return name;
  const type = getSourceText(getScript(owner).file, owner.typeAnnotation);
  return `(${name} as ${type === "any" ? type : `unknown as ${type}`})`;
}

function formatDocumentTest(key: string, owner: t.Node): string {
  return `${key} in ${needsGlobalThis(owner) ? "(globalThis.document ?? {})" : "document"}`;
}

function replaceExpression(node: t.Node, expression: string): TextEdit[] {
  if (node.extra?.parenthesized || PARENT_WITHOUT_PRECEDENCE.test(getParentNode(node)?.type ?? ""))
    return [createReplacement(node, expression)];
  // Without a semicolon, a statement that starts with `(` would be parsed as a call of the previous one.
  const statement = findAncestor(node, (ancestor) => ancestor.type === "ExpressionStatement");
  const block = statement && statement.start === node.start ? getParentNode(statement) : undefined;
  const siblings: t.Node[] =
    block?.type === "BlockStatement" || block?.type === "Program"
      ? block.body
      : block?.type === "SwitchCase"
        ? block.consequent
        : [];
  const previousStatement = siblings[siblings.indexOf(statement as t.Node) - 1];
  const needsSemicolon =
    previousStatement &&
    !/;$/.test(getNodeText(previousStatement)) &&
    !/^(If|For|Try|Function)/.test(previousStatement.type);
  return [createReplacement(node, `${needsSemicolon ? ";" : ""}(${expression})`)];
}

/** Rewrites a read of a legacy entry point to try `document.modelContext` first. */
export function migrateEntryPoint(read: t.Node): TextEdit[] | undefined {
  const lookup = parsePropertyLookup(read);
  if (lookup && lookup.kind !== "get") {
    // A descriptor is not interchangeable with a boolean.
    if (isCall(read) && getCalleeName(read) === "getOwnPropertyDescriptor") return undefined;
    const key = /Literal$|^Identifier$/.test(lookup.key.type)
      ? getNodeText(lookup.key)
      : `(${getNodeText(lookup.key)})`;
    return replaceExpression(read, `${formatDocumentTest(key, lookup.owner)} || ${getNodeText(read)}`);
  }
  const owner = isMember(read) ? read.object : lookup?.owner;
  if (owner) {
    if (isWriteTarget(read)) return undefined;
    const access = needsGlobalThis(owner) ? "?." : ".";
    return replaceExpression(read, `${formatDocument(owner)}${access}modelContext ?? ${getNodeText(read)}`);
  }
  const pattern = getParentNode(read);
  const declarator = pattern && getParentNode(pattern);
  if (
    pattern?.type !== "ObjectPattern" ||
    pattern.properties.length > 1 ||
    declarator?.type !== "VariableDeclarator" ||
    !declarator.init
  )
    return undefined;
  return [
    createReplacement(
      declarator.init,
      `${formatDocumentTest('"modelContext"', declarator.init)} ? ${formatDocument(declarator.init)} : ${getNodeText(declarator.init)}`,
    ),
  ];
}

function getToolsExpression(context: t.Node): t.Node | undefined {
  if (context.type === "ArrayExpression") return context;
  const [tools, ...others] = context.type === "ObjectExpression" ? context.properties : [];
  return tools?.type === "ObjectProperty" && getStaticKey(tools) === "tools" && others.length === 0
    ? tools.value
    : undefined;
}

/** Rewrites the statement `provideContext({ tools })` to call `registerTool` for each tool. */
export function migrateProvideContext(member: MemberNode, call: CallNode): TextEdit[] | undefined {
  const isAwaited = getParentNode(call)?.type === "AwaitExpression";
  const statement = getParentNode(isAwaited ? (getParentNode(call) as t.Node) : call);
  const [argument] = call.arguments;
  const context = argument && unwrapCasts(argument);
  const tools = context && call.arguments.length === 1 ? getToolsExpression(context) : undefined;
  if (statement?.type !== "ExpressionStatement" || member.computed || !tools) return undefined;

  const { file, members, strings } = getScript(call);
  const receiverText = getSourceText(file, { start: statement.start, end: member.property.start });
  const onlyTool = tools.type === "ArrayExpression" && tools.elements.length === 1 ? tools.elements[0] : undefined;
  const preservedNode = onlyTool && onlyTool.type !== "SpreadElement" ? onlyTool : tools;
  let name = "tool";
  for (const usedNames = new Set(getNodeText(statement).match(/\btool_*\b/g)); usedNames.has(name); ) name += "_";
  // An optional chain skips its arguments where the API is absent, and the loop must not evaluate them there either.
  const isSkippable = call.type === "OptionalCallExpression" && !/^(Identifier|ArrayExpression)$/.test(tools.type);
  const [condition, alternative] = isSkippable ? [`(${getNodeText(member.object)}) ? `, " : []"] : ["", ""];
  const [prefix, suffix] =
    preservedNode === onlyTool
      ? [`${receiverText}registerTool(`, ");"]
      : [`for (const ${name} of ${condition}`, `${alternative}) ${receiverText}registerTool(${name});`];
  const head = { start: statement.start, end: preservedNode.start };
  const tail = { start: preservedNode.end, end: statement.end };
  // The edits would delete a comment in these ranges.
  if (/\/[/*]/.test(getSourceText(file, head) + getSourceText(file, tail))) return undefined;

  const memberTests = (members.get("provideContext") ?? []).filter((other) => !getParentCall(other) && !other.computed);
  const stringTests = (strings.get("provideContext") ?? []).filter(
    (text) => getParentNode(getOutermostCast(text))?.type === "BinaryExpression",
  );
  return [
    createReplacement(head, prefix),
    createReplacement(tail, suffix),
    ...memberTests.map(({ property }) => createReplacement(property, "registerTool")),
    ...stringTests.map((text) => createReplacement(text, getNodeText(text).replace("provideContext", "registerTool"))),
  ];
}
