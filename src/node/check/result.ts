import type { Finding, FindingLocation, Report } from "../../core/diagnostics/finding.ts";

export interface SourcedFinding extends Finding {
  /** The file or URL that the finding is about. */
  source: string;
  /** A repeat has its own `source` only for a live page, where a source map can move it to another file. */
  repeats: (FindingLocation & { source?: string })[];
}

export interface ResponseSummary {
  url: string;
  status: number;
  /** The target URL of each redirect that was followed. */
  redirects: string[];
}

export interface DiscoverySummary {
  page: ResponseSummary;
  manifest: ResponseSummary & { https: boolean; contentType: string | null; allowOrigin: string | null };
  /** The manifest URL of each discovery signal, or null if the signal is absent. */
  signals: { wellKnown: string | null; linkTag: string | null; linkHeader: string | null };
  /** Whether all signals point to the same file. Null if there are fewer than two. */
  agree: boolean | null;
}

export interface CheckResult extends Report {
  source: string;
  findings: SourcedFinding[];
  discovery?: DiscoverySummary;
}

export interface ErrorResult {
  source: string;
  error: string;
}

export const addSource = (source: string, findings: Finding[]): SourcedFinding[] =>
  findings.map((finding) => ({ source, ...finding }));
