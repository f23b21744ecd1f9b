// Finds submit handlers of form tools that call `preventDefault()`, and call `respondWith()` too late or never.
import type * as t from "@babel/types";
import type { ApiUse, PageForm } from "../../page/description.ts";
import { getNodeLocation, type IndexedScript } from "../script/index-script.ts";
import { getBinding } from "../script/scopes.ts";
import {
  findAncestor,
  getCalleeName,
  getOutermostCast,
  getParentCall,
  getParentMember,
  getParentNode,
  getStaticString,
  isCall,
  isFunction,
} from "../script/syntax.ts";
import { getSourceLocation, getSourceText, type SourceFile } from "../source-text.ts";

/** If any file matches, code that the analyzer does not trace may respond to the agent. */
export const MAY_RESPOND_PATTERN = /respondWith|agentInvoked|\.submit\(|(?:from|src=)\s*["'][^"']*web-?mcp/i;
const PREVENT_MODIFIER_ATTRIBUTE = /^(?:@|v-on:|on:)submit.*[.|]prevent/;

const getStatements = (handler: t.Function | undefined) =>
  handler?.body.type === "BlockStatement" ? handler.body.body : [];

/** Returns the function that calls `member` before any other non-declaration, and never passes its event on. */
function findUnconditionalCaller(member: t.Node): t.Function | undefined {
  const call = getParentCall(member);
  const handler = call && findAncestor(call, isFunction);
  const [event] = handler?.params ?? [];
  if (event?.type === "Identifier" && !getBinding(event)?.reads.every(getParentMember)) return undefined;
  const firstStatement = getStatements(handler).find(({ type }) => type !== "VariableDeclaration");
  return firstStatement?.type === "ExpressionStatement" && firstStatement.expression === call ? handler : undefined;
}

/** Returns the reads of the variable that holds `handler`, or `handler` itself if there is no such variable. */
function findHandlerReferences(handler: t.Function): t.Node[] {
  const parent = getParentNode(getOutermostCast(handler));
  const container = isCall(parent) && getCalleeName(parent) === "useCallback" ? getParentNode(parent) : parent;
  const name =
    handler.type === "FunctionDeclaration" ? handler.id : container?.type === "VariableDeclarator" && container.id;
  return (name && name.type === "Identifier" && getBinding(name)?.reads) || [handler];
}

function handlesToolForm(reference: t.Node, file: SourceFile, forms: PageForm[]): boolean {
  const parent = getParentNode(getOutermostCast(reference));
  const attribute = parent?.type === "JSXExpressionContainer" && getParentNode(parent);
  if (attribute)
    return forms.some(({ attributeLocations }) => attributeLocations?.onsubmit?.offset === attribute.start);
  if (
    !isCall(parent) ||
    getCalleeName(parent) !== "addEventListener" ||
    getStaticString(parent.arguments[0]) !== "submit"
  ) {
    return false;
  }
  const isOnlyForm = file.text.match(/<form\b/gi)?.length === 1;
  const target = getSourceText(file, parent.callee).split(/[^\w-]+/);
  return isOnlyForm || forms.some(({ attributes: { id } }) => id && target.includes(id));
}

export function findMissingResponses(
  file: SourceFile,
  scripts: IndexedScript[],
  allForms: PageForm[],
  mayRespond: boolean,
): ApiUse[] {
  const forms = allForms.filter(({ attributes }) => attributes.toolname && "tooldescription" in attributes);
  if (forms.length === 0) return [];
  const getMembersByName = (name: string) => scripts.flatMap(({ members }) => members.get(name) ?? []);
  const lateResponses = getMembersByName("respondWith").filter((member) =>
    getStatements(findAncestor(member, isFunction)).some(
      (statement) =>
        (statement.end ?? 0) <= (member.start ?? 0) &&
        /^(?:(?:const|let|var) [^=]+= *)?await /.test(getSourceText(file, statement)),
    ),
  );
  if (mayRespond)
    return lateResponses.map((member) => ({
      kind: "missing-response",
      isLate: true,
      location: getSourceLocation(file, member.property),
    }));

  const preventingCalls = getMembersByName("preventDefault").filter((member) => {
    const handler = findUnconditionalCaller(member);
    return handler && findHandlerReferences(handler).some((reference) => handlesToolForm(reference, file, forms));
  });
  // A handler that is defined in another file may call `respondWith()`.
  const isDefinedInFile = (handler: string) =>
    /^\w*$/.test(handler) && (!handler || new RegExp(`(?:function|const) ${handler}\\b`).test(file.text));
  const preventingForms = forms.filter(({ attributes }) =>
    Object.entries(attributes).some(
      ([name, handler]) => PREVENT_MODIFIER_ATTRIBUTE.test(name) && isDefinedInFile(handler),
    ),
  );
  return [...preventingCalls.map(getNodeLocation), ...preventingForms.map(({ location }) => location)].map(
    (location) => ({
      kind: "missing-response",
      isLate: false,
      location,
    }),
  );
}
