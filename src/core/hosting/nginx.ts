import { formatBlock, joinLines, quoteConfigValue } from "./config-text.ts";
import { escapeRegExp, NOT_FOUND_PAGE, PRIVATE_FILES, toRegExpSource, WELL_KNOWN_DIRECTORY } from "./file-patterns.ts";
import {
  CONTENT_TYPES,
  DEFAULT_CONTENT_TYPE,
  FILE_GROUPS,
  getDefaultHeaders,
  type HeaderMap,
  type HostedSite,
} from "./headers.ts";

export function generateNginxConfig(site: HostedSite): string {
  // nginx matches locations against the decoded path.
  const base = decodeURIComponent(site.base);
  const formatLocationBlock = (expression: string, lines: string[]) =>
    formatBlock(`location ~ ${quoteConfigValue(`^${escapeRegExp(base)}${expression}$`)}`, lines);
  // A location with its own add_header inherits none, so each repeats the defaults.
  const formatHeaderDirectives = (headers: HeaderMap) =>
    Object.entries({ ...getDefaultHeaders(site), ...headers }).map(
      ([name, value]) => `add_header ${name} ${quoteConfigValue(value)} always;`,
    );
  const baseRedirect = formatBlock(`location = ${quoteConfigValue(base.slice(0, -1))}`, [
    "absolute_redirect off;",
    `return 301 ${quoteConfigValue(`${site.base}$is_args$args`)};`,
  ]);

  return joinLines([
    `# Include this file in a server block. The site's files belong in ROOT${base}, where ROOT is that block's root.`,
    ...(base === "/" ? [] : baseRedirect),
    ...formatBlock(`location ^~ ${quoteConfigValue(base)}`, [
      "index index.html;",
      "absolute_redirect off;",
      "autoindex off;",
      "charset off;",
      "expires off;",
      "gzip_static on;",
      "gzip_vary on;",
      `error_page 403 404 =404 ${quoteConfigValue(base + NOT_FOUND_PAGE)};`,
      `default_type ${DEFAULT_CONTENT_TYPE};`,
      ...formatBlock(
        "types",
        Object.entries(CONTENT_TYPES).map(([extension, type]) => `${quoteConfigValue(type)} ${extension};`),
      ),
      ...formatHeaderDirectives({}),
      ...formatLocationBlock(`(?!${escapeRegExp(WELL_KNOWN_DIRECTORY)})${toRegExpSource(PRIVATE_FILES)}`, [
        "return 404;",
      ]),
      ...FILE_GROUPS.flatMap(({ patterns, headers }) =>
        formatLocationBlock(toRegExpSource(patterns), formatHeaderDirectives(headers)),
      ),
    ]),
  ]);
}
