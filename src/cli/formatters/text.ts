import { DOCUMENT_KINDS } from "../../core/diagnostics/document-kinds.ts";
import { summarizeReport } from "../../core/linter/summary.ts";
import { DISCOVERY_RULES } from "../../core/rules/discovery/index.ts";
import { SITE_NAME } from "../../core/site.ts";
import type { CheckResult, DiscoverySummary, ResponseSummary, SourcedFinding } from "../../node/check/result.ts";
import { type Colorize, escapeControlCharacters } from "./terminal.ts";

/** A command's additions to the text output of a result. */
export interface ResultLayout<Result> {
  /** Returns the lines between the heading and the findings. `formatResult` escapes their control characters. */
  formatDetails?(result: Result): string[];
  /** Appended to the summary of a valid result. */
  validNote?: string;
}

const MAX_PRINTED_REPEAT_COUNT = 5;

const formatRedirectChain = ({ url, redirects, status }: ResponseSummary) =>
  `${[url, ...redirects].join(" -> ")} (${status})`;

function formatDiscovery({ page, manifest, signals, agree }: DiscoverySummary): string[] {
  const rows = {
    Page: formatRedirectChain(page),
    "Well-known file": signals.wellKnown ?? "absent",
    "Link tag": signals.linkTag ?? "absent",
    "Link header": signals.linkHeader ?? "absent (optional)",
    Signals: agree === null ? "too few to compare" : agree ? "agree" : "disagree",
    Manifest: formatRedirectChain(manifest),
    HTTPS: manifest.https ? "yes" : "no (allowed only on loopback)",
    "Content type": manifest.contentType ?? "absent",
    CORS: manifest.allowOrigin ?? "absent",
  };
  return Object.entries(rows).map(([label, value]) => `  ${label.padEnd(17)}${escapeControlCharacters(value)}`);
}

function formatFinding(finding: SourcedFinding, hasPosition: boolean, colorize: Colorize): string[] {
  const { source, line, column, severity, message, rule, count, repeats, see } = finding;
  const location = escapeControlCharacters(hasPosition && line > 0 ? `${source}:${line}:${column}` : source);
  const lines = [
    `${location}: ${colorize(severity, severity)}: ${escapeControlCharacters(message)} ${colorize("dim", `[${rule}]`)}`,
  ];
  if (count > 1) {
    const repeatLocations = repeats.slice(0, MAX_PRINTED_REPEAT_COUNT).map((repeat) => {
      const file = repeat.source && repeat.source !== source ? `${repeat.source}:` : "";
      return `${file}${repeat.line}:${repeat.column}`;
    });
    if (count - 1 > repeatLocations.length) repeatLocations.push("...");
    lines.push(colorize("dim", `  ${count - 1} more like this, at ${repeatLocations.join(", ")}`));
  }
  if (see) lines.push(colorize("dim", `  See ${see} in ${SITE_NAME}`));
  return lines;
}

function formatSummary(result: CheckResult, strict: boolean, colorize: Colorize): string {
  const { status, text } = summarizeReport(result);
  if (status === "error") return colorize("error", `Invalid: ${text}.`);
  if (status === "warning" && strict) return colorize("error", `${text}: fails --strict.`);
  return colorize(status === "ok" ? "ok" : "warning", `${text}.`);
}

export function formatResult<Result extends CheckResult>(
  result: Result,
  strict: boolean,
  colorize: Colorize,
  layout: ResultLayout<Result> = {},
): string {
  const { source, kind, findings, discovery } = result;
  // Findings about a live site's headers and signals have no line or column.
  const hasPosition = ({ rule }: SourcedFinding) => !(discovery && DISCOVERY_RULES.some(({ id }) => id === rule));
  return [
    `${colorize("bold", source)}: ${discovery && kind === "unread" ? "a site with no readable manifest" : DOCUMENT_KINDS[kind].label}`,
    ...(discovery ? formatDiscovery(discovery) : []),
    ...(layout.formatDetails?.(result) ?? []).map(escapeControlCharacters),
    ...findings.flatMap((finding) => formatFinding(finding, hasPosition(finding), colorize)),
    formatSummary(result, strict, colorize) + (result.valid && layout.validNote ? ` ${layout.validNote}` : ""),
  ].join("\n");
}

export const RULES_NOTE = `Each [rule] is explained at /rules/ in ${SITE_NAME}. To serve it locally, run webmcp-spec-browser.`;
