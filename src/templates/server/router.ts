// Serves the tools in mcp.json, that file, and tools.js. There is nothing to
// fill in here. In an Express app, mount it at the root, after your sessions
// and ahead of your CSRF check, which agents cannot pass:
//   import * as site from "./handlers.mjs";
//   import { toolRouter } from "./router.mjs";
//   app.use(toolRouter(site));
import { readFileSync } from "node:fs";
import querystring from "node:querystring";
import type { NextFunction, Request, RequestHandler, Response } from "express";
import express from "express";
import { ipKeyGenerator, rateLimit } from "express-rate-limit";
import { hasRequestBody } from "../../core/http/request.ts";
import { readAuth } from "../../core/manifest/auth.ts";
import { isPathArgument, readArguments } from "./arguments.ts";
import { createAuthGuard } from "./auth.ts";
import { HttpError } from "./http-error.ts";
import {
  createRoutes,
  findAppRoute,
  getPathValues,
  getUrlValues,
  type Layer,
  matchRoutes,
  type Route,
} from "./routes.ts";
import type { Site } from "./site.ts";

/** With `isStandalone` there is no app to share paths with, so every match is a tool call. */
export function toolRouter(site: Site, { isStandalone = false } = {}) {
  const readFile = (name: string) => readFileSync(new URL(name, import.meta.url));
  const manifestText = new TextDecoder().decode(readFile("mcp.json"));
  const manifest = JSON.parse(manifestText);
  const guard = createAuthGuard(readAuth(manifest), site);
  const routes = createRoutes(manifest.tools, site.handlers);
  const readJson = promisifyMiddleware(express.json({ limit: "100kb", strict: false }));

  // The limit is per caller, so anonymous requests cannot lock out a valid key.
  const limitRate = promisifyMiddleware(
    rateLimit({
      windowMs: 60_000,
      limit: site.callsPerMinute,
      keyGenerator: (req, res) => res.locals.callerId ?? ipKeyGenerator(req.ip ?? ""),
      handler: (_req, _res, next) => next(new HttpError(429, "Too many calls. Try again in a minute.")),
    }),
  );

  async function callTool(route: Route, req: Request, res: Response) {
    const caller = await guard.identifyCaller(req);
    const identity = caller.visitor || caller.agent;
    if (identity)
      res.locals.callerId = JSON.stringify([
        Object.keys(caller),
        (typeof identity === "object" && identity.id) || identity,
      ]);
    await limitRate(req, res);
    if (!identity) guard.assertAnonymousAllowed(res);

    const hasBody = hasRequestBody(route.method) && req.is("json") !== null && req.get("Content-Length") !== "0";
    if (hasBody && !req.is("json")) throw new HttpError(415, "Send Content-Type: application/json.");
    if (hasBody) await readJson(req, res);
    const input = readArguments(route, hasBody ? req.body : {}, getUrlValues(route, req));

    const result = await site.handlers[route.name]?.(input, { ...caller, req });
    if (result === undefined) throw new Error(`${route.name} returned undefined.`);
    if (result === null) res.status(204).end();
    else res.json(result);
  }

  function setCorsHeaders(req: Request, res: Response, method: string) {
    res.vary("Origin");
    if (!site.allowedOrigins.includes(req.get("Origin") ?? "")) return;
    res.set({
      "Access-Control-Allow-Origin": req.get("Origin"),
      "Access-Control-Allow-Methods": method,
      "Access-Control-Allow-Headers": ["Content-Type", ...guard.headers].join(", "),
      "Access-Control-Expose-Headers": "Link, Retry-After",
    });
  }

  /** Returns the routes that match the request, those for its own host first. */
  function findRoutes(req: Request) {
    const matches = matchRoutes(routes, req);
    const hostname = req.hostname?.toLowerCase().replace(/\.$/, "");
    const isLocalRoute = ({ originUrl }: Route) => !originUrl || site.ownOrigins?.includes(originUrl.origin);
    return [
      ...matches.filter((route) => route.originUrl && route.originUrl.hostname === hostname),
      ...matches.filter(isLocalRoute),
      ...(isStandalone ? matches : []),
    ];
  }

  function classifyAppRoute(req: Request, method: string) {
    // An Express 4 app has _router, and throws on router.
    const { stack } = (req.app._router ?? req.app.router) as { stack: Layer[] };
    try {
      return findAppRoute(
        stack.filter(({ handle }) => handle !== (router as unknown)),
        method,
        req.path,
      );
    } catch {
      return "parameterized"; // A malformed parameter, or unknown internals: keep auth.
    }
  }

  // /products/{id} also matches the app's /products/new and /products/logo.png.
  function isToolCall(route: Route, req: Request) {
    if (isStandalone || route.pathNames.length === 0) return true;
    const appRoute = classifyAppRoute(req, route.method);
    if (appRoute === "literal") return false;
    // The app's /products/:id must not get a variant of a valid id without auth.
    const isLenient = appRoute === "parameterized";
    return getPathValues(route, req).every(([name, encoded]) =>
      isPathArgument(route, name, querystring.unescape(encoded), isLenient),
    );
  }

  const router = express.Router();
  router.get("/.well-known/mcp.json", (_req, res) => {
    res.set("Access-Control-Allow-Origin", "*"); // The manifest is public.
    res.set("Access-Control-Expose-Headers", "Link");
    res.type("json").send(manifestText);
  });
  router.get("/tools.js", (req, res, next) => {
    if (classifyAppRoute(req, "GET") === "literal") next();
    else res.type("js").send(readFile("tools.js"));
  });
  router.use((req, res, next) => {
    // A preflight is handled before auth: it never carries credentials.
    const preflightMethod = req.method === "OPTIONS" && req.get("Access-Control-Request-Method");
    const method = preflightMethod || req.method;
    const matches = findRoutes(req);
    const findRoute = (name: string) => matches.find((route) => route.method === name && isToolCall(route, req));
    // Express dispatches HEAD to GET routes, so it needs the same auth.
    const route = findRoute(method) ?? (method === "HEAD" ? findRoute("GET") : undefined);
    if (!route?.hasHandler) {
      res.locals.toolMethods = [...new Set(matches.filter((match) => match.hasHandler).map((match) => match.method))];
      return next();
    }
    res.set({ "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff" });
    setCorsHeaders(req, res, route.method);
    if (preflightMethod) res.status(204).end();
    else callTool(route, req, res).catch(next);
  });
  return router.use(sendError);
}

function promisifyMiddleware(middleware: RequestHandler) {
  return (req: Request, res: Response) =>
    new Promise((resolve, reject) => middleware(req, res, (error) => (error ? reject(error) : resolve(null))));
}

// Express sets `expose` on the errors of its body parser.
function sendError(error: HttpError & { expose?: boolean }, _req: Request, res: Response, next: NextFunction) {
  if (res.headersSent) return next(error);
  const isExposed = error.expose || error instanceof HttpError;
  if (!isExposed) console.error(error);
  res.status(isExposed ? error.status : 500);
  res.json({ error: isExposed ? error.message : "Internal server error. Try again." });
}
