import { quoteJsString, toJsKey } from "../text/quote-code.ts";
import { isTreeNumber, isTreeObject, type JsonTree } from "./tree.ts";

interface Syntax {
  formatKey(name: string): string;
  formatString(text: string): string;
  /** What follows the last item of a multiline array or object. */
  trailingComma: string;
}

const JSON_SYNTAX: Syntax = { formatKey: JSON.stringify, formatString: JSON.stringify, trailingComma: "" };
const JS_SYNTAX: Syntax = { formatKey: toJsKey, formatString: quoteJsString, trailingComma: "," };
const MAX_INLINE_LENGTH = 72;

const isContainer = (value: JsonTree) => Array.isArray(value) || isTreeObject(value);

/** Without an indent, everything goes on one line. With one, only short containers of primitives do. */
function printValue(value: JsonTree, syntax: Syntax, indent?: string): string {
  if (typeof value === "string") return syntax.formatString(value);
  if (isTreeNumber(value)) return value.digits;
  if (!isContainer(value)) return String(value);

  const innerIndent = indent === undefined ? undefined : `${indent}  `;
  const isArray = Array.isArray(value);
  const parts = isArray
    ? value.map((item) => printValue(item, syntax, innerIndent))
    : value.entries.map(([key, item]) => `${syntax.formatKey(key)}: ${printValue(item, syntax, innerIndent)}`);
  const [open, close] = isArray ? "[]" : "{}";
  const isNested = isArray ? value.some(isContainer) : value.entries.some(([, item]) => isContainer(item));
  if (innerIndent === undefined || !isNested) {
    const line = parts.join(", ");
    const padding = isArray || !line ? "" : " ";
    if (innerIndent === undefined || line.length <= MAX_INLINE_LENGTH) return open + padding + line + padding + close;
  }
  return `${open}\n${innerIndent}${parts.join(`,\n${innerIndent}`)}${syntax.trailingComma}\n${indent}${close}`;
}

export const printJsonFile = (value: JsonTree): string => `${printValue(value, JSON_SYNTAX, "")}\n`;
export const printJsonLine = (value: JsonTree): string => printValue(value, JSON_SYNTAX);
export const printJsLiteral = (value: JsonTree): string => printValue(value, JS_SYNTAX, "");
