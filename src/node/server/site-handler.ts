import { existsSync, readFileSync } from "node:fs";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import path from "node:path";
import type { Readable } from "node:stream";
import sirv from "sirv";
import { NOT_FOUND_PAGE } from "../../core/hosting/file-patterns.ts";
import {
  getContentType,
  getDefaultHeaders,
  getFileHeaders,
  type HeaderMap,
  type HostedSite,
} from "../../core/hosting/headers.ts";
import { isPublicFile } from "./built-site.ts";

/** A file to send, as a path relative to the site root, or a redirect. */
type Route = { file: string } | { location: string };

/** Reads the file system on each request, so that an update needs no restart. */
function findRoute(root: string, site: HostedSite, pathname: string): Route | undefined {
  const base = decodeURIComponent(site.base);
  if (!pathname.startsWith(base))
    return ["/", base.slice(0, -1)].includes(pathname) ? { location: site.base } : undefined;
  const name = pathname.slice(base.length);
  const file = pathname.endsWith("/") ? `${name}index.html` : name;
  if (isPublicFile(root, file)) return { file };
  return isPublicFile(root, `${name}/index.html`) ? { location: `${site.base}${encodeURI(name)}/` } : undefined;
}

/** Returns undefined for a malformed request target. */
function parseRequestTarget(target: string): { pathname: string; search: string } | undefined {
  try {
    // Joined rather than resolved, since `//name` is a path here and not a host.
    const url = new URL(target.startsWith("/") ? `http://site${target}` : target);
    return { pathname: decodeURIComponent(url.pathname), search: url.search };
  } catch {
    return undefined;
  }
}

/** Works around three cases that sirv mishandles. */
function prepareForSirv(request: IncomingMessage, response: ServerResponse): void {
  // sirv throws on a reversed range. Servers may ignore ranges, and no file here is large.
  delete request.headers.range;
  // sirv treats every listed encoding as accepted, even `br;q=0`.
  const encodings = request.headers["accept-encoding"]?.split(",");
  request.headers["accept-encoding"] = encodings?.filter((encoding) => !/;\s*q=0\.?0*\s*$/i.test(encoding)).join();
  // sirv leaves the file open when the client disconnects, and does not catch read errors.
  response.once("pipe", (file: Readable) => {
    file.once("error", () => response.destroy());
    response.once("close", () => file.destroy());
  });
}

export function createSiteHandler(root: string, site: HostedSite): RequestListener {
  // `dev` disables sirv's file cache, so that a file replaced since startup is not sent with its old length.
  const sendFile = sirv(root, { dev: true, etag: true, brotli: true, gzip: true, extensions: [] });
  const notFoundFile = path.join(root, NOT_FOUND_PAGE);
  const plainTextHeaders = { ...getDefaultHeaders(site), "Content-Type": getContentType(".txt") };
  const notFoundHeaders = getFileHeaders(site, NOT_FOUND_PAGE);

  const handleRequest: RequestListener = (request, response) => {
    const sendResponse = (status: number, headers: HeaderMap, body: string | Buffer) => {
      for (const name of response.getHeaderNames()) response.removeHeader(name);
      response.writeHead(status, { ...headers, "Content-Length": Buffer.byteLength(body) }).end(body);
    };
    const sendNotFound = () =>
      sendResponse(404, notFoundHeaders, existsSync(notFoundFile) ? readFileSync(notFoundFile) : "");

    if (request.method !== "GET" && request.method !== "HEAD") {
      return sendResponse(405, { ...plainTextHeaders, Allow: "GET, HEAD" }, "Only GET and HEAD are allowed.\n");
    }
    const target = parseRequestTarget(request.url ?? "");
    if (!target) return sendResponse(400, plainTextHeaders, "The URL is malformed.\n");
    const route = findRoute(root, site, target.pathname);
    if (!route) return sendNotFound();
    if ("location" in route)
      return sendResponse(301, { ...plainTextHeaders, Location: route.location + target.search }, "");

    for (const [name, value] of Object.entries(getFileHeaders(site, route.file))) response.setHeader(name, value);
    response.setHeader("Vary", "Accept-Encoding");
    request.url = `/${encodeURI(route.file)}`;
    prepareForSirv(request, response);
    sendFile(request, response, sendNotFound);
  };

  // A queued pipelined response gets no `close` event if the connection drops, so open no file until it has the socket.
  return (request, response) => {
    const startResponse = () => request.socket.destroyed || handleRequest(request, response);
    if (response.socket) startResponse();
    else response.once("socket", () => queueMicrotask(startResponse));
  };
}
