import { createPagePolicy, FRAMING_POLICY } from "./content-security-policy.ts";
import { matchesAnyPattern } from "./file-patterns.ts";

/** Metadata that a build writes for the server. */
export interface HostedSite {
  /** The SITE_URL of the build, absent when it works at any origin's root. */
  url: string | undefined;
  /** Percent-encoded; starts and ends with a slash. */
  base: string;
}

export type HeaderMap = Record<string, string>;

/**
 * Deliberately omitted: Strict-Transport-Security, which is the host's decision; Cross-Origin-Opener-Policy, which
 * logs an error on plain HTTP; and Origin-Agent-Cluster and the `tools` permission, which can disable WebMCP.
 */
export function getSiteHeaders({ base }: HostedSite): HeaderMap {
  return {
    // The other directives are in each page's `meta` element. Hashes here would tie the server configuration to one build.
    "Content-Security-Policy": FRAMING_POLICY,
    Link: `<${base}.well-known/mcp.json>; rel="mcp-manifest"`,
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "strict-origin-when-cross-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "SAMEORIGIN",
  };
}

export const getDefaultHeaders = (site: HostedSite): HeaderMap => ({
  ...getSiteHeaders(site),
  "Cache-Control": "no-cache",
});

const IMMUTABLE = { "Cache-Control": "public, max-age=31536000, immutable" };

/** Workers and SVG files have no `meta` element, so they get the full CSP as a header. */
const NO_INLINE_CODE = {
  "Content-Security-Policy": `${createPagePolicy({ scripts: [], styles: [] })}; ${FRAMING_POLICY}`,
};

/** Headers added to the defaults. No file may match two groups, because hosts merge them differently. */
export const FILE_GROUPS: { name: string; patterns: string[]; headers: HeaderMap }[] = [
  {
    name: "hashed",
    patterns: ["_astro/*", "scripts/*", "pagefind/index/*", "pagefind/fragment/*", "pagefind/*.pf_meta"],
    headers: { ...IMMUTABLE, ...NO_INLINE_CODE },
  },
  {
    // Each playground run reloads this file. No CSP directive blocks WebRTC; in Chromium 156 this header does.
    name: "frame",
    patterns: ["playground/sandbox-*"],
    headers: { ...IMMUTABLE, "Connection-Allowlist": "()" },
  },
  { name: "images", patterns: ["*.svg"], headers: NO_INLINE_CODE },
  {
    name: "public",
    patterns: [".well-known/mcp.json", "schema/mcp.json", "pages.json", "llms*.txt", "*.md"],
    headers: { "Access-Control-Allow-Origin": "*" },
  },
];

/** Keyed by file extension. Servers' default MIME tables differ, and usually lack Markdown or omit the charset. */
export const CONTENT_TYPES: Record<string, string> = {
  css: "text/css; charset=utf-8",
  html: "text/html; charset=utf-8",
  ico: "image/x-icon",
  jpeg: "image/jpeg",
  jpg: "image/jpeg",
  js: "text/javascript; charset=utf-8",
  json: "application/json",
  md: "text/markdown; charset=utf-8",
  png: "image/png",
  svg: "image/svg+xml",
  tgz: "application/gzip",
  txt: "text/plain; charset=utf-8",
  webp: "image/webp",
  xml: "application/xml",
  zip: "application/zip",
};
export const DEFAULT_CONTENT_TYPE = "application/octet-stream";

export const getContentType = (file: string): string =>
  CONTENT_TYPES[file.slice(file.lastIndexOf(".") + 1)] ?? DEFAULT_CONTENT_TYPE;

/** `file` is a path relative to the site root, such as `manifest/index.html`. */
export function getFileHeaders(site: HostedSite, file: string): HeaderMap {
  return {
    ...getDefaultHeaders(site),
    ...FILE_GROUPS.find(({ patterns }) => matchesAnyPattern(patterns, file))?.headers,
    "Content-Type": getContentType(file),
  };
}
