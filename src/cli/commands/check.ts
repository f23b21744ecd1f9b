import { checkFile } from "../../node/check/check-file.ts";
import type { CheckResult } from "../../node/check/result.ts";
import { resolveTarget } from "../../node/files/target.ts";
import { serializeCheckResult } from "../formatters/json.ts";
import { parseOptions, parseSeconds, UsageError } from "../options.ts";
import { DEFAULT_TARGET_TIMEOUT_SECONDS, EXIT_CODES, runTargets, TARGET_OPTIONS } from "../run-targets.ts";

const USAGE = `Usage: webmcp-spec-browser check [options] TARGET...

Checks manifests, and how live sites serve them. It never calls a tool.
For tools that a page registers, see: webmcp-spec-browser inspect --help

A target is one of:
  FILE        a manifest, or saved output of curl -i or curl -v
  DIRECTORY   a directory that contains .well-known/mcp.json
  -           standard input
  URL         a site, one of its pages, or its manifest; https:// is optional

Options:
  --fix                apply the safe fixes to each file first
  --json               print the results as JSON
  --strict             fail on warnings too
  --timeout SECONDS    timeout for each site (default ${DEFAULT_TARGET_TIMEOUT_SECONDS})
  -h, --help           print this help

Exit status: 0 valid, 1 invalid, 2 could not run. NO_COLOR disables color.`;

async function checkTarget(argument: string, timeoutSeconds: number): Promise<CheckResult> {
  const target = resolveTarget(argument);
  if (target.type !== "site") return checkFile(target.type === "file" ? target.path : undefined);
  // Imported on demand, because the HTTP client and the HTML parser would slow down startup for file targets.
  const { checkSite } = await import("../../node/check/check-site.ts");
  return (await checkSite(target.url, timeoutSeconds)).result;
}

/** Returns the exit code. */
export async function runCheck(args: string[]): Promise<number> {
  const { values, positionals: targets } = parseOptions(args, TARGET_OPTIONS);
  if (values.help) {
    console.log(USAGE);
    return EXIT_CODES.success;
  }
  const timeoutSeconds = parseSeconds("--timeout", values.timeout);
  if (targets.length === 0)
    throw new UsageError("Missing TARGET: expected a file, a directory, a URL, or - for stdin.");
  if (values.fix) await (await import("../fix-targets.ts")).fixTargets(targets, "manifest");
  return runTargets(targets, values, {
    checkTarget: (target) => checkTarget(target, timeoutSeconds),
    serializeResult: serializeCheckResult,
    validNote: "In-page tools were not checked. To check them, run: webmcp-spec-browser inspect",
  });
}
