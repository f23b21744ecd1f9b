// Emits the events of a live site or of pasted curl output, for the discovery rules.
import type { Emit } from "../diagnostics/run-rules.ts";
import { getSiteDirectory, isSubPathManifest, resolveUrl, WELL_KNOWN_PATH } from "../http/url.ts";
import type { CurlOutput } from "./curl-output.ts";
import type { DiscoveryEvents, DiscoveryLocation, DiscoveryResult } from "./events.ts";
import { parseManifestLinks } from "./link-header.ts";
import { type DiscoveryResponse, getFinalUrl, isRedirect } from "./response.ts";

type EmitEvent = Emit<DiscoveryEvents>;

const UNKNOWN_ORIGIN = new URL("https://unknown.invalid");

function emitUnfollowedRedirect(response: DiscoveryResponse, source: DiscoveryLocation["source"], emit: EmitEvent) {
  emit("unfollowedRedirect", {
    href: response.headers.get("location") ?? "",
    fromUrl: getFinalUrl(response),
    status: response.status,
    location: { source, header: "location" },
  });
}

function traverseManifestResponse(response: DiscoveryResponse, emit: EmitEvent) {
  let url = response.requestedUrl;
  for (const href of response.redirects) {
    const toUrl = resolveUrl(href, url);
    emit("followedRedirect", { href, fromUrl: url, toUrl });
    url = toUrl;
  }
  if (isRedirect(response)) emitUnfollowedRedirect(response, "manifest", emit);
  else emit("manifestResponse", { ...response, url });
}

function traverseLinkHeader({ headers }: DiscoveryResponse, contextUrl: URL, expectedPath: string, emit: EmitEvent) {
  const value = headers.get("link") ?? "";
  const hrefs = parseManifestLinks(value, contextUrl);
  emit("linkHeader", { value, hrefs, expectedPath });
  for (const href of hrefs) {
    const location = { source: "page", header: "link" } as const;
    emit("link", {
      signal: "header",
      href,
      targetUrl: resolveUrl(href, contextUrl),
      contextUrl,
      expectedPath,
      location,
    });
  }
}

export function traverseSite(site: DiscoveryResult, isOtherFormat: boolean, emit: EmitEvent): void {
  const { page, tags, manifest } = site;
  const { requestedUrl } = manifest;
  const expectedPath = isSubPathManifest(requestedUrl, page.url) ? requestedUrl.pathname : WELL_KNOWN_PATH;
  emit("site", { ...site, expectedPath, isOtherFormat });
  if (isRedirect(page)) emitUnfollowedRedirect(page, "page", emit);
  else {
    for (const href of tags.hrefs) {
      const targetUrl = resolveUrl(href, tags.base);
      emit("link", {
        signal: "tag",
        href,
        targetUrl,
        contextUrl: page.url,
        expectedPath,
        location: { source: "page" },
      });
    }
  }
  for (const response of [page, manifest]) traverseLinkHeader(response, response.url, expectedPath, emit);
  traverseManifestResponse(manifest, emit);
}

export function traverseCurlOutput(output: CurlOutput, emit: EmitEvent): void {
  traverseManifestResponse(output, emit);
  const url = getFinalUrl(output);
  // Without a request URL, assume that the first link has the manifest's origin and directory.
  const [href = ""] = parseManifestLinks(output.headers.get("link") ?? "", url);
  const manifestUrl = url ?? resolveUrl(href, UNKNOWN_ORIGIN) ?? UNKNOWN_ORIGIN;
  const expectedPath = getSiteDirectory(manifestUrl) === "/" ? WELL_KNOWN_PATH : manifestUrl.pathname;
  traverseLinkHeader(output, manifestUrl, expectedPath, emit);
  emit("curlOutput", output);
}
