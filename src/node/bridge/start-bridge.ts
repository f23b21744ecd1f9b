import { setMaxListeners } from "node:events";
import { planSite } from "../../core/codegen/plan.ts";
import { isHttpsUpgrade } from "../../core/http/url.ts";
import { parseJsonTree, toPlainValue } from "../../core/json/tree.ts";
import { readAuth } from "../../core/manifest/auth.ts";
import { createHttpClient } from "../http/client.ts";
import { createToolCaller } from "./call-tool.ts";
import type { BridgeContext } from "./context.ts";
import { createCredentials, type readCredentialVariables } from "./credentials.ts";
import { createBridgeClient } from "./requests.ts";
import { serveTools } from "./server.ts";

interface BridgeOptions extends Pick<BridgeContext, "redactor" | "timeoutSeconds"> {
  /** The URL that the user passed. Its origin may receive the credentials, as may `allowedOrigins`. */
  targetUrl: URL;
  allowedOrigins: string[];
  variables: ReturnType<typeof readCredentialVariables>;
}

/** Serves the tools of a valid manifest over stdio until stdin closes. Starts no server if `toolNames` is empty. */
export function startBridge(manifestUrl: URL, manifestText: string, options: BridgeOptions) {
  const { targetUrl, allowedOrigins, variables, redactor, timeoutSeconds } = options;
  const isUpgrade = isHttpsUpgrade(targetUrl, manifestUrl) && targetUrl.host === manifestUrl.host;
  const trustedOrigins = new Set([targetUrl.origin, ...(isUpgrade ? [manifestUrl.origin] : []), ...allowedOrigins]);
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  process.stdin.on("end", () => controller.abort());
  const send = createBridgeClient(createHttpClient(controller.signal), trustedOrigins);
  const context = { siteUrl: manifestUrl, trustedOrigins, send, redactor, timeoutSeconds };

  const tree = parseJsonTree(manifestText);
  const { tools, skippedToolCount } = planSite(tree);
  const credentials = createCredentials(readAuth(toPlainValue(tree)), variables, context);
  if (tools.length > 0) serveTools(tree, tools, createToolCaller(credentials, context));
  return {
    toolNames: tools.map(({ name }) => name),
    skippedToolCount,
    missingCredentialsReason: credentials.missingReason,
  };
}
