import { formatBlock, joinLines, quoteConfigValue } from "./config-text.ts";
import { escapeRegExp, NOT_FOUND_PAGE, PRIVATE_FILES, toRegExpSource, WELL_KNOWN_DIRECTORY } from "./file-patterns.ts";
import {
  CONTENT_TYPES,
  DEFAULT_CONTENT_TYPE,
  FILE_GROUPS,
  getContentType,
  getDefaultHeaders,
  type HeaderMap,
  type HostedSite,
} from "./headers.ts";

const formatHeaderDirectives = (matcher: string, headers: HeaderMap) =>
  Object.entries(headers).map(([name, value]) => `header ${matcher} ${name} ${quoteConfigValue(value)}`);

const formatFileServer = (...options: string[]) => formatBlock("file_server", ["precompressed br gzip", ...options]);

export function generateCaddyConfig(site: HostedSite): string {
  // Caddy matches against the decoded path.
  const base = decodeURIComponent(site.base);
  const formatPathMatcher = (patterns: string[]) =>
    `path_regexp ${quoteConfigValue(`^${escapeRegExp(base)}${toRegExpSource(patterns)}$`)}`;
  const formatHeaderRule = (name: string, patterns: string[], headers: HeaderMap) => [
    `@${name} ${formatPathMatcher(patterns)}`,
    ...formatHeaderDirectives(`@${name}`, headers),
  ];
  const formatNotFoundRoute = (matcher: string) =>
    formatBlock(`route ${matcher}`, [
      `rewrite * ${quoteConfigValue(base + NOT_FOUND_PAGE)}`,
      // With these request headers, Caddy would send status 404 without a body.
      ...["If-None-Match", "If-Modified-Since"].map((name) => `request_header -${name}`),
      ...formatHeaderDirectives("*", { "Content-Type": getContentType(NOT_FOUND_PAGE) }),
      ...formatFileServer("status 404"),
    ]);

  // Caddy 2.6's own redirect drops the query string.
  const prefix = `^${escapeRegExp(base.slice(0, -1))}`;
  const redirectTarget = `${site.base.slice(0, -1)}{re.slashless.1}/`;
  const trailingSlashRedirect = [
    ...formatBlock("@slashless", [
      `path_regexp slashless ${quoteConfigValue(`${prefix}((?:/[\\w.-]+)*)$`)}`,
      "file {path}/index.html",
    ]),
    ...formatBlock("route @slashless", [
      '@query not vars {query} ""',
      `redir @query ${redirectTarget}?{query} 301`,
      `redir * ${redirectTarget} 301`,
    ]),
  ];

  return joinLines([
    `# Import this file in a site block. The site's files belong in ROOT${base}, where ROOT is that block's root.`,
    `@webmcp_spec_browser path_regexp ${quoteConfigValue(`${prefix}(?:/|$)`)}`,
    ...formatBlock(
      "handle @webmcp_spec_browser",
      // Inside a route, directives run in the order written.
      formatBlock("route", [
        ...formatHeaderDirectives("*", { ...getDefaultHeaders(site), Vary: "Accept-Encoding" }),
        ...formatBlock("@private", [
          formatPathMatcher(PRIVATE_FILES),
          `not ${formatPathMatcher([`${WELL_KNOWN_DIRECTORY}*`])}`,
        ]),
        ...formatNotFoundRoute("@private"),
        ...trailingSlashRedirect,
        `@directory ${formatPathMatcher(["", "*/"])}`,
        "rewrite @directory {path}index.html",
        "@missing not file {path}",
        ...formatNotFoundRoute("@missing"),
        ...FILE_GROUPS.flatMap(({ name, patterns, headers }) => formatHeaderRule(name, patterns, headers)),
        ...formatHeaderDirectives("*", { "Content-Type": DEFAULT_CONTENT_TYPE }),
        ...Object.entries(CONTENT_TYPES).flatMap(([extension, type]) =>
          formatHeaderRule(extension, [`*.${extension}`], { "Content-Type": type }),
        ),
        ...formatFileServer(),
      ]),
    ),
  ]);
}
