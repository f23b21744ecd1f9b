// The `--json` format, documented in docs/command-line.md and docs/inspect.md. It extends the format in report-json.ts,
// under the same rule: fields are copied by name, and are never renamed or removed. `undefined` fields are not printed.
import {
  type FindingJson,
  type FindingLocationJson,
  type LocationJson,
  type ReportJson,
  serializeFinding,
  serializeFindingLocation,
  serializeLocation,
  serializeReport,
} from "../../core/linter/report-json.ts";
import type {
  CheckResult,
  DiscoverySummary,
  ErrorResult,
  ResponseSummary,
  SourcedFinding,
} from "../../node/check/result.ts";
import type { InspectedTool, InspectResult } from "../../node/inspect/result.ts";
import { escapeControlCharacters } from "./terminal.ts";

interface SourcedFindingJson extends FindingJson {
  source: string;
  repeats: (FindingLocationJson & { source?: string })[];
}

interface ResponseJson {
  url: string;
  status: number;
  redirects: string[];
}

interface DiscoveryJson {
  page: ResponseJson;
  manifest: ResponseJson & { https: boolean; contentType: string | null; allowOrigin: string | null };
  signals: { wellKnown: string | null; linkTag: string | null; linkHeader: string | null };
  agree: boolean | null;
}

export interface CheckResultJson extends ReportJson {
  source: string;
  findings: SourcedFindingJson[];
  discovery?: DiscoveryJson;
}

interface ToolJson extends LocationJson {
  name: string;
  kind: "script" | "form";
  source: string;
  title?: string;
  description?: string;
  inputSchema?: unknown;
  outputSchema?: unknown;
  annotations?: Record<string, boolean | undefined>;
  frame?: string;
  previousPage?: string;
}

interface InspectResultJson extends CheckResultJson {
  unjudged: (LocationJson & { source: string; message: string })[];
  tools: ToolJson[];
  notes: string[];
  page?: { url: string; status: number | null; browser: string; watchedMs: number };
}

interface ErrorResultJson {
  source: string;
  error: string;
}

const serializeSourcedFinding = (finding: SourcedFinding): SourcedFindingJson => ({
  source: finding.source,
  ...serializeFinding(finding),
  repeats: finding.repeats.map((repeat) => ({ source: repeat.source, ...serializeFindingLocation(repeat) })),
});

const serializeResponse = (response: ResponseSummary): ResponseJson => ({
  url: response.url,
  status: response.status,
  redirects: response.redirects,
});

const serializeDiscovery = ({ page, manifest, signals, agree }: DiscoverySummary): DiscoveryJson => ({
  page: serializeResponse(page),
  manifest: {
    ...serializeResponse(manifest),
    https: manifest.https,
    contentType: manifest.contentType,
    allowOrigin: manifest.allowOrigin,
  },
  signals: { wellKnown: signals.wellKnown, linkTag: signals.linkTag, linkHeader: signals.linkHeader },
  agree,
});

export const serializeCheckResult = (result: CheckResult): CheckResultJson => ({
  source: result.source,
  ...serializeReport({ ...result, findings: [] }),
  findings: result.findings.map(serializeSourcedFinding),
  discovery: result.discovery && serializeDiscovery(result.discovery),
});

const serializeTool = (tool: InspectedTool): ToolJson => ({
  name: tool.name,
  kind: tool.kind,
  source: tool.source,
  ...serializeLocation(tool),
  title: tool.title,
  description: tool.description,
  inputSchema: tool.inputSchema,
  outputSchema: tool.outputSchema,
  annotations: tool.annotations,
  frame: tool.frame,
  previousPage: tool.previousPage,
});

export function serializeInspectResult(result: InspectResult): InspectResultJson {
  const { page } = result;
  return {
    ...serializeCheckResult(result),
    unjudged: result.unanalyzed.map((location) => ({
      source: location.source,
      ...serializeLocation(location),
      message: location.message,
    })),
    tools: result.tools.map(serializeTool),
    notes: result.notes,
    page: page && { url: page.url, status: page.status, browser: page.browser, watchedMs: page.watchedMs },
  };
}

export const serializeErrorResult = (result: ErrorResult): ErrorResultJson => ({
  source: result.source,
  error: result.error,
});

export const formatJsonOutput = (passed: boolean, results: (CheckResultJson | ErrorResultJson)[]): string =>
  JSON.stringify({ passed, results }, null, 2).replace(/[^\n]+/g, escapeControlCharacters);
