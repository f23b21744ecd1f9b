import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

export const WELL_KNOWN = "/.well-known/mcp.json";
export const MANIFEST = readFileSync("content/examples/store/mcp.json", "utf8");
const JSON_HEADERS = { "Content-Type": "application/json", "Access-Control-Allow-Origin": "*" };

export const createRoute = (status, headers, body) => (_request, response) =>
  response.writeHead(status, headers).end(body);
export const createRedirectRoute = (location) => createRoute(301, { Location: location });
export const createManifestRoute = (headers, body = MANIFEST) =>
  createRoute(200, { ...JSON_HEADERS, ...headers }, body);
export const createPageRoute = (href, headers) =>
  createRoute(
    200,
    { "Content-Type": "text/html", ...headers },
    `<!doctype html><title>Shop</title>${href ? `<link rel="mcp-manifest" href="${href}">` : ""}<h1>Shop</h1>`,
  );
export const createLinkHeader = (href) => ({ Link: `<${href}>; rel="mcp-manifest"` });

/** Serves a valid site on loopback, with `overrides` for its routes (null removes one), and records the requests. */
export async function startSite(overrides = {}, server = createServer()) {
  const routes = { "/": createPageRoute(WELL_KNOWN), [WELL_KNOWN]: createManifestRoute(), ...overrides };
  const requests = [];
  server.on("request", (request, response) => {
    requests.push(`${request.method} ${request.url}`);
    (routes[request.url.split("?")[0]] ?? createRoute(404))(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  return { host, url: `http://${host}`, requests };
}
