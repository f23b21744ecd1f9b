// Runs one tool call: validates its input, and sends its request with credentials and a timeout.
import type { CallToolResult } from "@modelcontextprotocol/server";
import { type ToolArguments, toRequest } from "../../core/http/request.ts";
import type { BridgeContext } from "./context.ts";
import type { Credentials } from "./credentials.ts";
import { type BridgeResponse, getAllowOriginHint, ToolCallError } from "./requests.ts";
import { toTextContent, toToolResult } from "./result.ts";
import type { BridgeTool } from "./tools.ts";

const HEADERS = { Accept: "application/json, */*;q=0.8", "Content-Type": "application/json" };

export type CallTool = (tool: BridgeTool, input: ToolArguments, cancelSignal: AbortSignal) => Promise<CallToolResult>;

export function createToolCaller(credentials: Credentials, context: BridgeContext): CallTool {
  const { siteUrl, send, redactor, timeoutSeconds } = context;

  async function sendCall({ method, endpoint }: BridgeTool, input: ToolArguments, signal: AbortSignal) {
    const { url, body } = toRequest(method, endpoint, input);
    const request = { url: new URL(url, siteUrl), method, headers: HEADERS, body, signal };
    const credentialHeaders = await credentials.getHeaders();
    const response = await send({ ...request, credentials: credentialHeaders });
    if (response.status !== 401 || !response.isTrusted || !credentials.invalidate) return response;
    credentials.invalidate(credentialHeaders);
    // After a 303, the server may already have processed the write.
    if (response.method !== method) return response;
    return send({ ...request, credentials: await credentials.getHeaders() });
  }

  function getAuthHint({ status, isTrusted, url }: BridgeResponse): string | undefined {
    if (status !== 401 && status !== 403) return undefined;
    if (!isTrusted) return `No credentials were sent. ${getAllowOriginHint(url.origin)}`;
    return credentials.missingReason ?? credentials.description;
  }

  return async (tool, input, cancelSignal) => {
    const controller = new AbortController();
    const abort = () => controller.abort(new ToolCallError(`No response within ${timeoutSeconds} s.`));
    const timer = setTimeout(abort, timeoutSeconds * 1000);
    cancelSignal.addEventListener("abort", abort);
    try {
      cancelSignal.throwIfAborted();
      await tool.validateInput(input);
      const response = await sendCall(tool, input, controller.signal);
      return toToolResult(tool, response, redactor, getAuthHint(response));
    } catch (error) {
      return { content: [toTextContent(redactor.redact((error as Error).message))], isError: true };
    } finally {
      clearTimeout(timer);
    }
  };
}
