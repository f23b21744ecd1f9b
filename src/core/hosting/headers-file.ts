import { joinLines } from "./config-text.ts";
import { FILE_GROUPS, getContentType, getSiteHeaders, type HeaderMap, type HostedSite } from "./headers.ts";

const formatHeaderLines = (headers: HeaderMap) => Object.entries(headers).map(([name, value]) => `  ${name}: ${value}`);

/** By default, the hosts may omit the charset for these files. */
const getTextTypeHeader = (pattern: string): HeaderMap =>
  /\.(md|txt)$/.test(pattern) ? { "Content-Type": getContentType(pattern) } : {};

/**
 * Generates `_headers` for Netlify and Cloudflare Pages. Cloudflare joins the values from all matching rules, which is
 * valid only for a CSP. The default Cache-Control is therefore omitted; both hosts revalidate by default.
 */
export function generateHeadersFile(site: HostedSite): string {
  const formatRule = (pattern: string, headers: HeaderMap) => [site.base + pattern, ...formatHeaderLines(headers)];
  return joinLines([
    ...formatRule("*", getSiteHeaders(site)),
    ...FILE_GROUPS.flatMap(({ patterns, headers }) =>
      patterns.flatMap((pattern) => formatRule(pattern, { ...headers, ...getTextTypeHeader(pattern) })),
    ),
  ]);
}
