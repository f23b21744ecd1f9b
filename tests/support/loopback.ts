import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { text } from "node:stream/consumers";

const getContentType = (path) =>
  /\.m?js$/.test(path) ? "text/javascript" : /\.json$/.test(path) ? "application/json" : "text/html";

/**
 * Serves `routes` on a free loopback port, and records every request. A route is a body, or a function of the request
 * and the response that may return a body. Routes can be added after the server starts.
 */
export async function serveRoutes(routes = {}, tls = undefined) {
  const requests = [];
  const server = tls ? createSecureServer(tls) : createServer();
  server.on("request", async (message, response) => {
    const { pathname, search } = new URL(message.url, "http://loopback");
    const { method, headers } = message;
    const request = { method, path: pathname, search, headers, body: await text(message).catch(() => "") };
    requests.push(request);
    const route = routes[pathname];
    response.setHeader("Content-Type", getContentType(pathname));
    if (route === undefined) return response.writeHead(404).end();
    const body = typeof route === "function" ? await route(request, response) : route;
    if (typeof body === "string" || Buffer.isBuffer(body)) response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  return {
    url: `${tls ? "https" : "http"}://127.0.0.1:${port}`,
    port,
    routes,
    requests,
    [Symbol.dispose]() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Creates a route that responds with `status`, `value` as JSON, and `headers`. */
export const createJsonRoute =
  (status, value = "", headers = {}) =>
  (_, response) => {
    response.writeHead(status, { "Content-Type": "application/json", ...headers });
    return typeof value === "string" || Buffer.isBuffer(value) ? value : JSON.stringify(value);
  };
