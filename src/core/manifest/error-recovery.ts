// Error recovery for unambiguous JSON syntax errors (comments, trailing commas), so that validation can continue.

import { findStringEnd } from "../json/tape.ts";
import type { TextEdit } from "../text/edits.ts";
import type { TextRange } from "../text/range.ts";
import { MAX_RECOVERED_ERROR_COUNT } from "./limits.ts";

/** A syntax error, with the edit that turns it into JSON. */
export interface RecoverableSyntaxError extends TextEdit {
  code:
    | "comment"
    | "trailingComma"
    | "missingComma"
    | "curlyQuotes"
    | "singleQuotes"
    | "unquotedKey"
    | "unquotedVersion"
    | "pythonLiteral"
    | "backslash"
    | "tab"
    | "invisibleCharacter"
    | "fence"
    | "leadingText"
    | "trailingText";
  /** True if the edit drops none of the author's text and involves no guess. */
  isSafe: boolean;
}

/** The token offset which recovery stops. */
export interface FatalSyntaxError extends TextRange {
  code:
    | "expectedStart"
    | "expectedEnd"
    | "expectedKey"
    | "expectedValue"
    | "expectedComma"
    | "expectedColon"
    | "unclosedArray"
    | "unclosedObject"
    | "invalidToken"
    | "tooManyErrors";
}

export interface SyntaxScan {
  recoveredErrors: RecoverableSyntaxError[];
  fatalError?: FatalSyntaxError;
}

type RecoveryCode = RecoverableSyntaxError["code"];

const UNSAFE_CODES = new Set<RecoveryCode>(["comment", "backslash", "leadingText", "trailingText"]);

