import type { RemoteCall } from "../../../ui/channel.ts";
import { type PlaygroundCalls, STORE_ORIGIN } from "./protocol.ts";

/** Resolves `reference` as if the user's page were at the root of the demo store. */
export function resolveStoreUrl(reference: string): URL {
  const url = new URL(reference, STORE_ORIGIN);
  return url.origin === location.origin ? new URL(STORE_ORIGIN + url.pathname + url.search) : url;
}

export function createStoreFetch(call: RemoteCall<PlaygroundCalls>): typeof fetch {
  return async (resource, options) => {
    const url = resolveStoreUrl(resource instanceof Request ? resource.url : String(resource));
    if (/^(data|blob):$/.test(url.protocol)) return fetch(resource, options);
    const request = new Request(resource, options);
    const { status, contentType, body } = await call(
      "fetch",
      { method: request.method, url: url.href, body: await request.text() },
      // `request.signal` stops following `options.signal` once the request is garbage collected.
      options?.signal ?? request.signal,
    );
    return new Response(body, { status, headers: { "Content-Type": contentType } });
  };
}
