export const WELL_KNOWN_PATH = "/.well-known/mcp.json";

/** `URL.parse`, which early releases of Node 20 lack. */
export function resolveUrl(reference: string, base?: URL): URL | undefined {
  return URL.canParse(reference, base?.href) ? new URL(reference, base) : undefined;
}

/** Includes 0.0.0.0, which development servers print as their host and which also connects to loopback. */
export function isLoopback({ hostname }: URL): boolean {
  return /^(127(\.\d+){3}|0\.0\.0\.0|\[::1\]|(.+\.)?localhost)$/.test(hostname);
}

export const isInsecureUrl = (url: URL): boolean => url.protocol === "http:" && !isLoopback(url);

export function isHttpsUpgrade(from: URL, to: URL): boolean {
  return from.protocol === "http:" && to.protocol === "https:" && from.hostname === to.hostname;
}

/** Whether `to` has the origin of `from`, or is the same host over HTTPS. */
export function isSameSite(from: URL, to: URL): boolean {
  return (from.protocol === to.protocol && from.host === to.host) || isHttpsUpgrade(from, to);
}

/** The directory of the site that a manifest describes: `/shop/` for `/shop/.well-known/mcp.json` or `/shop/mcp.json`. */
export function getSiteDirectory({ pathname }: URL): string {
  return pathname.slice(0, pathname.lastIndexOf("/") + 1).replace(/\/\.well-known\/$/, "/");
}

/** Whether `manifest` belongs to a site under a sub-path, of which `page` is a page. */
export function isSubPathManifest(manifest: URL, page: URL): boolean {
  const directory = getSiteDirectory(manifest);
  return directory !== "/" && isSameSite(page, manifest) && `${page.pathname}/`.startsWith(directory);
}