const COMMENT = /(?:\/\/|#(?=\s)).*|\/\*[\s\S]*?\*\//y;
const INVISIBLE = /[\p{Z}\p{Cf}]/u;
/** Bounded, since the regular expression engine overflows its stack on a run of megabytes. */
const QUOTED = /'((?:[^'\\\r\n]|\\.){0,5000})'|[“„”]([^"“”\\\r\n]{0,5000})[“”]|‘([^"‘’\\\r\n]{0,5000})’/y;
const WORD = /[\w$.+-]+/y;
const LITERAL = /^(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null)$/;
/** The text to report when no valid token matches. */
const INVALID_TOKEN = /["'`“].*|[^\s,:\]}]+|[\s\S]/y;
const COLON = /\s*(?:\/\*[^*]*\*\/\s*)?:/y;
const PYTHON_LITERALS = new Map([
  ["True", "true"],
  ["False", "false"],
  ["None", "null"],
]);
const OPENING_FENCE = /^[ \t]*(?:```|~~~)\w*[ \t]*\r?\n(?=\s*[{[/])/m;
const CLOSING_FENCE = /^\s*(?:```|~~~)/;

function execSticky(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function createError(code: RecoveryCode, offset: number, length: number, replacement = ""): RecoverableSyntaxError {
  return { code, isSafe: !UNSAFE_CODES.has(code), offset, length, replacement };
}

/** Finds a Markdown fence or other text, such as a shell command, before the JSON. */
function findLeadingText(text: string): RecoverableSyntaxError | undefined {
  if (/^\s*(?:[{]|\[\s*[[{"\d\]]|\/[/*])/.test(text)) return undefined;
  const fence = OPENING_FENCE.exec(text);
  if (fence)
    return { ...createError("fence", 0, fence.index + fence[0].length), isSafe: !text.slice(0, fence.index).trim() };
  const start = text.search(/^\{\s*"/m);
  return start > 0 && !/["{]/.test(text.slice(0, start)) ? createError("leadingText", 0, start) : undefined;
}

/** Finds text after the root value. More JSON there is not recoverable: it means that a bracket closed too early. */
function findTrailingText(text: string, offset: number): RecoverableSyntaxError | undefined {
  const rest = text.slice(offset);
  const fence = CLOSING_FENCE.exec(rest)?.[0];
  if (fence)
    return rest.slice(fence.length).trim()
      ? { ...createError("fence", offset, rest.length), isSafe: false }
      : createError("fence", offset, fence.length);
  return /^\s*(?:$|[,"{}\]]|\[\s*[{"]|\/[/*])/.test(rest)
    ? undefined
    : createError("trailingText", offset + rest.search(/\S/), rest.trim().length);
}

/** Reads the key or scalar at `offset`. Returns undefined if the token is ambiguous. */
function readScalar(
  text: string,
  offset: number,
  isKey: boolean,
): { end: number; recoveredErrors: RecoverableSyntaxError[] } | undefined {
  if (text[offset] === '"') {
    const source = text.slice(offset, findStringEnd(text, offset));
    if (
      /(?![\t\x7F-\x9F])\p{Cc}/u.test(source) ||
      (source.length + offset === text.length && !/."$/.test(source.slice(-2)))
    )
      return undefined;
    const recoveredErrors = [];
    for (const { 0: match, index } of source.matchAll(/\\(?:["\\/bfnrt]|u[\da-fA-F]{4})|\\|\t/g)) {
      if (recoveredErrors.length > MAX_RECOVERED_ERROR_COUNT) break;
      if (match.length === 1)
        recoveredErrors.push(
          createError(match === "\t" ? "tab" : "backslash", offset + index, 1, JSON.stringify(match).slice(1, -1)),
        );
    }
    return { end: offset + source.length, recoveredErrors };
  }
  const [source, single, ...curly] = execSticky(QUOTED, text, offset) ?? execSticky(WORD, text, offset) ?? [];
  if (!source) return undefined;
  const end = offset + source.length;
  const recoverToken = (code: RecoveryCode, replacement: string) => ({
    end,
    recoveredErrors: [createError(code, offset, source.length, replacement)],
  });
  if (single !== undefined) {
    return recoverToken(
      "singleQuotes",
      `"${single.replace(/\\.|"/g, (match) => (match === '"' ? '\\"' : match === "\\'" ? "'" : match))}"`,
    );
  }
  if (curly.length > 0) return recoverToken("curlyQuotes", `"${curly[0] ?? curly[1]}"`);
  if (isKey) return recoverToken("unquotedKey", `"${source}"`);
  if (/^\d+\.\d+\.\d/.test(source)) return recoverToken("unquotedVersion", `"${source}"`);
  const word = PYTHON_LITERALS.get(source);
  return word ? recoverToken("pythonLiteral", word) : LITERAL.test(source) ? { end, recoveredErrors: [] } : undefined;
}

/** Scans a text that `JSON.parse` rejected. Returns its recoverable errors by offset, up to the first fatal error. */
export function scanJsonSyntax(text: string): SyntaxScan {
  const leadingText = findLeadingText(text);
  const recoveredErrors = leadingText ? [leadingText] : [];
  const closingBrackets: ("]" | "}")[] = [];
  /** A bracket, a comma or a colon, or else `key` or `value`. */
  let lastToken = "";
  let lastTokenEnd = 0;
  const stopScan = (code: FatalSyntaxError["code"], offset: number, length = 1): SyntaxScan => ({
    recoveredErrors: recoveredErrors.sort(compareRanges),
    fatalError: {
      code: closingBrackets.length > 0 ? code : lastToken ? "expectedEnd" : "expectedStart",
      offset,
      length,
    },
  });

  for (let offset = leadingText?.length ?? 0; offset < text.length; ) {
    if (recoveredErrors.length > MAX_RECOVERED_ERROR_COUNT) return stopScan("tooManyErrors", offset);
    const character = text.charAt(offset);
    const comment = (character === "/" || character === "#") && execSticky(COMMENT, text, offset)?.[0];
    if (comment) {
      recoveredErrors.push(createError("comment", offset, comment.length, " "));
      offset += comment.length;
      continue;
    }
    if (character <= " " || (character > "~" && INVISIBLE.test(character))) {
      if (character > " ") recoveredErrors.push(createError("invisibleCharacter", offset, 1, " "));
      offset++;
      continue;
    }

    const closingBracket = closingBrackets.at(-1);
    const isKey = closingBracket === "}" && lastToken !== ":";
    const expectedCode = lastToken === "value" ? "expectedComma" : isKey ? "expectedKey" : "expectedValue";
    if (character === "}" || character === "]") {
      if (lastToken === ":") return stopScan("expectedValue", offset);
      if (closingBracket !== character)
        return stopScan(closingBracket === "]" ? "unclosedArray" : "unclosedObject", offset);
      closingBrackets.pop();
      if (lastToken === ",") recoveredErrors.push(createError("trailingComma", lastTokenEnd - 1, 1));
      [lastToken, offset] = ["value", offset + 1];
      if (closingBrackets.length === 0) {
        const trailingText = findTrailingText(text, offset);
        // Both fence lines are removed, or neither.
        if (leadingText && trailingText)
          leadingText.isSafe = trailingText.isSafe = leadingText.isSafe && trailingText.isSafe;
        if (trailingText) return { recoveredErrors: [...recoveredErrors, trailingText].sort(compareRanges) };
      }
    } else if (character === "," || character === ":") {
      if (!closingBracket || lastToken !== (character === "," ? "value" : "key")) return stopScan(expectedCode, offset);
      [lastToken, offset] = [character, offset + 1];
    } else {
      const isOpeningBracket = character === "{" || character === "[";
      const token = isOpeningBracket ? { end: offset + 1, recoveredErrors: [] } : readScalar(text, offset, isKey);
      if (!token)
        return stopScan(
          lastToken === "value" && character !== '"' ? "expectedComma" : "invalidToken",
          offset,
          execSticky(INVALID_TOKEN, text, offset)?.[0].length,
        );
      const length = token.end - offset;
      if (!closingBracket && (lastToken || !isOpeningBracket)) return stopScan(expectedCode, offset, length);
      // A key where a value is expected, or the reverse, means that a bracket or a quote is missing.
      const precedesColon = !isOpeningBracket && execSticky(COLON, text, token.end) !== null;
      if (isKey && !precedesColon)
        return stopScan(isOpeningBracket || lastToken === "value" ? expectedCode : "expectedColon", offset, length);
      if (!isKey && precedesColon)
        return stopScan(
          closingBracket === "]" ? "unclosedArray" : character === '"' ? "expectedValue" : "invalidToken",
          offset,
          length,
        );
      if (lastToken === "value") {
        // On one line, two strings may be one string with an unescaped quote inside it.
        if (text[lastTokenEnd - 1] === '"' && !/[\r\n]/.test(text.slice(lastTokenEnd, offset)))
          return stopScan("expectedComma", offset, length);
        recoveredErrors.push(createError("missingComma", lastTokenEnd, 0, ","));
      }
      for (const error of token.recoveredErrors) recoveredErrors.push(error);
      if (isOpeningBracket) closingBrackets.push(character === "{" ? "}" : "]");
      [lastToken, offset] = [isOpeningBracket ? character : isKey ? "key" : "value", token.end];
    }
    lastTokenEnd = offset;
  }
  return closingBrackets.length > 0
    ? stopScan("expectedValue", text.length, 0)
    : { recoveredErrors: recoveredErrors.sort(compareRanges) };
}

const compareRanges = (a: RecoverableSyntaxError, b: RecoverableSyntaxError) =>
  a.offset - b.offset || a.length - b.length;
