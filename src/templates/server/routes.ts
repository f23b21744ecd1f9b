import type { Request } from "express";
import { ENDPOINT_PLACEHOLDER, hasRequestBody, splitEndpoint, toPathSegment } from "../../core/http/request.ts";
import { HttpError } from "./http-error.ts";
import { compileSchema, type Schema } from "./schemas.ts";

interface ManifestTool {
  name: string;
  endpoint: string;
  method?: string;
  inputSchema?: Schema;
}
export type Route = ReturnType<typeof createRoute>;

/** Returns the tools' routes, most specific first. */
export function createRoutes(tools: ManifestTool[], handlers: object) {
  const routes = tools
    .filter((tool) => typeof tool?.endpoint === "string")
    .map((tool) => createRoute(tool, Object.hasOwn(handlers, tool.name)))
    // A fixed path without a handler stays, so that no placeholder captures it.
    .filter(({ hasHandler, pathNames }) => hasHandler || pathNames.length === 0);
  const nameByKey = new Map();
  for (const { name, key } of routes.filter(({ hasHandler }) => hasHandler)) {
    if (nameByKey.has(key)) throw new Error(`${nameByKey.get(key)} and ${name} share a method and path.`);
    nameByKey.set(key, name);
  }
  return routes.sort(
    (a, b) =>
      a.pathNames.length - b.pathNames.length ||
      b.pathLength - a.pathLength ||
      b.fixedQuery.length - a.fixedQuery.length ||
      Number(b.hasHandler) - Number(a.hasHandler),
  );
}

function createRoute({ name, endpoint, method: rawMethod, inputSchema = {} }: ManifestTool, hasHandler: boolean) {
  const method = rawMethod?.trim().toUpperCase() || "POST";
  const { origin, path, pathNames, query } = splitEndpoint(endpoint);
  const originUrl = URL.canParse(origin) ? new URL(origin) : undefined;
  // The URL parser encodes the path as clients do, and preserves the %00 marker.
  const { pathname } = new URL(`http://localhost/${path.replace(/^\//, "").replace(ENDPOINT_PLACEHOLDER, "%00")}`);
  const toPatternSource = (template: string) =>
    template
      .replace(/[$()*+.[\\\]^|]/g, "\\$&")
      // The first of two placeholders in a segment ends at their separator, which avoids backtracking.
      .replace(/%00(?=(\\?[^/])[^/]*%00)/g, "([^/$1]+)")
      .replaceAll("%00", "([^/]+)");
  const fixedQuery = query.filter((pair) => !pair.name);
  return {
    name,
    method,
    hasHandler,
    originUrl,
    key: JSON.stringify([method, originUrl, pathname, fixedQuery.map((pair) => JSON.stringify(pair)).sort()]),
    exactPattern: new RegExp(`^${toPatternSource(pathname)}$`),
    pattern: new RegExp(`^${toPatternSource(normalizePath(pathname))}$`, "i"),
    pathNames,
    pathLength: pathname.length,
    query,
    fixedQuery,
    required: Array.isArray(inputSchema.required) ? (inputSchema.required as string[]) : [],
    validate: hasHandler ? compileSchema(name, inputSchema) : () => [],
  };
}

// Express and proxies treat these variants as one path, in any letter case.
// A variant that did not match its tool would reach the app without auth.
function normalizePath(path: string) {
  return path
    .replace(/%(3\d|[46][1-9a-f]|[57][\da])/gi, decodeURIComponent)
    .replace(/\/+/g, "/")
    .replace(/\/$/, "");
}

/** Returns the routes that match the request's path and query, exact matches first. */
export function matchRoutes(routes: Route[], req: Request) {
  const [path, search] = [normalizePath(req.path), getSearchParams(req)];
  return routes
    .filter(
      ({ pattern, fixedQuery }) => pattern.test(path) && fixedQuery.every(({ key, text }) => search.has(key, text)),
    )
    .sort((a, b) => Number(b.exactPattern.test(req.path)) - Number(a.exactPattern.test(req.path)));
}

function getSearchParams(req: Request) {
  return new URLSearchParams(/^[^?#]*(\?[^#]*)/.exec(req.url)?.[1]);
}

/** Returns each path placeholder's name and its percent-encoded value. */
export function getPathValues({ pattern, pathNames }: Route, req: Request) {
  const [, ...values] = pattern.exec(normalizePath(req.path)) ?? [];
  return pathNames.map((name, index) => [name, values[index] ?? ""] as const);
}

/** Returns the URL's strings for each argument. A missing required argument has an empty array. */
export function getUrlValues(route: Route, req: Request) {
  const { method, query, required } = route;
  const search = getSearchParams(req);
  const values = new Map<string, string[]>();
  if (!hasRequestBody(method)) {
    for (const name of required) values.set(name, []);
    for (const key of new Set(search.keys())) {
      if (!query.some((pair) => pair.key === key)) values.set(key, search.getAll(key));
    }
  }
  for (const { key, name } of query) {
    if (name && (search.has(key) || required.includes(name))) values.set(name, search.getAll(key));
  }
  for (const [name, encoded] of getPathValues(route, req)) {
    try {
      values.set(name, [toPathSegment(name, decodeURIComponent(encoded))]);
    } catch (error) {
      throw new HttpError(
        400,
        error instanceof URIError ? `${name} is not properly percent-encoded.` : (error as Error).message,
      );
    }
  }
  return values;
}

interface LayerMatch {
  path: string;
  params: object;
}

/** An entry in the stack of an Express router. */
export interface Layer extends LayerMatch {
  name: string;
  match(path: string): LayerMatch | boolean;
  handle: { stack?: Layer[] };
  route?: { path: unknown; methods: Record<string, boolean> };
}

/** Classifies the first route in `stack` that Express would dispatch `method` and `path` to. */
export function findAppRoute(stack: Layer[], method: string, path: string): "literal" | "parameterized" | undefined {
  for (const layer of stack) {
    const match = layer.match(path);
    if (!match) continue;
    // Before router 2.3, the match is stored on the layer.
    const { params, path: prefix } = match === true ? layer : match;
    const { route, handle } = layer;
    // A sub-app does not expose its routes, so assume the case that keeps auth.
    if (layer.name === "mounted_app") return "parameterized";
    const hasParams = Object.keys(params).length > 0;
    if (handle.stack) {
      const kind = findAppRoute(handle.stack, method, path.slice(prefix.length).replace(/^\/*/, "/"));
      if (kind) return hasParams ? "parameterized" : kind;
    } else if (
      route &&
      [method, method === "HEAD" ? "GET" : "", "_all"].some((name) => route.methods[name.toLowerCase()])
    ) {
      // A wildcard, whose parameter is an array, is a fallback for every path.
      if (Object.values(params).some(Array.isArray)) continue;
      return hasParams || [route.path].flat().some((routePath) => typeof routePath !== "string")
        ? "parameterized"
        : "literal";
    }
  }
  return undefined;
}
