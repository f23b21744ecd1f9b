import type { BridgeClient } from "./requests.ts";
import type { SecretRedactor } from "./secrets.ts";

/** State shared by all tool calls of one bridge. */
export interface BridgeContext {
  siteUrl: URL;
  trustedOrigins: Set<string>;
  send: BridgeClient;
  redactor: SecretRedactor;
  timeoutSeconds: number;
}
