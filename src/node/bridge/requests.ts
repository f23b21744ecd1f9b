// Which origins the bridge sends requests to, and which of those receive its credentials.

import { isWriteMethod, MAX_RESPONSE_BYTES, UNKNOWN_OUTCOME } from "../../core/http/response.ts";
import { isInsecureUrl } from "../../core/http/url.ts";
import { describeNetworkError, type HttpResponse, isConnectError, type SendRequest } from "../http/client.ts";
import { followRedirects, type Hop } from "../http/redirects.ts";

/** A tool call could not be sent or completed. The message is for the agent. */
export class ToolCallError extends Error {}

export interface BridgeRequest {
  url: URL;
  method: string;
  headers: Record<string, string>;
  body: string | undefined;
  /** Headers that only a trusted origin receives. */
  credentials: Record<string, string>;
  /** A token request goes only to trusted origins, and changes nothing on the site. */
  isTokenRequest?: boolean;
  /** Its abort reason is the error that the request rejects with. */
  signal: AbortSignal;
}

export interface BridgeResponse extends HttpResponse, Hop {
  /** Whether every hop was to a trusted origin. */
  isTrusted: boolean;
}

export type BridgeClient = (request: BridgeRequest) => Promise<BridgeResponse>;

export const getAllowOriginHint = (origin: string) =>
  `To trust ${origin}, start the bridge with --allow-origin ${origin}`;

/** Once a redirect chain has left `trustedOrigins`, no later hop carries the credentials. */
export function createBridgeClient(send: SendRequest, trustedOrigins: Set<string>): BridgeClient {
  return async ({ url, method, headers, body, credentials, isTokenRequest, signal }) => {
    let isTrusted = true;

    function createError(message: string, hop: Hop, wasSent = false) {
      // The method changes only after a 303, which follows a write that the server received.
      const isOutcomeUnknown = isWriteMethod(method) && !isTokenRequest && (wasSent || hop.method !== method);
      return new ToolCallError(isOutcomeUnknown ? `${message}\n${UNKNOWN_OUTCOME}` : message);
    }

    async function sendHop(hop: Hop) {
      const { origin, protocol } = hop.url;
      isTrusted &&= trustedOrigins.has(origin);
      // Without this, a site could make the bridge read plain-HTTP services on the user's machine or network.
      if (!isTrusted && (isTokenRequest || (protocol !== "https:" && !trustedOrigins.has(origin)))) {
        throw createError(
          `Request to ${origin} blocked: the origin is not trusted. ${getAllowOriginHint(origin)}`,
          hop,
        );
      }
      const hopBody = hop.method === method ? body : undefined;
      const { "Content-Type": _, ...headersWithoutBody } = headers;
      const hopHeaders = {
        ...(hopBody === undefined ? headersWithoutBody : headers),
        ...(isTrusted && !isInsecureUrl(hop.url) && credentials),
      };
      const request = { method: hop.method, headers: hopHeaders, body: hopBody, signal, maxBytes: MAX_RESPONSE_BYTES };
      return send(hop.url, request).catch((error) => {
        if (signal.aborted) throw createError((signal.reason as Error).message, hop, true);
        throw createError(`Request to ${origin} failed: ${describeNetworkError(error)}`, hop, !isConnectError(error));
      });
    }

    const response = await followRedirects(url, method, {
      send: sendHop,
      createError: (reason, hop) => createError(`Request to ${url.origin} failed: ${reason}`, hop),
    });
    return { ...response, isTrusted };
  };
}
