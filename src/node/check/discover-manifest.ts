import type { DiscoveryResult } from "../../core/discovery/events.ts";
import { parseManifestLinks } from "../../core/discovery/link-header.ts";
import { findLinkTags } from "../../core/discovery/link-tags.ts";
import { type FetchedResponse, isServed } from "../../core/discovery/response.ts";
import { getSiteDirectory, isSameSite, isSubPathManifest, resolveUrl, WELL_KNOWN_PATH } from "../../core/http/url.ts";
import type { FetchUrl } from "../http/site-client.ts";

type FetchFile = (url: URL) => Promise<FetchedResponse>;

const CORS_HEADER = "access-control-allow-origin";
const ACCEPT_JSON = { Accept: "application/json, */*;q=0.8" };

/** Some servers send the CORS header only if the request has an Origin header. Others reject such a request. */
async function addCorsHeader(manifest: FetchedResponse, fetchUrl: FetchUrl): Promise<FetchedResponse> {
  if (!isServed(manifest) || manifest.headers.has(CORS_HEADER)) return manifest;
  const { headers } = await fetchUrl(manifest.url, { ...ACCEPT_JSON, Origin: "https://agent.example" });
  const allowedOrigin = headers.get(CORS_HEADER);
  return allowedOrigin ? { ...manifest, headers: new Map(manifest.headers).set(CORS_HEADER, allowedOrigin) } : manifest;
}

/** Returns the home page of the site that `manifestUrl` describes. */
function getHomePageUrl(manifestUrl: URL): URL {
  const directory = manifestUrl.pathname.includes("/.well-known/") ? getSiteDirectory(manifestUrl) : "/";
  return new URL(manifestUrl.origin + directory);
}

/** Returns the first candidate that is served, or else the response for the manifest's expected URL. */
async function findManifest(
  { page, tags, root }: Omit<DiscoveryResult, "manifest">,
  fetchFile: FetchFile,
): Promise<FetchedResponse> {
  const resolveSameSiteUrl = (href: string | undefined, base: URL) => {
    const url = href ? resolveUrl(href, base) : undefined;
    return url && isSameSite(page.url, url) ? url : undefined;
  };
  const tagUrl = resolveSameSiteUrl(tags.hrefs[0], tags.base);
  const headerUrl = resolveSameSiteUrl(parseManifestLinks(page.headers.get("link") ?? "", page.url)[0], page.url);
  const pageRelativeUrl = resolveSameSiteUrl(`.${WELL_KNOWN_PATH}`, page.url);
  for (const url of [tagUrl, root.requestedUrl, headerUrl, pageRelativeUrl]) {
    const response = url && (await fetchFile(url));
    if (response && isServed(response)) return response;
  }
  return tagUrl && isSubPathManifest(tagUrl, page.url) ? fetchFile(tagUrl) : root;
}

export async function discoverManifest(targetUrl: URL, fetchUrl: FetchUrl): Promise<DiscoveryResult> {
  const responsesByPath = new Map<string, FetchedResponse>();
  const fetchFile: FetchFile = async (url) => {
    const response = responsesByPath.get(url.pathname) ?? (await fetchUrl(url, ACCEPT_JSON));
    responsesByPath.set(url.pathname, response);
    return response;
  };

  const isManifestUrl = /\.json$/i.test(targetUrl.pathname);
  const page = await fetchUrl(isManifestUrl ? getHomePageUrl(targetUrl) : targetUrl, {
    Accept: "text/html, */*;q=0.8",
  });
  const targetResponse = isManifestUrl ? await fetchFile(targetUrl) : undefined;
  // Resolved against `targetUrl`, not the page's final URL, so that the manifest's own HTTPS redirect is checked.
  const root = await fetchFile(new URL(WELL_KNOWN_PATH, targetUrl));
  const signals = { page, root, tags: findLinkTags(page.body, page.url) };
  return {
    ...signals,
    manifest: await addCorsHeader(targetResponse ?? (await findManifest(signals, fetchFile)), fetchUrl),
  };
}
