import { resolveTarget } from "../../node/files/target.ts";
import type { InspectResult } from "../../node/inspect/result.ts";
import { TargetError } from "../../node/target-error.ts";
import { formatDetails } from "../formatters/inspect-details.ts";
import { serializeInspectResult } from "../formatters/json.ts";
import { parseOptions, parseSeconds, UsageError } from "../options.ts";
import { DEFAULT_TARGET_TIMEOUT_SECONDS, EXIT_CODES, runTargets, TARGET_OPTIONS } from "../run-targets.ts";
import { runWithAbortOnExit } from "../signals.ts";

const USAGE = `Usage: webmcp-spec-browser inspect [options] TARGET...

Reports why a page's WebMCP tools do not work. It never calls a tool or submits a form.

A target is one of:
  URL         a page, opened in Chrome, Chromium or Edge; https:// is optional
  FILE        HTML, JavaScript, TypeScript, JSX, Vue, Svelte or Astro, read as source
  DIRECTORY   all such files in it, except dependencies, build output and tests
  -           standard input

Options:
  --fix                      apply the safe fixes to source files first
  --json                     print the results as JSON
  --strict                   fail on warnings too
  --timeout SECONDS          timeout for each page (default ${DEFAULT_TARGET_TIMEOUT_SECONDS})
  --wait SECONDS             keep watching a page for this long after network idle
  --ignore-request URL_PART  do not wait for requests whose URL contains this, such as a long poll
  --source-maps              request linked source maps, to report locations in the original files
  --cookie NAME=VALUE        open a page with this cookie; a whole Cookie header works too
  --storage-state FILE       open a page with the cookies and localStorage that Playwright saved
  -h, --help                 print this help

BASIC_AUTH_USERNAME and BASIC_AUTH_PASSWORD are HTTP Basic credentials, sent only to the URL's origin.
CHROMIUM sets the browser executable, which is otherwise detected automatically.
Exit status: 0 valid, 1 invalid, 2 could not run or timed out. NO_COLOR disables color.`;

const OPTIONS = {
  ...TARGET_OPTIONS,
  wait: { type: "string", default: "0" },
  "ignore-request": { type: "string", multiple: true },
  "source-maps": { type: "boolean", default: false },
  cookie: { type: "string", multiple: true },
  "storage-state": { type: "string" },
} as const;

/** Returns the URL in `argument`, or undefined for a path or an invalid target. `inspectSource` reports the latter. */
function findTargetUrl(argument: string): URL | undefined {
  try {
    const target = resolveTarget(argument, (directory) => directory);
    return target.type === "site" ? target.url : undefined;
  } catch (error) {
    if (error instanceof TargetError) return undefined;
    throw error;
  }
}

/** Returns the exit code. */
export async function runInspect(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, OPTIONS);
  if (values.help) {
    console.log(USAGE);
    return EXIT_CODES.success;
  }
  const timeoutMs = parseSeconds("--timeout", values.timeout) * 1000;
  const waitMs = values.wait === "0" ? 0 : parseSeconds("--wait", values.wait) * 1000;
  const targets = [...new Set(positionals)];
  if (targets.length === 0)
    throw new UsageError("Missing TARGET: expected a URL, a file, a directory, or - for stdin.");

  if (values.fix) await (await import("../fix-targets.ts")).fixTargets(targets, "source");

  /** Imports only the modules that this kind of target needs. */
  async function inspectTarget(argument: string): Promise<InspectResult | InspectResult[]> {
    const url = findTargetUrl(argument);
    if (!url) return (await import("../../node/inspect/inspect-source.ts")).inspectSource(argument, targets);
    const [{ inspectUrl }, { readBasicCredentials, readStorageState }] = await Promise.all([
      import("../../node/browser/inspect-url.ts"),
      import("../../node/browser/credentials.ts"),
    ]);
    const targetUrls = targets.flatMap((target) => findTargetUrl(target) ?? []);
    const options = {
      timeoutMs,
      waitMs,
      ignoredUrlParts: values["ignore-request"]?.filter(Boolean) ?? [],
      shouldFetchSourceMaps: values["source-maps"],
      storageState: await readStorageState(url, values.cookie ?? [], values["storage-state"]),
      basicCredentials: readBasicCredentials(url, targetUrls, process.env),
    };
    return runWithAbortOnExit((signal) => inspectUrl(url, { ...options, signal }));
  }

  return runTargets(targets, values, {
    checkTarget: inspectTarget,
    serializeResult: serializeInspectResult,
    formatDetails,
  });
}
