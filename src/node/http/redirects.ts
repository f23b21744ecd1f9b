import { isRedirect } from "../../core/discovery/response.ts";
import { isWriteMethod } from "../../core/http/response.ts";
import { resolveUrl } from "../../core/http/url.ts";
import type { HttpResponse } from "./client.ts";

const MAX_REDIRECT_COUNT = 5;

/** One request of a redirect chain. */
export interface Hop {
  url: URL;
  method: string;
  /** The URLs that the chain has been redirected to so far. */
  redirects: string[];
}

export interface RedirectPolicy {
  send(hop: Hop): Promise<HttpResponse>;
  /** If this returns false, the redirect is the final response. */
  canFollow?(from: URL, to: URL): boolean;
  createError(reason: string, hop: Hop): Error;
}

/**
 * Returns the final response with its hop. A write is repeated only after a 307 or 308, and continues as a GET after a
 * 303. A 301 or 302 to a write is final: servers send those both instead of processing it and after processing it.
 */
export async function followRedirects(url: URL, method: string, policy: RedirectPolicy): Promise<HttpResponse & Hop> {
  let hop: Hop = { url, method, redirects: [] };
  while (hop.redirects.length <= MAX_REDIRECT_COUNT) {
    const response = await policy.send(hop);
    const isWrite = isWriteMethod(hop.method);
    const nextUrl = isRedirect(response) && resolveUrl(response.headers.get("location") ?? "", hop.url);
    if (!nextUrl || (isWrite && response.status < 303) || policy.canFollow?.(hop.url, nextUrl) === false) {
      return { ...response, ...hop };
    }
    const nextMethod = isWrite && response.status === 303 ? "GET" : hop.method;
    hop = { url: nextUrl, method: nextMethod, redirects: [...hop.redirects, nextUrl.href] };
  }
  throw policy.createError(`the site redirects more than ${MAX_REDIRECT_COUNT} times.`, hop);
}
