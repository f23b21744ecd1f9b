import { type ParserOptions, parse } from "@babel/parser";
import type { Node } from "@babel/types";
import { AWAIT_WATCHER_GLOBAL, LOOP_GUARD_GLOBAL } from "../sandbox/protocol.ts";

export type ParseGoal = "script" | "module" | "handler";

export interface ImportReference {
  url: string;
  line: number;
  /** Whether this is a static import, which must load before the module runs. */
  isStatic: boolean;
}

const LOOP_TYPE_PATTERN = /^(For|ForIn|ForOf|While|DoWhile)Statement$/;
const WINDOW_REFERENCE_PATTERN = /^(window|self|globalThis|window\.self)$/;

const isNode = (value: unknown): value is Node => typeof (value as Node | null)?.type === "string";

const getNodeText = ({ start, end }: Node, code: string) => code.slice(start ?? 0, end ?? 0);

interface ParseError {
  offset: number;
  message: string;
}

function parseProgram(code: string, goal: ParseGoal, options: ParserOptions = {}): Node | ParseError {
  try {
    return parse(code, {
      sourceType: goal === "module" ? "module" : "script",
      allowReturnOutsideFunction: goal === "handler",
      attachComment: false,
      createImportExpressions: true,
      ...options,
    }).program;
  } catch (error) {
    const { pos = 0, message } = error as Error & { pos?: number };
    return { offset: pos, message: message.replace(/ \(\d+:\d+\)$/, "") };
  }
}

/**
 * Returns "script" if `code` parses as a classic script. If it parses as neither kind, returns the goal that fails at
 * the later offset, so that the browser reports the real syntax error.
 */
export function detectGoal(code: string): ParseGoal {
  const script = parseProgram(code, "script");
  // A classic script would parse `await (…)` as a function call.
  if (isNode(script)) return /^await\s*[([]/m.test(code) ? "module" : "script";
  const module = parseProgram(code, "module");
  return isNode(module) || module.offset > script.offset ? "module" : "script";
}

export const isTypeScriptOrJsx = (code: string): boolean =>
  !isNode(parseProgram(code, "module")) && isNode(parseProgram(code, "module", { plugins: ["typescript", "jsx"] }));

/** Returns the `top` identifier if `node` is `window.top` or a comparison such as `self !== top`. */
function findTopWindowReference(node: Node, code: string): Node | undefined {
  const isMember = node.type === "MemberExpression" && !node.computed;
  const operands = isMember
    ? [node.object, node.property]
    : node.type === "BinaryExpression"
      ? [node.left, node.right]
      : [];
  const top = operands
    .slice(isMember ? 1 : 0)
    .find((operand) => operand.type === "Identifier" && operand.name === "top");
  return top && operands.some((operand) => WINDOW_REFERENCE_PATTERN.test(getNodeText(operand, code))) ? top : undefined;
}

/**
 * Inserts calls to the functions of sandbox/loop-guard.ts, preserving line numbers. The guard is an optional call on
 * `globalThis`, so a function still works when its source is sent to a worker. Code with a syntax error is returned
 * unchanged, for the browser to report.
 */
export function instrumentCode(code: string, goal: ParseGoal, startLine: number) {
  const insertions: [offset: number, text: string][] = [];
  const imports: ImportReference[] = [];
  const getNodeLine = (node: Node) => node.loc?.start.line ?? startLine;

  /** Text to insert around a node. It is inserted when that node is visited, so that nested wrappers close in order. */
  const wrappers = new Map<Node, [before: string, after: string]>();

  const replaceNode = ({ start, end }: Node, text: string) =>
    insertions.push([start ?? 0, `${text}/*`], [end ?? 0, "*/"]);

  function insertGuard(body: Node, signedLine: number) {
    const guardCall = `globalThis.${LOOP_GUARD_GLOBAL}?.(${signedLine})`;
    if (body.type !== "BlockStatement")
      wrappers.set(body, signedLine > 0 ? [`{${guardCall};`, "}"] : [`(${guardCall},`, ")"]);
    else insertions.push([body.directives.at(-1)?.end ?? (body.start ?? 0) + 1, `;${guardCall};`]);
  }

  function visitNode(node: Node, isInFunction: boolean) {
    const [before, after] = wrappers.get(node) ?? [];
    if (before) insertions.push([node.start ?? 0, before]);

    const body = "body" in node && isNode(node.body) ? node.body : undefined;
    const isFunction = "params" in node;
    if (body && LOOP_TYPE_PATTERN.test(node.type)) insertGuard(body, getNodeLine(node));
    if (body && isFunction) insertGuard(body, -getNodeLine(node));
    if (node.type === "AwaitExpression" && !isInFunction) {
      wrappers.set(node.argument, [` ${AWAIT_WATCHER_GLOBAL}(${getNodeLine(node)},(`, "))"]);
    }
    if ("source" in node && node.source?.type === "StringLiteral") {
      imports.push({ url: node.source.value, line: getNodeLine(node), isStatic: node.type !== "ImportExpression" });
    }
    // The frame simulates a top-level page, so `top` is rewritten to `self`.
    const top = findTopWindowReference(node, code);
    if (top) replaceNode(top, "self");
    // In an inline module `import.meta.url` is the page's URL, but this module is loaded from a data URL.
    const isMeta = node.type === "MemberExpression" && node.object.type === "MetaProperty";
    if (isMeta && getNodeText(node, code) === "import.meta.url") replaceNode(node, "globalThis.document.baseURI");

    for (const key in node) {
      const value: unknown = node[key as keyof Node];
      if (isNode(value)) visitNode(value, isInFunction || isFunction);
      else if (Array.isArray(value))
        for (const item of value) if (isNode(item)) visitNode(item, isInFunction || isFunction);
    }
    if (after) insertions.push([node.end ?? 0, after]);
  }

  const tree = parseProgram(code, goal, { startLine, startIndex: 0, startColumn: 0 });
  if (!isNode(tree)) return { code, imports, syntaxError: tree.message };
  visitNode(tree, false);

  let copiedOffset = 0;
  const chunks = insertions
    .sort(([a], [b]) => a - b)
    .map(([offset, text]) => {
      const chunk = code.slice(copiedOffset, offset) + text;
      copiedOffset = offset;
      return chunk;
    });
  return { code: chunks.join("") + code.slice(copiedOffset), imports };
}
