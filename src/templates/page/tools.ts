// Load this as a module. Without an API, it does nothing.

import { type ToolArguments, toRequest } from "../../core/http/request.ts";
import {
  createErrorResult,
  decodeBody,
  formatSizeError,
  isWriteMethod,
  MAX_RESPONSE_BYTES,
  parseResponse,
  UNKNOWN_OUTCOME,
} from "../../core/http/response.ts";

export const lifetime = new AbortController(); // abort() unregisters the tools

// If your server requires a CSRF token, return its header here. It is read for
// each call, and sent to this origin only.
async function csrfHeaders(): Promise<Record<string, string>> {
  const token = document.querySelector('meta[name="csrf-token"]')?.getAttribute("content");
  return token ? { "X-CSRF-Token": token } : {};
}

// Runs after a write, before the result is returned to the agent.
async function showChange() {
  // Fetch and render the page's data again here, so that the visitor sees it.
}

// GENERATED

// Requests carry the visitor's session cookie. Never put a key in this file.
// The browser does not validate arguments against the schema: the server must.
export async function call(method: string, endpoint: string, input: ToolArguments, signal?: AbortSignal) {
  try {
    const { url, body } = toRequest(method, endpoint, input ?? {});
    const isWrite = isWriteMethod(method);
    const response = await sendRequest(method, url, body, signal);
    if (!response) {
      const cause = "Network error: the connection failed, or a redirect to another origin was blocked.";
      return createErrorResult(isWrite ? `${cause} ${UNKNOWN_OUTCOME}` : cause);
    }
    const isRedirected = response.redirected || response.type === "opaqueredirect";
    // An error in showChange does not undo the write.
    if (isWrite && (response.ok || isRedirected)) await showChange().catch(console.warn);
    if (response.type === "opaqueredirect") {
      return createErrorResult(
        `${method} ${url} was redirected, and was not repeated at the new URL. ${UNKNOWN_OUTCOME}`,
      );
    }
    const result = await readResponse(response);
    // fetch hides whether the redirect preserved the POST method, but no GET returns 201.
    if (!isWrite || !isRedirected || response.status === 201) return result;
    const error = `${method} ${url} was redirected to ${response.url}, possibly as a GET. ${UNKNOWN_OUTCOME}`;
    return { ...createErrorResult(error), response: result };
  } catch (error) {
    return createErrorResult(error instanceof Error ? error.message : String(error));
  }
}

// Returns null on a network error.
async function sendRequest(method: string, url: string, body?: string, signal?: AbortSignal) {
  const isSameOrigin = url.startsWith("/") || new URL(url).origin === location.origin;
  const tokenHeaders = isSameOrigin ? await csrfHeaders() : {};
  const headers = new Headers(tokenHeaders);
  // "same-origin" stops a redirect from taking the token to another origin.
  const mode = Object.keys(tokenHeaders).length > 0 ? "same-origin" : "cors";
  // After a 301 or 302, fetch would repeat a PUT, PATCH or DELETE at the new URL.
  const redirect = isWriteMethod(method) && method !== "POST" ? "manual" : "follow";
  headers.set("Accept", "application/json");
  if (body) headers.set("Content-Type", "application/json");
  return fetch(url, { method, headers, mode, redirect, body: body ?? null, signal: signal ?? null }).catch(() => null);
}

async function readResponse({ ok, status, headers, body }: Response) {
  const bytes = await readBodyBytes(body).catch(() => null);
  const text = bytes ? decodeBody(bytes, status, headers) : undefined;
  if (!ok) return parseResponse(status, text ?? "", headers);
  if (!bytes) return createErrorResult(`HTTP ${status}, but the response was truncated. ${UNKNOWN_OUTCOME}`);
  if (bytes.length > MAX_RESPONSE_BYTES) return createErrorResult(formatSizeError(status));
  if (text !== undefined) return parseResponse(status, text, headers);
  const type = headers.get("content-type");
  return createErrorResult(
    `HTTP ${status}: the request succeeded, but its response (${type}) is binary or has the wrong charset.`,
  );
}

// Stops reading once past MAX_RESPONSE_BYTES.
async function readBodyBytes(body: Response["body"]) {
  const reader = body?.getReader();
  const chunks = [];
  for (let byteCount = 0; reader && byteCount <= MAX_RESPONSE_BYTES; ) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    byteCount += value.length;
  }
  await reader?.cancel();
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
