import { existsSync, statSync } from "node:fs";
import path from "node:path";
import tlds from "tlds" with { type: "json" };
import { isLoopback, resolveUrl } from "../../core/http/url.ts";
import { TargetError } from "../target-error.ts";

export type Target = { type: "stdin" } | { type: "file"; path: string } | { type: "site"; url: URL };

const MANIFEST_PATHS = [
  ".well-known/mcp.json",
  "public/.well-known/mcp.json",
  "static/.well-known/mcp.json",
  "mcp.json",
];
const HOST =
  /^(localhost|\[[\da-f:]+\]|\d+(\.\d+){3}|([\p{L}\d-]+\.)+\p{L}[\p{L}\d-]+|[\w-]+(?=:\d))(:\d+)?(?=[/?#]|$)/iu;
const PRIVATE_DOMAINS = ["localhost", "example", "test", "local", "internal", "lan", "home", "corp", "intranet"];
/** Top-level domains that are more often file extensions. */
const FILE_EXTENSIONS = ["md", "zip", "map", "new", "data", "save"];

/** A mistyped file name must not be sent to the network, so a host without a port needs a known top-level domain. */
function hasTopLevelDomain(host: string): boolean {
  const suffix = /\.(\p{L}[^.:]*)$/u.exec(host)?.[1]?.toLowerCase();
  if (!suffix || suffix.startsWith("xn--")) return true;
  return !FILE_EXTENSIONS.includes(suffix) && (tlds.includes(suffix) || PRIVATE_DOMAINS.includes(suffix));
}

const CREDENTIALS_IN_URL_MESSAGE =
  "The URL must not contain a user name and password. Only the inspect command supports HTTP Basic authentication: set BASIC_AUTH_USERNAME and BASIC_AUTH_PASSWORD.";

/** Removes credentials from `argument`, up to the last `@`, since a password can contain any character. */
export const redactPassword = (argument: string): string =>
  argument.replace(/^([a-z][a-z\d+.-]*:\/\/)?(?:(?![a-z]:[\\/])[^/\\:]*:(?!\/\/|\d+\/).*|(?<=\/\/)[^/]*)@/is, "$1");

function createSiteTarget(href: string): Target {
  const url = resolveUrl(href);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new TargetError("Invalid URL: expected an http:// or https:// URL.");
  if (url.username || url.password) throw new TargetError(CREDENTIALS_IN_URL_MESSAGE);
  return { type: "site", url };
}

function findManifestFile(directory: string): string {
  const file = MANIFEST_PATHS.map((manifestPath) => path.join(directory, manifestPath)).find(existsSync);
  if (file) return file;
  throw new TargetError(`No manifest found in the directory. Searched: ${MANIFEST_PATHS.join(", ")}.`);
}

/** An existing path takes precedence over a host of the same name. `resolveDirectory` maps a directory to a path. */
export function resolveTarget(argument: string, resolveDirectory = findManifestFile): Target {
  if (argument === "-") return { type: "stdin" };
  if (/^[a-z][a-z\d+.-]+:\/\//i.test(argument)) return createSiteTarget(argument);
  if (existsSync(argument)) {
    return { type: "file", path: statSync(argument).isDirectory() ? resolveDirectory(argument) : argument };
  }
  if (redactPassword(argument) !== argument) throw new TargetError(CREDENTIALS_IN_URL_MESSAGE);
  const host = HOST.exec(argument)?.[0];
  const httpUrl = host && hasTopLevelDomain(host) && resolveUrl(`http://${argument}`);
  if (!httpUrl) throw new TargetError("No such file or directory.");
  return createSiteTarget(`${isLoopback(httpUrl) ? "http" : "https"}://${argument}`);
}
