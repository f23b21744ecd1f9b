import { fixSource, lintSource } from "../../../core/linter/lint-source.ts";
import { serveWorkerCalls } from "../../../ui/channel.ts";
import { preparePage } from "./prepare.ts";

function lintAndFix(text: string) {
  const report = lintSource(text);
  return { report, fixResult: report.findings.some(({ fixable }) => fixable) ? fixSource(text) : undefined };
}

const handlers = { preparePage, lintAndFix };
export type SourceWorkerCalls = typeof handlers;
export type LintAndFixResult = ReturnType<typeof lintAndFix>;
serveWorkerCalls<SourceWorkerCalls>(handlers);
