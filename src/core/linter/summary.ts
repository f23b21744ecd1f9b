import type { Finding, Report, Severity } from "../diagnostics/finding.ts";
import { MANIFEST_RULES } from "../rules/manifest/index.ts";
import { formatCount } from "../text/format-count.ts";

export interface ReportSummary {
  status: "ok" | "warning" | "error" | "foreign";
  text: string;
}

/** Whether the finding only states that the file is in another format. */
export const isOtherFormatFinding = ({ rule }: Finding): boolean =>
  MANIFEST_RULES.some(({ id, topic }) => id === rule && topic === "Other formats");

/** Returns the one-line summary that the validator page and the CLI show. */
export function summarizeReport({ valid, findings }: Omit<Report, "kind">): ReportSummary {
  const countFindings = (expectedSeverity: Severity) =>
    findings.reduce((sum, { severity, count }) => sum + (severity === expectedSeverity ? count : 0), 0);
  const warnings = countFindings("warning") > 0 && formatCount(countFindings("warning"), "warning");
  if (valid) return warnings ? { status: "warning", text: `Valid, with ${warnings}` } : { status: "ok", text: "Valid" };
  if (findings.every((finding) => finding.severity === "warning" || isOtherFormatFinding(finding))) {
    return { status: "foreign", text: `A different format${warnings ? `, with ${warnings}` : ""}` };
  }
  return { status: "error", text: formatCount(countFindings("error"), "error") + (warnings ? ` and ${warnings}` : "") };
}
