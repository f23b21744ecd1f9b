import { resolveUrl } from "../http/url.ts";

/** The final response of a redirect chain. */
export interface DiscoveryResponse {
  /** Undefined for pasted output that omits the command. */
  requestedUrl: URL | undefined;
  /** The `Location` of each redirect that was followed. */
  redirects: string[];
  status: number;
  /** By lowercase name. */
  headers: Map<string, string>;
  body: string;
}

export interface FetchedResponse extends DiscoveryResponse {
  requestedUrl: URL;
  /** The URL after redirects. */
  url: URL;
  /** The undecoded body, which may not be UTF-8. */
  bytes: Uint8Array;
}

export const isRedirect = ({ status, headers }: Pick<DiscoveryResponse, "status" | "headers">): boolean =>
  [301, 302, 303, 307, 308].includes(status) && headers.has("location");

/** Whether the response is a file, rather than an error or an HTML fallback page. */
export const isServed = ({ status, body }: DiscoveryResponse): boolean => status === 200 && !/^\s*</.test(body);

export const getFinalUrl = ({ requestedUrl, redirects }: DiscoveryResponse): URL | undefined =>
  redirects.reduce((url, location) => resolveUrl(location, url), requestedUrl);
