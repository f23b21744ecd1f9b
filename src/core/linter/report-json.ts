// The public JSON format of a report, documented in docs/command-line.md. Fields may be added, but never renamed or removed.
// Each field is copied by name, so renaming an internal member cannot change the output.
import type { Finding, FindingLocation, Report } from "../diagnostics/finding.ts";

export interface LocationJson {
  line: number;
  column: number;
  offset: number;
  length: number;
}

export interface FindingLocationJson extends LocationJson {
  pointer: string;
}

export interface FindingJson extends FindingLocationJson {
  rule: string;
  severity: "error" | "warning";
  message: string;
  count: number;
  repeats: FindingLocationJson[];
  fixable: boolean;
  see?: string;
}

export interface ReportJson {
  kind:
    | "manifest"
    | "near-dialect"
    | "mcp-server-card"
    | "client-configuration"
    | "in-page-tool-list"
    | "openapi"
    | "other"
    | "html"
    | "web-page"
    | "script"
    | "live-page"
    | "source-files"
    | "not-json"
    | "unread";
  valid: boolean;
  findings: FindingJson[];
}

export const serializeLocation = (location: Omit<FindingLocation, "pointer">): LocationJson => ({
  line: location.line,
  column: location.column,
  offset: location.offset,
  length: location.length,
});

export const serializeFindingLocation = (location: FindingLocation): FindingLocationJson => ({
  pointer: location.pointer,
  ...serializeLocation(location),
});

export function serializeFinding(finding: Finding): FindingJson {
  const json: FindingJson = {
    rule: finding.rule,
    severity: finding.severity,
    message: finding.message,
    ...serializeFindingLocation(finding),
    count: finding.count,
    repeats: finding.repeats.map(serializeFindingLocation),
    fixable: finding.fixable,
  };
  if (finding.see) json.see = finding.see;
  return json;
}

export const serializeReport = (report: Report): ReportJson => ({
  kind: report.kind,
  valid: report.valid,
  findings: report.findings.map(serializeFinding),
});
