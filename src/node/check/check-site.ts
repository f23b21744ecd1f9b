import { type Finding, type Report, toReport } from "../../core/diagnostics/finding.ts";
import { groupDiagnostics } from "../../core/diagnostics/group.ts";
import { runRules } from "../../core/diagnostics/run-rules.ts";
import type { DiscoveryLocation, DiscoveryResult } from "../../core/discovery/events.ts";
import { parseManifestLinks } from "../../core/discovery/link-header.ts";
import { type FetchedResponse, isServed } from "../../core/discovery/response.ts";
import { traverseSite } from "../../core/discovery/traverse.ts";
import { resolveUrl } from "../../core/http/url.ts";
import { decodeManifest, lintManifest } from "../../core/linter/lint-manifest.ts";
import { isOtherFormatFinding } from "../../core/linter/summary.ts";
import { DISCOVERY_RULES } from "../../core/rules/discovery/index.ts";
import { createSiteClient } from "../http/site-client.ts";
import { discoverManifest } from "./discover-manifest.ts";
import { addSource, type CheckResult, type DiscoverySummary, type ResponseSummary } from "./result.ts";

const LINK_TARGET_RULE_IDS = ["link-tag-target", "link-header-target", "link-elsewhere"];
const FILE_START = { pointer: "", line: 1, column: 1, offset: 0, length: 0 };

const summarizeResponse = ({ requestedUrl, status, redirects }: FetchedResponse): ResponseSummary => ({
  url: requestedUrl.href,
  status,
  redirects,
});
const resolveHref = (href: string | undefined, base: URL) => (href ? (resolveUrl(href, base)?.href ?? href) : null);
const getLinkHeaderTarget = ({ headers, url }: FetchedResponse) =>
  resolveHref(parseManifestLinks(headers.get("link") ?? "", url)[0], url);

function summarizeDiscovery({ page, tags, root, manifest }: DiscoveryResult, findings: Finding[]): DiscoverySummary {
  const signals = {
    wellKnown: isServed(root) ? root.requestedUrl.href : null,
    linkTag: resolveHref(tags.hrefs[0], tags.base),
    linkHeader: getLinkHeaderTarget(page) ?? getLinkHeaderTarget(manifest),
  };
  const isRootDifferent = isServed(root) && root.body !== manifest.body;
  const agree = !isRootDifferent && !findings.some(({ rule }) => LINK_TARGET_RULE_IDS.includes(rule));
  return {
    page: summarizeResponse(page),
    manifest: {
      ...summarizeResponse(manifest),
      https: manifest.url.protocol === "https:",
      contentType: manifest.headers.get("content-type") ?? null,
      allowOrigin: manifest.headers.get("access-control-allow-origin") ?? null,
    },
    signals,
    agree: Object.values(signals).filter(Boolean).length < 2 ? null : agree,
  };
}

export interface SiteCheckResult {
  /** The findings for the discovery signals, the response and the file. */
  result: CheckResult;
  /** The file's final URL, its text if it could be decoded, and the findings for that text. */
  manifest: { url: URL; text: string | undefined; report: Report };
}

function readManifest({ status, bytes, url }: FetchedResponse): SiteCheckResult["manifest"] {
  const text = status === 200 ? decodeManifest(bytes) : { ...toReport("unread", []), valid: false };
  if (typeof text !== "string") return { url, text: undefined, report: text };
  return { url, text, report: lintManifest(text, url.href) };
}

/** Discovers a site's manifest and lints it. Throws a `TargetError` if a request fails. */
export async function checkSite(siteUrl: URL, timeoutSeconds: number): Promise<SiteCheckResult> {
  const url = Object.assign(new URL(siteUrl), { hash: "" });
  const site = await discoverManifest(url, createSiteClient(timeoutSeconds));
  const manifest = readManifest(site.manifest);
  const isOtherFormat = manifest.report.findings.some(isOtherFormatFinding);
  const diagnostics = runRules(DISCOVERY_RULES, (emit) => traverseSite(site, isOtherFormat, emit));
  // These findings have no position, so a repeat (one Link header on both responses) would add no information.
  const getFindings = (source: DiscoveryLocation["source"]) =>
    groupDiagnostics(
      diagnostics.filter(({ location }) => location.source === source),
      () => FILE_START,
    ).map((finding) => ({ ...finding, count: 1, repeats: [] }));
  const findings = [
    ...addSource(site.page.url.href, getFindings("page")),
    ...addSource(manifest.url.href, [...getFindings("manifest"), ...manifest.report.findings]),
  ];
  const { kind, valid } = toReport(manifest.report.kind, findings);
  const discovery = summarizeDiscovery(site, findings);
  return { result: { source: url.href, kind, valid, findings, discovery }, manifest };
}
