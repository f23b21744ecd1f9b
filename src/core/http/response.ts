// Converts an HTTP response to a tool result. The bridge imports this file, and generated page code contains a copy,
// so it imports nothing.

export const MAX_RESPONSE_BYTES = 1_000_000;
export const UNKNOWN_OUTCOME = "The server may have processed the request: check before you retry it.";
export const JSON_STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

export interface HeaderReader {
  get(name: string): string | null | undefined;
}

/** Errors are returned, since a thrown message does not reach every agent. */
export const createErrorResult = (error: string) => ({ isError: true, error });

export const isWriteMethod = (method: string) => method !== "GET" && method !== "HEAD";

/** Returns an object or an array, with any response metadata in `_http`. */
export function parseResponse(status: number, text: string, headers: HeaderReader = new Map()): object {
  if (status < 200 || status > 299) return createErrorResult(formatHttpError(status, text, headers));
  if (isWebPage(text, headers)) return createErrorResult(formatWebPageError(status));
  const value = text.trim() ? parseBody(text, headers) : createEmptyResult(status);
  const result = typeof value === "object" && value ? value : { result: value };
  const _http = getResponseMetadata(status, headers);
  if (!_http) return result;
  return Array.isArray(result) ? { result, _http } : { ...result, _http };
}

/** HTTP 202 means that processing has not finished. */
export function createEmptyResult(status: number) {
  return status === 202 ? { accepted: true } : { done: true };
}

/** Returns the status and headers of a 2xx response, if the body is incomplete without them. */
export function getResponseMetadata(status: number, headers: HeaderReader) {
  const links = headers.get("link")?.match(/<[^<>]*>(?:"[^"]*"|[^,"])*/g) ?? [];
  const isPageLink = (link: string) => />.*;\s*rel\s*=\s*("[^"]*\b)?(next|prev|previous|first|last)\b/i.test(link);
  const entries = [
    ["location", headers.get("location")],
    ["link", links.filter(isPageLink).join(", ")],
    ["content-range", headers.get("content-range")],
    ["retry-after", headers.get("retry-after")],
  ].filter(([, value]) => value);
  if (entries.length === 0 && status !== 202) return undefined;
  return { status, ...Object.fromEntries(entries) } as object;
}

/** Returns undefined unless `bytes` is text in the declared charset, or UTF-8. */
export function decodeBody(bytes: Uint8Array, status: number, headers: HeaderReader) {
  const charset = /;\s*charset="?([^\s";]+)/i.exec(headers.get("content-type") ?? "")?.[1];
  try {
    // Invalid bytes are tolerated only in an error response.
    const decoder = new TextDecoder(charset, { fatal: status < 300 });
    // Without `stream`, Node 20 decodes windows-1252 as Latin-1, and loses "€".
    const text = decoder.decode(bytes, { stream: decoder.encoding === "windows-1252" });
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** The status, the server's message, and the headers that explain the error. */
export function formatHttpError(status: number, text: string, headers: HeaderReader) {
  let body = isWebPage(text, headers) ? stripMarkup(text) : parseBody(text, headers);
  while (typeof body === "object" && body && Object.keys(body).length === 1) {
    const [[key = "", value] = []] = Object.entries(body);
    // Any other key may be part of the message: { "date": "is taken" }.
    if (!/^(0|errors?|message|detail)$/i.test(key)) break;
    body = value;
  }
  const message = typeof body === "string" ? body.trim() : JSON.stringify(body);
  const headerLines = ["Location", "WWW-Authenticate", "Retry-After"].flatMap((name) => {
    const value = headers.get(name.toLowerCase());
    return value ? `${name}: ${value}` : [];
  });
  return [`HTTP ${status}${message && `: ${message.slice(0, 1000)}`}`, ...headerLines].join("\n");
}

export function formatWebPageError(status: number) {
  return `HTTP ${status} returned a web page, not data. The call may have succeeded, or sign-in may be required.`;
}

export function formatSizeError(status: number) {
  return `HTTP ${status}: the request succeeded, but its response is over ${MAX_RESPONSE_BYTES / 1e6} MB and was discarded.`;
}

/** Express and PHP label any string text/html, so the body must hold a tag too. */
export function isWebPage(text: string, headers: HeaderReader) {
  const isHtmlType = /^(text\/html|application\/xhtml)/i.test(headers.get("content-type") || "text/html");
  return isHtmlType && /<[a-z!]/i.test(text) && typeof parseBody(text, headers) === "string";
}

function stripMarkup(html: string) {
  const markup = /<(script|style)[\s\S]*?(<\/\1>|$)|<[^>]*>?|&nbsp;/gi;
  return html.replace(markup, " ").replace(/\s+/g, " ");
}

/** Parses JSON, or returns `text`. A number that would be rounded becomes a string. */
export function parseBody(text: string, headers: HeaderReader): unknown {
  if (!/json/i.test(headers.get("content-type") ?? "") && !/^\s*[[{]/.test(text)) return text;
  try {
    const value = JSON.parse(text);
    if (!/[\d.]{16}|\de\+?\d{3}/i.test(text)) return value;
    return JSON.parse(text.replace(JSON_STRING_OR_NUMBER, quoteInexactNumber));
  } catch {
    return text;
  }
}

function quoteInexactNumber(token: string) {
  if (token.startsWith('"')) return token;
  const digitCount = token.replace(/^[-0.]+|\.|e.*/gi, "").length;
  const isExact = /e/i.test(token)
    ? Number.isFinite(Number(token))
    : Math.abs(Number(token)) <= Number.MAX_SAFE_INTEGER;
  return isExact && digitCount <= 17 ? token : `"${token}"`;
}
