import { ENDPOINT_PLACEHOLDER } from "./request.ts";

/** A path that is already normalized, and needs no URL parsing. */
const SIMPLE_PATH = /^\/\w[\w/-]*$/;

/**
 * Returns what a server distinguishes endpoints by: the origin unless its host is `ownHost`, the normalized path with
 * unnamed placeholders, and the sorted fixed query.
 */
export function getRouteTarget(endpoint: string, ownHost = "a.invalid"): string {
  const base = `https://${ownHost}`;
  const template = endpoint.replace(ENDPOINT_PLACEHOLDER, "%00");
  if (SIMPLE_PATH.test(endpoint) || !URL.canParse(template, base)) return endpoint;
  const url = new URL(template, base);
  url.hash = "";
  url.search = `${new URLSearchParams([...url.searchParams].filter(([, value]) => value !== "\0").sort())}`;
  return url.href.replace(`${base}/`, "/").replaceAll("%00", "{}");
}
