import { isInsecureUrl, resolveUrl } from "../../core/http/url.ts";
import type { Auth } from "../../core/manifest/auth.ts";
import { TargetError } from "../target-error.ts";
import type { BridgeContext } from "./context.ts";
import { createOAuthCredentials } from "./oauth.ts";
import { getAllowOriginHint } from "./requests.ts";

type Headers = Record<string, string>;

export interface Credentials {
  getHeaders(): Promise<Headers>;
  /** Invalidates headers that the server rejected. Absent if they cannot be renewed. */
  invalidate?(rejectedHeaders: Headers): void;
  /** Why requests carry no credentials, although the site requires them. */
  missingReason?: string;
  /** Names the credentials that requests carry. */
  description?: string;
}

/** A value that was pasted, or read from a file, often ends in a line break. */
export const readCredentialVariables = (env: NodeJS.ProcessEnv) => ({
  apiKey: env.API_KEY?.trim(),
  clientId: env.CLIENT_ID?.trim(),
  clientSecret: env.CLIENT_SECRET?.trim(),
});

const createEmptyCredentials = (missingReason?: string): Credentials => ({
  getHeaders: async () => ({}),
  ...(missingReason && { missingReason }),
});

function assertHttps(url: URL): void {
  if (isInsecureUrl(url)) throw new TargetError(`Credentials are not sent to ${url.origin}, which is not HTTPS.`);
}

/** Throws a `TargetError` if credentials are set and cannot be used safely. */
export function createCredentials(
  auth: Auth,
  { apiKey, clientId, clientSecret }: ReturnType<typeof readCredentialVariables>,
  context: BridgeContext,
): Credentials {
  const { siteUrl, trustedOrigins } = context;
  switch (auth.kind) {
    case "none":
      return createEmptyCredentials();
    case "unknown":
      return createEmptyCredentials("The manifest's auth is not supported by the bridge, so no credentials are sent.");
    case "apiKey":
      if (!apiKey)
        return createEmptyCredentials("The site requires a key, and the bridge was started without API_KEY.");
      if (/[^ -~]/.test(apiKey)) throw new TargetError("API_KEY contains a character that is invalid in a header.");
      assertHttps(siteUrl);
      return {
        getHeaders: async () => ({ [auth.header]: apiKey }),
        description: `The bridge sent API_KEY in the ${auth.header} header.`,
      };
    case "oauth2": {
      if (!clientId || !clientSecret) {
        return createEmptyCredentials(
          "The site requires OAuth2, and the bridge needs both CLIENT_ID and CLIENT_SECRET.",
        );
      }
      const tokenUrl = auth.tokenUrl && resolveUrl(auth.tokenUrl, siteUrl);
      if (!tokenUrl) {
        throw new TargetError("The manifest's auth has no tokenUrl to send CLIENT_ID and CLIENT_SECRET to.");
      }
      if (!trustedOrigins.has(tokenUrl.origin)) {
        throw new TargetError(`The manifest's tokenUrl is on another origin. ${getAllowOriginHint(tokenUrl.origin)}`);
      }
      for (const url of [siteUrl, tokenUrl]) assertHttps(url);
      return createOAuthCredentials({ tokenUrl, clientId, clientSecret, scopes: auth.scopes }, context);
    }
  }
}
