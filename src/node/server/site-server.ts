import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { readSiteMetadata } from "./built-site.ts";
import { createSiteHandler } from "./site-handler.ts";

export const DEFAULT_HOST = "127.0.0.1";

/** Browsers cannot open a wildcard IP address, so the returned URL uses the loopback address instead. */
const LOOPBACK_BY_WILDCARD: Record<string, string> = { "0.0.0.0": DEFAULT_HOST, "::": "::1" };

export interface ServeOptions {
  /** A build's output directory, or a function that creates one. The function is called once the port is bound. */
  root: string | (() => Promise<string>);
  port: number;
  host?: string;
}

export interface RunningSite {
  /** The home page's URL, with the build's base path. */
  url: string;
  close(): void;
}

export async function serveSite({ root, port, host = DEFAULT_HOST }: ServeOptions): Promise<RunningSite> {
  const earlyRequests: Parameters<RequestListener>[] = [];
  let handleRequest: RequestListener = (...args) => earlyRequests.push(args);
  const server = createServer((request, response) => handleRequest(request, response)).listen(port, host);
  const close = () => server.close().closeAllConnections();
  await once(server, "listening");
  try {
    const directory = typeof root === "string" ? root : await root();
    const site = readSiteMetadata(directory);
    handleRequest = createSiteHandler(directory, site);
    for (const args of earlyRequests.splice(0)) handleRequest(...args);
    const hostname = LOOPBACK_BY_WILDCARD[host] ?? host;
    const url = `http://${isIPv6(hostname) ? `[${hostname}]` : hostname}:${(server.address() as AddressInfo).port}${site.base}`;
    return { url, close };
  } catch (error) {
    close();
    throw error;
  }
}
