// The options, output and exit code that `check` and `inspect` share.
import type { CheckResult, ErrorResult } from "../node/check/result.ts";
import { redactPassword } from "../node/files/target.ts";
import { TargetError } from "../node/target-error.ts";
import { type CheckResultJson, formatJsonOutput, serializeErrorResult } from "./formatters/json.ts";
import { createColorizer, escapeControlCharacters } from "./formatters/terminal.ts";
import { formatResult, type ResultLayout, RULES_NOTE } from "./formatters/text.ts";

export const DEFAULT_TARGET_TIMEOUT_SECONDS = 10;

export const TARGET_OPTIONS = {
  fix: { type: "boolean", default: false },
  json: { type: "boolean", default: false },
  strict: { type: "boolean", default: false },
  timeout: { type: "string", default: String(DEFAULT_TARGET_TIMEOUT_SECONDS) },
  help: { type: "boolean", short: "h" },
} as const;

export const EXIT_CODES = { success: 0, invalid: 1, error: 2 };

interface TargetCommand<Result extends CheckResult> extends ResultLayout<Result> {
  /** Rejects with `TargetError` if `target` cannot be checked. */
  checkTarget(target: string): Promise<Result | Result[]>;
  serializeResult(result: Result): CheckResultJson;
}

function getExitCode(results: (CheckResult | ErrorResult)[], strict: boolean): number {
  const reports = results.filter((result) => "findings" in result);
  if (reports.length < results.length) return EXIT_CODES.error;
  const hasPassed = reports.every(({ valid, findings }) => (strict ? findings.length === 0 : valid));
  return hasPassed ? EXIT_CODES.success : EXIT_CODES.invalid;
}

/** Checks each distinct target, prints the results, and returns the exit code. */
export async function runTargets<Result extends CheckResult>(
  targets: string[],
  { json, strict }: { json: boolean; strict: boolean },
  command: TargetCommand<Result>,
): Promise<number> {
  const colorize = createColorizer(process.env, process.stdout.isTTY);
  const results: (Result | ErrorResult)[] = [];
  for (const target of new Set(targets)) {
    try {
      const targetResults = await command.checkTarget(target);
      for (const result of Array.isArray(targetResults) ? targetResults : [targetResults]) {
        if (!json) console.log((results.length > 0 ? "\n" : "") + formatResult(result, strict, colorize, command));
        results.push(result);
      }
    } catch (error) {
      if (!(error instanceof TargetError)) throw error;
      const source = redactPassword(target);
      console.error(escapeControlCharacters(`${source}: ${error.message}`));
      results.push({ source, error: error.message });
    }
  }

  const exitCode = getExitCode(results, strict);
  if (json) {
    const serializedResults = results.map((result) =>
      "findings" in result ? command.serializeResult(result) : serializeErrorResult(result),
    );
    console.log(formatJsonOutput(exitCode === EXIT_CODES.success, serializedResults));
  } else if (results.some((result) => "findings" in result && result.findings.length > 0)) {
    console.log(`\n${colorize("dim", RULES_NOTE)}`);
  }
  return exitCode;
}
