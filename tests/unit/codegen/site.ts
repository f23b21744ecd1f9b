import { onTestFinished } from "vitest";
import { generateCurl } from "../../../src/core/codegen/example-calls.ts";
import { planSite } from "../../../src/core/codegen/plan.ts";
import { generateServerFiles } from "../../../src/core/codegen/server.ts";
import { toRequest } from "../../../src/core/http/request.ts";
import { parseJsonTree } from "../../../src/core/json/tree.ts";
import { API_KEY, fillHandlers, runCurl, startGeneratedSite } from "../../support/generated-site.ts";

export const KEY_AUTH = { type: "apiKey", in: "header", name: "X-API-Key" };

export const createPlan = (manifest) => planSite(parseJsonTree(JSON.stringify(manifest)));

export const createTool = (name, properties = {}, overrides = {}) => ({
  name,
  description: "Finds things. Returns them.",
  endpoint: `/api/${name}`,
  inputSchema: { type: "object", properties, required: Object.keys(properties), additionalProperties: false },
  ...overrides,
});

export const fillWithoutRateLimit = (handlers) =>
  fillHandlers(handlers).replace("callsPerMinute = 60", "callsPerMinute = 1e6");

/** Generates a site, lets `edit` change its handlers and `overrides` replace files as a user would, and runs it until the test ends. */
export async function serveGeneratedSite(manifest, { edit = fillHandlers, env = { API_KEY }, overrides = {} } = {}) {
  const plan = createPlan(manifest);
  const files = generateServerFiles(JSON.stringify(manifest), plan);
  const site = await startGeneratedSite({ ...files, "handlers.mjs": edit(files["handlers.mjs"]), ...overrides }, env);
  onTestFinished(site.close);
  return {
    url: site.url,
    curl: (index, variables) => runCurl(generateCurl(plan.tools[index], plan.auth, site.url), site, variables),
    /** Calls a tool as the page code and the bridge do. */
    async call(index, input) {
      const { method, endpoint } = plan.tools[index];
      const { url, body } = toRequest(method, endpoint, input);
      const response = await fetch(site.url + url, {
        method,
        body,
        headers: body && { "Content-Type": "application/json" },
      });
      return { status: response.status, ...(await response.json()) };
    },
    async post(path, input, headers = {}) {
      const response = await fetch(site.url + path, {
        method: "POST",
        headers: { "Content-Type": "application/json", ...headers },
        body: typeof input === "string" ? input : JSON.stringify(input),
      });
      return { status: response.status, ...(await response.json()) };
    },
  };
}
