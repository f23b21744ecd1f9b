import { serveRoutes } from "../../support/loopback.ts";

export const KEY_AUTH = { type: "apiKey", in: "header", name: "X-API-Key" };

export const createTool = (name, overrides = {}) => ({
  name,
  description: "Does one thing for a test. Use it in that test. Returns the response.",
  endpoint: `/${name}`,
  inputSchema: { type: "object", properties: {} },
  ...overrides,
});

export const createManifest = (tools, auth) => ({
  name: "Site",
  description: "A site.",
  version: "1.0.0",
  auth,
  tools,
});

/** A site whose manifest has a tool for each of `endpoints`, unless `tools` are given. `auth` may depend on its URL. */
export async function serveToolSite(
  endpoints,
  { auth, tools = Object.keys(endpoints).map((name) => createTool(name)) } = {},
) {
  const site = await serveRoutes({
    "/": '<!doctype html><link rel="mcp-manifest" href="/.well-known/mcp.json">',
    ...Object.fromEntries(Object.entries(endpoints).map(([name, route]) => [`/${name}`, route])),
  });
  site.routes["/.well-known/mcp.json"] = JSON.stringify(createManifest(tools, auth?.(site.url)));
  return site;
}
