// Generates scripts for the older forms of the API. Each registers one tool, and unregisters it on a `cleanup` event.
import * as fc from "fast-check";

/** Each is a declaration, and the expression that is then the API. */
const ENTRY_POINTS = [
  ["", "document.modelContext"],
  ["", "navigator.modelContext"],
  ["", 'window.navigator["modelContext"]'],
  ["const context = document.modelContext ?? navigator.modelContext;", "context"],
  ["const { modelContext } = navigator;", "modelContext"],
  ["const nav = navigator;", "nav.modelContext"],
  ["const getApi = (doc = document) => doc.modelContext || null;", "getApi()"],
];

const GUARDS = [
  (api, body) => `if (${api}) { ${body} }`,
  (_, body) => `if ("modelContext" in navigator) { ${body} }`,
  (_, body) => `if (!("modelContext" in document)) return; ${body}`,
  (api, body) => `if (typeof ${api}?.registerTool !== "function") return; ${body}`,
  (api, body) => `if (${api} && "registerTool" in ${api}) { ${body} }`,
  (_, body) => `try { ${body} } catch {}`,
];

const toCleanup = (code) => `addEventListener("cleanup", () => ${code});`;
const WRAPPERS = [
  (api) => `${api}.registerTool(tool); ${toCleanup(`${api}.unregisterTool(tool.name)`)}`,
  (api) => `${api}.registerTool(tool, { signal: controller.signal }); ${toCleanup("controller.abort()")}`,
  (api) =>
    `const add = (target, item) => target.registerTool(item, { signal: controller.signal }); add(${api}, tool); ${toCleanup("controller.abort()")}`,
  (api) =>
    `for (const item of [tool]) ${api}.registerTool({ ...item }); ${toCleanup(`${api}.unregisterTool(tool.name)`)}`,
  (api) =>
    `const holder = { api: ${api} }; holder.api.registerTool.bind(holder.api)(tool); ${toCleanup("holder.api.unregisterTool(tool.name)")}`,
];

const COMBINATION = fc.tuple(...[ENTRY_POINTS, GUARDS, WRAPPERS].map((options) => fc.constantFrom(...options)));
export const LEGACY_COMBINATIONS = await fc.sample(COMBINATION, { seed: 20, numRuns: 60 });

export const createLegacyScript = ([[declaration, api], guard, wrapper], name) => `(() => {
  const controller = new AbortController();
  const tool = {
    name: "${name}",
    description: "Returns the name of this tool with the given text.",
    inputSchema: { type: "object", properties: { text: { type: "string", description: "The text to return." } } },
    annotations: { readOnlyHint: true },
    execute: ({ text }) => ({ name: "${name}", text }),
  };
  ${declaration}
  ${guard(api, wrapper(api))}
})();`;
