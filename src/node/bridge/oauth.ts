// The client credentials grant of RFC 6749, section 4.4.
import { decodeBody, formatHttpError, parseBody } from "../../core/http/response.ts";
import type { BridgeContext } from "./context.ts";
import { type BridgeResponse, ToolCallError } from "./requests.ts";

interface OAuthClient {
  tokenUrl: URL;
  clientId: string;
  clientSecret: string;
  scopes: string[];
}

interface Token {
  header: string;
  renewAtMs: number;
}

interface TokenResponse extends BridgeResponse {
  text: string;
  fields: Record<string, unknown>;
}

/** A token is renewed after this fraction of its lifetime, so that it does not expire in transit. */
const RENEWAL_FRACTION = 0.9;
/** The errors of RFC 6749, section 5.2, that another client authentication method cannot fix. */
const GRANT_ERRORS: unknown[] = ["invalid_scope", "invalid_grant", "unsupported_grant_type"];

const isClientAuthError = ({ status, fields }: TokenResponse) =>
  (status === 400 || status === 401) && !GRANT_ERRORS.includes(fields.error);

/** `Retry-After` holds seconds or a date. Returns NaN for anything else. */
const parseRetryTimeMs = (value = "") => (/^\d+$/.test(value) ? Date.now() + Number(value) * 1000 : Date.parse(value));

function parseToken({ access_token: token, token_type: type, expires_in: lifetime }: TokenResponse["fields"]): Token {
  if (typeof token !== "string" || !/^[!-~]+$/.test(token)) {
    throw new ToolCallError("The token response has no valid access_token.");
  }
  // RFC 6749, section 7.1: a client must not use a token whose type it does not understand.
  if (type && String(type).toLowerCase() !== "bearer") {
    throw new ToolCallError(`Unsupported token_type ${JSON.stringify(type)}: the bridge sends only Bearer tokens.`);
  }
  return { header: `Bearer ${token}`, renewAtMs: Date.now() + Number(lifetime ?? Infinity) * 1000 * RENEWAL_FRACTION };
}

export function createOAuthCredentials(
  { tokenUrl, clientId, clientSecret, scopes }: OAuthClient,
  { send, redactor, timeoutSeconds }: BridgeContext,
) {
  const basicHeader = `Basic ${btoa(`${encodeURIComponent(clientId)}:${encodeURIComponent(clientSecret)}`)}`;
  redactor.addHeaderValue(basicHeader);
  let backoff: { untilMs: number; message: string } | undefined;

  async function postGrant(method: "basic" | "form", signal: AbortSignal): Promise<TokenResponse> {
    const form = {
      grant_type: "client_credentials",
      ...(scopes.length > 0 && { scope: scopes.join(" ") }),
      ...(method === "form" && { client_id: clientId, client_secret: clientSecret }),
    };
    const response = await send({
      url: tokenUrl,
      method: "POST",
      headers: { Accept: "application/json", "Content-Type": "application/x-www-form-urlencoded" },
      body: String(new URLSearchParams(form)),
      credentials: method === "basic" ? { Authorization: basicHeader } : {},
      isTokenRequest: true,
      signal,
    }).catch((error) => {
      throw signal.aborted ? new ToolCallError(`The token request timed out after ${timeoutSeconds} s.`) : error;
    });
    const text = decodeBody(response.bytes, response.status, response.headers) ?? "";
    return { ...response, text, fields: Object(parseBody(text, response.headers)) };
  }

  const formatError = ({ status, text, headers }: TokenResponse) =>
    formatHttpError(status, redactor.redactErrorBody(text), headers);

  async function requestToken(): Promise<Token> {
    if (backoff && Date.now() < backoff.untilMs) {
      const remainingSeconds = Math.ceil((backoff.untilMs - Date.now()) / 1000);
      throw new ToolCallError(`${backoff.message}\nThe next token request is allowed in ${remainingSeconds} s.`);
    }
    // A separate timeout: other calls may be waiting for this token when the first is cancelled.
    const signal = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
    const basicResponse = await postGrant("basic", signal);
    // The RFC defines two client authentication methods, and a manifest does not state which one the service accepts.
    const canRetry = isClientAuthError(basicResponse) && !basicResponse.headers.has("retry-after");
    const response = canRetry ? await postGrant("form", signal) : basicResponse;
    if (response.status >= 300) {
      const errors = new Set((isClientAuthError(response) ? [basicResponse, response] : [response]).map(formatError));
      const message = `The token request failed: ${[...errors].join("\nWith the secret in the request body: ")}`;
      backoff = { untilMs: parseRetryTimeMs(response.headers.get("retry-after")), message };
      throw new ToolCallError(message);
    }
    const token = parseToken(response.fields);
    redactor.addHeaderValue(token.header);
    return token;
  }

  let cachedToken: Token | undefined;
  let pendingToken: Promise<Token> | undefined;
  return {
    description: "The bridge sent an OAuth2 token in the Authorization header.",
    async getHeaders() {
      if (!cachedToken || Date.now() >= cachedToken.renewAtMs) {
        pendingToken ??= requestToken().finally(() => {
          pendingToken = undefined;
        });
        cachedToken = await pendingToken;
      }
      return { Authorization: cachedToken.header };
    },
    invalidate(rejectedHeaders: Record<string, string>) {
      if (rejectedHeaders.Authorization === cachedToken?.header) cachedToken = undefined;
    },
  };
}
