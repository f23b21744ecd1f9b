// Parses the output of `curl -i` or `curl -v`, copied from a terminal or saved to a file.

import { resolveUrl } from "../http/url.ts";
import { applyEdits } from "../text/edits.ts";
import type { TextRange } from "../text/range.ts";
import { type DiscoveryResponse, isRedirect } from "./response.ts";

const STATUS_LINE = /^[ \t\uFEFF]*HTTP\/\d(?:\.\d)? +(\d{3})\b/;
/** `curl -v` prefixes response lines with `<`. The progress meter can precede it on the same line. */
const VERBOSE_STATUS_LINE = /(?<=(?:^[ \t]*|[\d-])< )HTTP\/\d(?:\.\d)? +\d{3}\b/gm;
const VERBOSE_LINE = /^[ \t]*<(?: |$)/;
/** A blank line, a log line of `curl -v`, or a line of the progress meter. */
const LOG_LINE = /^\s*(?:$|\* |[{}] \[\d+ bytes data\]|\d+ .*(?:\d|-):[\d-]{2}:[\d-]{2})/;
/** Standard output is buffered, so log lines can appear anywhere in the body. */
const LOG_LINE_IN_BODY =
  /(?:^\* |\* (?=Connection #\d|Closing connection|TLSv\d)|[{}] \[\d+ bytes data\]).*(?:\r?\n|$)/gm;
const HEADER_LINE = /^[ \t]*([\w!#$%&'*+.^`|~-]+):(.*)/;
/** The ANSI escapes around header names in a recorded terminal session. */
const ANSI_STYLE = /\p{Cc}\[\d+m/gu;
const BODY_START = /^\s*[{[<]/;
/** Text after the last `}` that belongs to the body: more JSON, or markup that a server added. */
const BODY_CONTINUATION = /^\s*(?:[,\]"{<]|\[(?![^\n]*\][^\n]*[$%#>❯]))/;
const PROMPT_ONLY = /^[^{"]*(?:[$%#>❯]\s*$|➜)/;
const YAML_START = /^\s*(?:#.*[\r\n]\s*)*(?:---|%YAML|["']?[\w.-]+["']?:\s)/;
/** A line that is indented, or is a comment, a sequence item, a closing bracket, a document marker or a key. */
const YAML_LINE = /^(?:[ \t#\]}.-]|.*:(?: |$)).*\r?\n?/gm;
const MAX_PROMPT_LENGTH = 2000;
const MAX_PREAMBLE_LENGTH = 32 * 1024;
export const MAX_HEADER_LENGTH = 64 * 1024;

interface ResponseHead {
  status: number;
  statusLine: TextRange;
  /** By lowercase name, with repeated fields joined by commas. */
  headers: Map<string, string>;
  headerLines: Map<string, TextRange>;
}

/** The last response in the output. Earlier ones are redirects, `100 Continue`, or a proxy's response to CONNECT. */
export interface CurlOutput extends DiscoveryResponse, ResponseHead {
  /** Maps a range in `body` to its range in the pasted text. */
  toOriginal(range: TextRange): TextRange;
}

function readLine(text: string, offset: number): { line: string; nextOffset: number } {
  // A recorded terminal doubles the CR that ends a header.
  const lineBreak = /\r{0,2}\n|\r/g;
  lineBreak.lastIndex = offset;
  const nextOffset = lineBreak.test(text) ? lineBreak.lastIndex : text.length;
  return { line: text.slice(offset, nextOffset).trimEnd(), nextOffset };
}

/** A prompt or curl's log may precede the status line. Returns undefined for JSON or HTML that only quotes one. */
export function findStatusLine(text: string): { offset: number; isVerbose: boolean } | undefined {
  const preamble = text.slice(0, MAX_PREAMBLE_LENGTH);
  if (/^\s*(?:\{|<(?! HTTP\/))/.test(preamble)) return undefined;
  const verboseOffset = preamble.search(VERBOSE_STATUS_LINE);
  const offset = verboseOffset < 0 ? preamble.search(new RegExp(STATUS_LINE, "m")) : verboseOffset;
  return offset < 0 ? undefined : { offset, isVerbose: verboseOffset >= 0 };
}

const getIndent = (line: string) => line.search(/\S/);

function readHead(text: string, start: number, isVerbose: boolean): { head: ResponseHead; end: number } | undefined {
  const firstLine = readLine(text, start);
  const status = STATUS_LINE.exec(firstLine.line)?.[1];
  if (!status) return undefined;
  const statusLine = { offset: start, length: firstLine.line.length };
  const head: ResponseHead = { status: Number(status), statusLine, headers: new Map(), headerLines: new Map() };
  const appendValue = (name: string, separator: string, value: string) => {
    const previous = head.headers.get(name);
    const joined = previous ? previous + separator + value.trim() : value.trim();
    if (joined.length <= MAX_HEADER_LENGTH) head.headers.set(name, joined);
  };

  let lastField: { name: string; indent: number } | undefined;
  for (let offset = firstLine.nextOffset, nextOffset = offset; offset < text.length; offset = nextOffset) {
    const current = readLine(text, offset);
    nextOffset = current.nextOffset;
    if (
      isVerbose &&
      !VERBOSE_LINE.test(current.line) &&
      (LOG_LINE.test(current.line) || !BODY_START.test(current.line))
    )
      continue;
    const line = isVerbose ? current.line.replace(VERBOSE_LINE, "") : current.line;
    if (!line) return { head, end: nextOffset };
    const [, field, value = ""] = HEADER_LINE.exec(line.replace(ANSI_STYLE, "")) ?? [];
    if (lastField && getIndent(line) > lastField.indent) {
      // A folded header continues on lines with more indentation.
      appendValue(lastField.name, " ", line);
    } else if (BODY_START.test(line)) {
      return { head, end: offset };
    } else if (field) {
      // Any other line is the tail of a long header that the terminal wrapped.
      lastField = { name: field.toLowerCase(), indent: getIndent(line) };
      appendValue(lastField.name, ", ", value);
      head.headerLines.set(lastField.name, { offset, length: current.line.length });
    }
  }
  return { head, end: text.length };
}

/** Returns the offset of the next status line in `curl -v` output, or the length of `text`. */
function findNextVerboseHead(text: string, startOffset: number): number {
  const index = text.slice(startOffset, startOffset + MAX_PREAMBLE_LENGTH).search(VERBOSE_STATUS_LINE);
  return index < 0 ? text.length : startOffset + index;
}

function skipLogLines(text: string, startOffset: number): number {
  let offset = startOffset;
  while (offset < text.length) {
    const { line, nextOffset } = readLine(text, offset);
    if (!LOG_LINE.test(line)) break;
    offset = nextOffset;
  }
  return offset;
}

/** Returns the offset of the shell prompt that follows the body, or the length of `body`. */
function findPromptOffset(body: string): number {
  if (YAML_START.test(body.slice(0, MAX_PREAMBLE_LENGTH))) {
    const tailOffset = Math.max(0, body.length - MAX_PROMPT_LENGTH);
    const lastLine = [...body.slice(tailOffset).matchAll(YAML_LINE)].at(-1);
    return lastLine ? tailOffset + lastLine.index + lastLine[0].length : body.length;
  }
  const jsonEnd = body.lastIndexOf("}") + 1;
  const tail = body.slice(jsonEnd);
  const isPrompt =
    tail.length < MAX_PROMPT_LENGTH && (jsonEnd > 0 ? !BODY_CONTINUATION.test(tail) : PROMPT_ONLY.test(tail));
  return isPrompt ? jsonEnd : body.length;
}

function stripPrompt(body: string, { headers }: ResponseHead): string {
  const promptOffset = findPromptOffset(body);
  if (!body.slice(promptOffset).trim() || /^\s*</.test(body)) return body;
  const matchesContentLength = Number(headers.get("content-length")) === new TextEncoder().encode(body).length;
  return matchesContentLength ? body : body.slice(0, promptOffset);
}

export function splitCurlOutput(text: string): CurlOutput | undefined {
  const firstStatusLine = findStatusLine(text);
  if (!firstStatusLine) return undefined;
  const { offset: start, isVerbose } = firstStatusLine;
  const heads: ResponseHead[] = [];
  let bodyOffset = start;
  let parsed = readHead(text, start, isVerbose);
  while (parsed) {
    heads.push(parsed.head);
    bodyOffset = isVerbose ? skipLogLines(text, parsed.end) : parsed.end;
    parsed = readHead(text, isVerbose ? findNextVerboseHead(text, bodyOffset) : bodyOffset, isVerbose);
  }
  // With both `-v` and `-i`, curl may print the head twice.
  bodyOffset = readHead(text, bodyOffset, false)?.end ?? bodyOffset;
  const lastHead = heads.pop();
  if (!lastHead) return undefined;
  const logMatches = isVerbose ? [...text.slice(bodyOffset).matchAll(LOG_LINE_IN_BODY)] : [];
  const { text: body, toOriginal } = applyEdits(text, [
    { offset: 0, length: bodyOffset, replacement: "" },
    ...logMatches.map(({ 0: line, index }) => ({ offset: bodyOffset + index, length: line.length, replacement: "" })),
  ]);
  // The command can contain other URLs, as in an Origin header. The request URL is the one that ends in `.json`.
  const requestedUrl = resolveUrl(/\bcurl\b.*?(https?:\/\/[^\s'"]+\.json)/s.exec(text.slice(0, start))?.[1] ?? "");
  const redirects = heads.filter(isRedirect).map(({ headers }) => headers.get("location") ?? "");
  return { ...lastHead, requestedUrl, redirects, body: stripPrompt(body, lastHead), toOriginal };
}

/** Returns the body of pasted curl output, or any other `text` unchanged. */
export const getResponseBody = (text: string): string => splitCurlOutput(text)?.body ?? text;

/** Whether the output has only headers, as from `curl -I`, although the server has a body to send. */
export const isBodyMissing = ({ status, headers, body }: CurlOutput): boolean =>
  status === 200 && !body.trim() && headers.get("content-length") !== "0";
