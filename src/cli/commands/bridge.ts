import { resolveUrl } from "../../core/http/url.ts";
import { summarizeReport } from "../../core/linter/summary.ts";
import { formatCount } from "../../core/text/format-count.ts";
import { readCredentialVariables } from "../../node/bridge/credentials.ts";
import { createSecretRedactor } from "../../node/bridge/secrets.ts";
import { startBridge } from "../../node/bridge/start-bridge.ts";
import { checkSite } from "../../node/check/check-site.ts";
import { redactPassword, resolveTarget } from "../../node/files/target.ts";
import { TargetError } from "../../node/target-error.ts";
import { createColorizer } from "../formatters/terminal.ts";
import { formatResult } from "../formatters/text.ts";
import { createInvalidValueError, parseOptions, parseSeconds, UsageError } from "../options.ts";
import { EXIT_CODES } from "../run-targets.ts";

const DEFAULT_TIMEOUT_SECONDS = 30;
const MAX_LISTED_NAME_COUNT = 20;

const USAGE = `Usage: webmcp-spec-browser bridge [options] URL

Serves the tools of a site's manifest to an MCP client, over standard input and output.
The URL is the site, one of its pages, or its manifest; https:// is optional.

Options:
  --allow-origin ORIGIN   another origin that may receive the credentials; repeatable
  --timeout SECONDS       timeout for manifest discovery, and for each call (default ${DEFAULT_TIMEOUT_SECONDS})
  -h, --help              print this help

Environment:
  API_KEY                      the API key, if the manifest requires one
  CLIENT_ID, CLIENT_SECRET     OAuth2 client credentials

Exit status: 0 the client disconnected, 1 the manifest is invalid, 2 could not run.`;

const OPTIONS = {
  "allow-origin": { type: "string", multiple: true },
  timeout: { type: "string", default: String(DEFAULT_TIMEOUT_SECONDS) },
  help: { type: "boolean", short: "h" },
} as const;

function parseOrigin(value: string): string {
  const url = resolveUrl(value);
  if (url && /^https?:$/.test(url.protocol) && !url.host.includes("*")) return url.origin;
  throw createInvalidValueError(
    "--allow-origin",
    redactPassword(value),
    "one origin in full, such as https://auth.store.example",
  );
}

function parseTargetUrl([argument, ...extraArguments]: string[]): URL {
  const target =
    argument && extraArguments.length === 0 ? resolveTarget(argument, (directory) => directory) : undefined;
  if (target?.type === "site") return target.url;
  throw new UsageError("Expected exactly one site URL.");
}

/** Returns the exit code. A server that has started keeps the process alive. */
export async function runBridge(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, OPTIONS);
  if (values.help) {
    console.log(USAGE);
    return EXIT_CODES.success;
  }
  const allowedOrigins = (values["allow-origin"] ?? []).map(parseOrigin);
  const targetUrl = parseTargetUrl(positionals);
  const timeoutSeconds = parseSeconds("--timeout", values.timeout);

  const variables = readCredentialVariables(process.env);
  const redactor = createSecretRedactor();
  redactor.addHeaderValue(variables.apiKey);
  redactor.addSecret(variables.clientSecret);
  // Standard output is reserved for MCP messages.
  const logMessage = (message: string) => console.error(redactor.redact(message));

  const { result, manifest } = await checkSite(targetUrl, timeoutSeconds).catch((error) => {
    throw error instanceof TargetError ? new TargetError(`${targetUrl.origin}: ${error.message}`) : error;
  });
  // Only errors in the manifest itself stop the bridge. Discovery and header errors do not.
  if (manifest.text === undefined || !manifest.report.valid) {
    logMessage(formatResult(result, false, createColorizer(process.env, process.stderr.isTTY)));
    logMessage(
      'There is no valid manifest to serve. For in-page tools, see "Connect an agent" in WebMCP Spec Browser.',
    );
    return EXIT_CODES.invalid;
  }

  const options = { targetUrl, allowedOrigins, variables, redactor, timeoutSeconds };
  const { toolNames, skippedToolCount, missingCredentialsReason } = startBridge(manifest.url, manifest.text, options);
  if (result.findings.length > 0) {
    logMessage(`${summarizeReport(result).text}. For the findings, run webmcp-spec-browser check.`);
  }
  if (missingCredentialsReason) logMessage(missingCredentialsReason);
  if (skippedToolCount > 0) {
    logMessage(`Skipped because the HTTP method is unknown: ${formatCount(skippedToolCount, "tool")}.`);
  }
  if (toolNames.length === 0) return EXIT_CODES.invalid;

  const listedNames = toolNames.slice(0, MAX_LISTED_NAME_COUNT);
  if (toolNames.length > listedNames.length) listedNames.push("...");
  logMessage(
    `Serving ${formatCount(toolNames.length, "tool")} of ${manifest.url.origin} to an MCP client: ${listedNames.join(", ")}`,
  );
  return EXIT_CODES.success;
}
