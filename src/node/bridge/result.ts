// Converts an HTTP response to an MCP tool result, with secrets redacted.
import type { CallToolResult } from "@modelcontextprotocol/server";
import {
  createEmptyResult,
  decodeBody,
  formatHttpError,
  formatSizeError,
  formatWebPageError,
  getResponseMetadata,
  isWebPage,
  isWriteMethod,
  MAX_RESPONSE_BYTES,
  parseBody,
  UNKNOWN_OUTCOME,
} from "../../core/http/response.ts";
import type { BridgeResponse } from "./requests.ts";
import type { SecretRedactor } from "./secrets.ts";
import type { BridgeTool } from "./tools.ts";

export const toTextContent = (text: string) => ({ type: "text" as const, text });

const createTextError = (text: string): CallToolResult => ({ content: [toTextContent(text)], isError: true });

/** Describes the outcome of a write that was redirected. Returns undefined for any other response. */
function describeRedirectedWrite(requestMethod: string, { method, status, url }: BridgeResponse): string | undefined {
  if (method !== requestMethod) {
    const source = `The server received the ${requestMethod} and returned HTTP 303. This is the response to GET ${url}.`;
    return `${source} Do not repeat the ${requestMethod} without checking its effect.`;
  }
  if (!isWriteMethod(method) || (status !== 301 && status !== 302)) return undefined;
  const outcome =
    status === 301
      ? "The endpoint has moved, so the request was probably not processed. The manifest needs the new URL."
      : UNKNOWN_OUTCOME;
  return `The ${method} was not repeated at the new URL. ${outcome}`;
}

function toBinaryResult({ status, headers, bytes, url }: BridgeResponse, redactor: SecretRedactor): CallToolResult {
  const rawText = bytes.toString("latin1");
  if (redactor.redact(rawText) !== rawText) {
    return createTextError(`HTTP ${status}: the binary response contains a credential and was discarded.`);
  }
  const data = bytes.toString("base64");
  const mimeType = getMediaType(headers);
  if (isImage(headers)) return { content: [{ type: "image", mimeType, data }] };
  return { content: [{ type: "resource", resource: { uri: redactor.redact(url.href), mimeType, blob: data } }] };
}

const getMediaType = (headers: Map<string, string>) =>
  (headers.get("content-type") ?? "").toLowerCase().split(/[;\s]/)[0] ?? "";

const isImage = (headers: Map<string, string>) => /^image\/(png|jpeg|gif|webp)$/.test(getMediaType(headers));

function toSuccessResult(response: BridgeResponse, redactor: SecretRedactor): CallToolResult {
  const { status, headers, bytes } = response;
  if (bytes.length > MAX_RESPONSE_BYTES) return createTextError(formatSizeError(status));
  const text = bytes.length === 0 ? "" : isImage(headers) ? undefined : decodeBody(bytes, status, headers);
  if (text === undefined) return toBinaryResult(response, redactor);
  if (isWebPage(text, headers)) return createTextError(formatWebPageError(status));
  if (!text.trim()) return { content: [toTextContent(JSON.stringify(createEmptyResult(status)))] };
  // Parsing a large body is slow, so it is parsed only if it contains "isError".
  const isError = text.includes('"isError"') && Object(parseBody(text, headers)).isError === true;
  return isError
    ? createTextError(redactor.redactErrorBody(text))
    : { content: [toTextContent(redactor.redact(text))] };
}

/** MCP requires that a tool with an outputSchema return structured content that conforms to it, or an error. */
function addStructuredContent(result: CallToolResult, tool: BridgeTool, response: BridgeResponse): CallToolResult {
  if (!tool.validateOutput || result.isError) return result;
  const [body] = result.content;
  const value = body?.type === "text" ? parseBody(body.text, response.headers) : undefined;
  const mismatch = value === undefined ? "it is binary" : tool.validateOutput(value);
  if (!mismatch) return { ...result, structuredContent: value };
  const notice = `HTTP ${response.status}: the request succeeded, but its response does not match outputSchema: ${mismatch}`;
  return { content: [...result.content, toTextContent(notice)], isError: true };
}

export function toToolResult(
  tool: BridgeTool,
  response: BridgeResponse,
  redactor: SecretRedactor,
  authHint: string | undefined,
): CallToolResult {
  const { status, bytes } = response;
  const redirectNotice = describeRedirectedWrite(tool.method, response);
  if (status >= 300) {
    // The body is redacted before it is truncated, which could split a secret.
    const text = redactor.redactErrorBody(decodeBody(bytes, status, response.headers) ?? "");
    const headers = { get: (name: string) => redactor.redactErrorBody(response.headers.get(name) ?? "") };
    const lines = [formatHttpError(status, text, headers), authHint, redirectNotice];
    return createTextError(redactor.redact(lines.filter(Boolean).join("\n")));
  }
  const result = addStructuredContent(toSuccessResult(response, redactor), tool, response);
  const metadata = getResponseMetadata(status, response.headers);
  const notices = [metadata && JSON.stringify({ _http: metadata }), redirectNotice].flatMap((notice) => notice ?? []);
  return {
    ...result,
    content: [...result.content, ...notices.map((notice) => toTextContent(redactor.redact(notice)))],
  };
}
