import { getProxyForUrl } from "proxy-from-env";
import { Agent, type Dispatcher, fetch, ProxyAgent } from "undici";
import { MAX_HEADER_LENGTH } from "../../core/discovery/curl-output.ts";
import { isLoopback } from "../../core/http/url.ts";
import { readBounded } from "../files/read-bounded.ts";

export interface HttpRequest {
  method?: string;
  headers?: Record<string, string>;
  body?: string | undefined;
  signal?: AbortSignal;
  /** Reading stops once past this many decoded bytes. */
  maxBytes?: number;
}

export interface HttpResponse {
  status: number;
  /** By lowercase name. */
  headers: Map<string, string>;
  bytes: Buffer;
}

export type SendRequest = (url: URL, request?: HttpRequest) => Promise<HttpResponse>;

const getProxyUrl = (url: URL) => (isLoopback(url) ? "" : getProxyForUrl(url.href));

/**
 * Returns a client that follows no redirects and honors HTTPS_PROXY, HTTP_PROXY and NO_PROXY. An aborted request
 * continues to connect, which keeps the process alive, so `lifetime` also destroys the sockets.
 */
export function createHttpClient(lifetime?: AbortSignal): SendRequest {
  const connect = lifetime ? { signal: lifetime, timeout: 0 } : {};
  const dispatchers = new Map<string, Dispatcher>();
  // An open pool would reconnect for an aborted request.
  lifetime?.addEventListener("abort", () => {
    for (const dispatcher of dispatchers.values()) void dispatcher.destroy();
  });
  const createDispatcher = (uri: string) =>
    uri
      ? new ProxyAgent({
          uri,
          proxyTunnel: false,
          proxyTls: connect,
          requestTls: connect,
          maxHeaderSize: MAX_HEADER_LENGTH,
        })
      : new Agent({ connect, maxHeaderSize: MAX_HEADER_LENGTH });

  return async (url, { method = "GET", headers, body, signal = lifetime, maxBytes } = {}) => {
    const proxy = getProxyUrl(url);
    const dispatcher = dispatchers.get(proxy) ?? createDispatcher(proxy);
    dispatchers.set(proxy, dispatcher);
    // A link or a redirect may carry a user name and password, which are not sent.
    const response = await fetch(url.origin + url.pathname + url.search, {
      method,
      headers: { "User-Agent": "webmcp-spec-browser", ...headers },
      body: body ?? null,
      signal: signal ?? null,
      redirect: "manual",
      dispatcher,
    });
    return {
      status: response.status,
      headers: new Map(response.headers),
      bytes: await readBounded(response.body ?? [], maxBytes),
    };
  };
}

const CERTIFICATE_ERROR_CODE = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/;

const NETWORK_ERROR_MESSAGES: [RegExp, string][] = [
  [/ECONNREFUSED/, "the connection was refused. Is the server running, on that port?"],
  [/ENOTFOUND/, "DNS lookup failed: the host was not found."],
  [/EAI_AGAIN/, "DNS lookup failed temporarily."],
  [
    /EPROTO|ERR_SSL_(WRONG_VERSION|PACKET_LENGTH)/,
    "the TLS handshake failed. If the server uses plain HTTP, use http://.",
  ],
  [/bad upgrade/, "the server returned HTTP 101 to a request without an Upgrade header."],
  [/ECONNRESET|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH/, "the server closed the connection."],
  [/HEADERS_OVERFLOW/, "the response headers are over 64 kB."],
  [/bad port/, "browsers block this port, which is reserved for another protocol. Use another port."],
  [/Invalid URL/, "HTTPS_PROXY or HTTP_PROXY is not an http:// or https:// URL."],
];

/** Returns the cause of a failed request, as the last clause of a sentence. */
export function describeNetworkError(error: Error): string {
  if (error.cause instanceof Error) return describeNetworkError(error.cause);
  const { code = "", name } = error as NodeJS.ErrnoException;
  const [reason = ""] = error.message.split("\n");
  if (CERTIFICATE_ERROR_CODE.test(code)) return `certificate validation failed (${reason}).`;
  if (name === "HTTPParserError") return `the response is not valid HTTP (${reason}).`;
  if (/^(Z_|ERR__ERROR)/.test(code)) return `the body does not match its Content-Encoding (${reason}).`;
  const proxyStatus = /^Proxy response \((\d+)\)/.exec(reason)?.[1];
  if (proxyStatus) return `the proxy returned HTTP ${proxyStatus}.`;
  return NETWORK_ERROR_MESSAGES.find(([pattern]) => pattern.test(`${code} ${reason}`))?.[1] ?? `${reason || code}.`;
}

/** Whether `error` arose before any of the request was sent: in DNS lookup, connecting or certificate validation. */
export function isConnectError(error: Error): boolean {
  if (error.cause instanceof Error) return isConnectError(error.cause);
  const { code = "", syscall = "" } = error as NodeJS.ErrnoException;
  return /^(connect|getaddrinfo)$/.test(syscall) || code === "ECONNREFUSED" || CERTIFICATE_ERROR_CODE.test(code);
}

/** Mentions the proxy if `url` uses one, since a connection error is then the proxy's. */
export const getProxyNotice = (url: URL): string =>
  getProxyUrl(url) ? " The request was sent through the proxy in HTTPS_PROXY or HTTP_PROXY." : "";
