import type { CurlOutput } from "./curl-output.ts";
import type { LinkTags } from "./link-tags.ts";
import type { DiscoveryResponse, FetchedResponse } from "./response.ts";

/** The responses of a live site. */
export interface DiscoveryResult {
  page: FetchedResponse;
  tags: LinkTags;
  /** The response for the well-known path at the origin's root. */
  root: FetchedResponse;
  /** The file to validate, which is `root` on most sites. */
  manifest: FetchedResponse;
}

export interface DiscoveryLocation {
  /** Selects the URL that a live site's finding names. All discovery signals belong to the page. */
  source: "page" | "manifest";
  /** A lowercase header name. In pasted output, it selects the finding's line; the default is the status line. */
  header?: string;
}

/** A link tag or a link in a `Link` header, with the relation `mcp-manifest`. */
export interface ManifestLink {
  signal: "tag" | "header";
  href: string;
  /** Undefined if `href` is not a valid URL reference. */
  targetUrl: URL | undefined;
  /** The URL of the response that contains the link. */
  contextUrl: URL;
  /** The well-known path, or the manifest's path on a site under a sub-path. */
  expectedPath: string;
  location: DiscoveryLocation;
}

/** What a discovery rule can listen for. A URL is undefined where pasted output does not show it. */
export interface DiscoveryEvents {
  /** Only for a live site. `isOtherFormat` is true if the file is, for example, an MCP server card. */
  site: DiscoveryResult & { expectedPath: string; isOtherFormat: boolean };
  /** Only for pasted output. */
  curlOutput: CurlOutput;
  /** Each redirect that the manifest request followed. */
  followedRedirect: { href: string; fromUrl: URL | undefined; toUrl: URL | undefined };
  /** A final response, for the page or the manifest, that is still a redirect. */
  unfollowedRedirect: { href: string; fromUrl: URL | undefined; status: number; location: DiscoveryLocation };
  /** The manifest's final response, unless it is a redirect. */
  manifestResponse: DiscoveryResponse & { url: URL | undefined };
  /** Each response's `Link` header, which is empty if absent, with the manifest links parsed from it. */
  linkHeader: { value: string; hrefs: string[]; expectedPath: string };
  link: ManifestLink;
}
