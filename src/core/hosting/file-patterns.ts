// A pattern is a path relative to the site root. `*` matches any text, including slashes, as in `_headers`.

export const NOT_FOUND_PAGE = "404.html";
export const HOSTING_DIRECTORY = "_hosting";
export const SITE_METADATA_FILE = `${HOSTING_DIRECTORY}/site.json`;

/** Files that are never served, unless they are in `WELL_KNOWN_DIRECTORY`. */
export const PRIVATE_FILES = [".*", "*/.*", "_headers", `${HOSTING_DIRECTORY}*`, "*.br", "*.gz"];
export const WELL_KNOWN_DIRECTORY = ".well-known/";

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Returns an unanchored regular expression in the syntax that JavaScript, nginx and Caddy share. */
export function toRegExpSource(patterns: string[]): string {
  return `(?:${patterns.map((pattern) => pattern.split("*").map(escapeRegExp).join(".*")).join("|")})`;
}

export const matchesAnyPattern = (patterns: string[], file: string): boolean =>
  new RegExp(`^${toRegExpSource(patterns)}$`).test(file);

export const isPrivateFile = (file: string): boolean =>
  matchesAnyPattern(PRIVATE_FILES, file) && !file.startsWith(WELL_KNOWN_DIRECTORY);
