import type { FetchedResponse } from "../../core/discovery/response.ts";
import { isSameSite } from "../../core/http/url.ts";
import { TargetError } from "../target-error.ts";
import { createHttpClient, describeNetworkError, getProxyNotice } from "./client.ts";
import { followRedirects, type Hop } from "./redirects.ts";

export type FetchUrl = (url: URL, headers: Record<string, string>) => Promise<FetchedResponse>;

/** Sends GET requests that share one deadline, and follows redirects only while they stay on the site. */
export function createSiteClient(timeoutSeconds: number): FetchUrl {
  const signal = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
  const timeoutReason = `timed out after ${timeoutSeconds} s. Raise --timeout to wait longer.`;
  const send = createHttpClient(signal);

  return async (requestedUrl, headers) => {
    const createError = (reason: string, { redirects }: Hop) =>
      new TargetError(`Cannot read ${redirects.at(-1) ?? requestedUrl.pathname}: ${reason}`);
    const response = await followRedirects(requestedUrl, "GET", {
      canFollow: isSameSite,
      createError,
      send: (hop) =>
        send(hop.url, { headers }).catch((error) => {
          throw createError(
            (signal.aborted ? timeoutReason : describeNetworkError(error)) + getProxyNotice(hop.url),
            hop,
          );
        }),
    });
    return { ...response, body: new TextDecoder().decode(response.bytes), requestedUrl };
  };
}
