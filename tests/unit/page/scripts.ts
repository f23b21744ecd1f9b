// Common patterns of API use. Each is plain JavaScript, so that the browser tests isSupported execute it unchanged.
import { createToolSource, TOOL_SOURCE } from "./support.ts";

const BOTH_ENTRY_POINTS = "document.modelContext ?? navigator.modelContext";

/** Each registers `opening_hours` in Chromium, and throws nothing without the API. */
export const VALID_SCRIPTS = {
  "both entry points": `const mc = ${BOTH_ENTRY_POINTS}; mc?.registerTool(${TOOL_SOURCE});`,
  "the old entry point first": `const mc = navigator.modelContext || document.modelContext; if (mc) mc.registerTool(${TOOL_SOURCE});`,
  "an early return": `(function () { if (!("modelContext" in document)) return; document.modelContext.registerTool(${TOOL_SOURCE}); })();`,
  "a guard in the caller": `function register() { document.modelContext.registerTool(${TOOL_SOURCE}); } if (document.modelContext) register();`,
  "a guard in a helper": `const isSupported = () => typeof document.modelContext?.registerTool === "function"; isSupported() && document.modelContext.registerTool(${TOOL_SOURCE});`,
  "a boolean variable": `const ok = !!(window.document && document.modelContext); if (ok) document.modelContext.registerTool(${TOOL_SOURCE});`,
  "a try block": `try { document.modelContext.registerTool(${TOOL_SOURCE}); } catch {}`,
  "a caught promise": `async function main() { await document.modelContext.registerTool(${TOOL_SOURCE}); } main().catch(() => {});`,
  "a getter with several returns": `function api() { if (document.modelContext) return document.modelContext; if (navigator.modelContext) return navigator.modelContext; return null; } const mc = api(); if (mc !== null) mc.registerTool(${TOOL_SOURCE});`,
  "a variable assigned later": `let mc = null; if ("modelContext" in document) mc = document.modelContext; else if (navigator.modelContext) mc = navigator.modelContext; if (mc) mc.registerTool(${TOOL_SOURCE});`,
  "an array of hosts": `const mc = [document, navigator].map((host) => host.modelContext).find(Boolean); mc?.registerTool(${TOOL_SOURCE});`,
  "a loop over hosts": `for (const host of [navigator, document]) { if (!host.modelContext) continue; host.modelContext.registerTool(${TOOL_SOURCE}); break; }`,
  destructuring: `const { modelContext } = document; if (modelContext) modelContext.registerTool(${TOOL_SOURCE});`,
  "old methods as a fallback": `const mc = ${BOTH_ENTRY_POINTS}; const tools = [${TOOL_SOURCE}]; if (mc?.registerTool) tools.forEach((t) => mc.registerTool(t)); else if (mc) mc.provideContext({ tools });`,
  "old methods first": `const mc = ${BOTH_ENTRY_POINTS}; const tools = [${TOOL_SOURCE}]; if (typeof mc?.provideContext === "function") mc.provideContext({ tools }); else for (const t of tools) mc?.registerTool(t);`,
  "a branch for each entry point": `if (document.modelContext) document.modelContext.registerTool(${TOOL_SOURCE}); else if (navigator.modelContext) navigator.modelContext.provideContext({ tools: [${TOOL_SOURCE}] });`,
  "both, one after the other": `const t = ${TOOL_SOURCE}; document.modelContext?.registerTool(t); navigator.modelContext?.provideContext({ tools: [t] });`,
  "a named transport": `const host = () => { if (document.modelContext) return { by: "new", api: document.modelContext }; if (navigator.modelContext) return { by: "old", api: navigator.modelContext }; return { by: "none", api: null }; };
    (() => { const { by, api } = host(); if (by === "none") return; if (by === "old") api.provideContext({ tools: [${TOOL_SOURCE}] }); else api.registerTool(${TOOL_SOURCE}); })();`,
  "a signal beside unregisterTool": `const mc = ${BOTH_ENTRY_POINTS}; const controller = new AbortController(); mc?.registerTool(${TOOL_SOURCE}, { signal: controller.signal }); onpagehide = () => { controller.abort(); mc?.unregisterTool?.("opening_hours"); };`,
  "a handle that is tested": `const handle = document.modelContext?.registerTool(${TOOL_SOURCE}); if (handle && typeof handle.unregister === "function") handle.unregister();`,
  "a wrapper that renames fields": `const add = ({ id, about, handler }) => document.modelContext?.registerTool({ name: id, description: about, execute: handler }); add({ id: "opening_hours", about: "Says when the shop is open.", handler() {} });`,
  "a wrapper that spreads": `const wrap = ({ run, ...rest }) => ({ ...rest, execute: (input) => run(input) }); [{ name: "opening_hours", description: "Says when the shop is open.", run() {} }].map(wrap).forEach((t) => document.modelContext?.registerTool(t));`,
  "a wrapper that skips duplicates": `const seen = new Set(); function add(t) { if (seen.has(t.name)) return; seen.add(t.name); document.modelContext?.registerTool(t); } add(${TOOL_SOURCE}); add(${TOOL_SOURCE});`,
  "a tool completed later": `const t = { name: "opening_hours", description: "Says when the shop is open." }; t.execute = () => ({}); document.modelContext?.registerTool(t);`,
  "tools keyed by name": `const all = { opening_hours: { description: "Says when the shop is open.", execute() {} } }; for (const [name, t] of Object.entries(all)) document.modelContext?.registerTool({ name, ...t });`,
  "tools pushed to an array": `const all = []; all.push(${TOOL_SOURCE}); if (location.hash) all.push(${TOOL_SOURCE}); for (const t of all) document.modelContext?.registerTool(t);`,
  "an indexed loop": `var all = [${TOOL_SOURCE}]; if (document.modelContext) for (var i = 0; i < all.length; i++) document.modelContext.registerTool(all[i]);`,
  "a bound method": `const mc = document.modelContext; if (mc) { const add = mc.registerTool.bind(mc); add(${TOOL_SOURCE}); }`,
  "a class": `class Agent { #api = ${BOTH_ENTRY_POINTS}; get ready() { return Boolean(this.#api); } add(t) { if (this.ready) this.#api.registerTool(t); } } new Agent().add(${TOOL_SOURCE});`,
  "an injected API": `class Agent { constructor(api) { this.api = api; } start() { this.api.registerTool(${TOOL_SOURCE}); } } if (document.modelContext) new Agent(document.modelContext).start();`,
  "an object's own registerTool": `const kit = { registerTool(name, run) { document.modelContext?.registerTool({ name, description: "Says when the shop is open.", execute: run }); } }; kit.registerTool("opening_hours", () => ({}));`,
  "one name in two branches": `if (location.hash) document.modelContext?.registerTool(${TOOL_SOURCE}); else document.modelContext?.registerTool(${TOOL_SOURCE});`,
  "one name on both sides of a return": `(() => { if (location.hash) { document.modelContext?.registerTool(${TOOL_SOURCE}); return; } document.modelContext?.registerTool(${TOOL_SOURCE}); })();`,
  "a name that is unregistered first": `const controller = new AbortController(); document.modelContext?.registerTool(${TOOL_SOURCE}, { signal: controller.signal }).catch(() => {}); controller.abort(); document.modelContext?.registerTool(${TOOL_SOURCE});`,
  "a retry without options": `const t = ${TOOL_SOURCE}; try { document.modelContext?.registerTool(t, {}); } catch { document.modelContext?.registerTool(t); }`,
  "a DOMContentLoaded listener": `const start = () => document.modelContext?.registerTool(${TOOL_SOURCE}); document.readyState === "loading" ? addEventListener("DOMContentLoaded", start) : start();`,
  "a stub for a missing API": `const mc = document.modelContext ?? { registerTool() {} }; mc.registerTool(${TOOL_SOURCE});`,
  "a page-defined polyfill": `if (!document.modelContext) Object.defineProperty(document, "modelContext", { value: { registerTool() {} } }); document.modelContext.registerTool(${TOOL_SOURCE});`,
  minified: `!function(){var e=typeof document<"u"?document.modelContext:void 0;null==e||e.registerTool(${TOOL_SOURCE})}();`,
  "transpiled optional chains": `var a,b;null===(b=null!==(a=document.modelContext)&&void 0!==a?a:navigator.modelContext)||void 0===b||b.registerTool(${TOOL_SOURCE});`,
  "old names in comments and strings": `// navigator.modelContext.provideContext({})\nconst help = "navigator.modelContext.unregisterTool()"; document.modelContext?.registerTool(${TOOL_SOURCE});`,
  "a shadowed navigator": `((navigator) => navigator.modelContext?.registerTool(${TOOL_SOURCE}))(document);`,
  "a tested requestUserInteraction": `document.modelContext?.registerTool({ ...${TOOL_SOURCE}, execute: (_, client) => client.requestUserInteraction ? client.requestUserInteraction(confirm) : confirm() });`,
  "custom fields and MCP annotations": `document.modelContext?.registerTool(${createToolSource("opening_hours", 'category: "shop", inputSchema: {}, annotations: { readOnlyHint: true, destructiveHint: false, idempotentHint: true }')});`,
  "a schema with computed parts": `const days = location.hash.split(","); document.modelContext?.registerTool(${createToolSource("opening_hours", 'inputSchema: { type: "object", properties: { ...window.extra, day: { type: "string", enum: days, description: days[0] + "" } }, required: ["day", "other"] }')});`,
};

/** Each fails to register `opening_hours` in Chromium. The expected rule ids follow the script. */
export const INVALID_SCRIPTS = {
  "an alias of navigator": [
    `const nav = window.navigator; if (nav.modelContext) nav.modelContext.registerTool(${TOOL_SOURCE});`,
    "old-entry-point",
  ],
  "a guard on the old name alone": [
    `if ("modelContext" in navigator) document.modelContext.registerTool(${TOOL_SOURCE});`,
    "old-entry-point",
  ],
  "a guard on both, and a call on the old": [
    `if (document.modelContext || navigator.modelContext) navigator.modelContext.registerTool(${TOOL_SOURCE});`,
    "old-entry-point",
  ],
  "a getter": [
    `function api() { return typeof navigator === "undefined" ? null : navigator.modelContext ?? null; } const mc = api(); if (mc) mc.registerTool(${TOOL_SOURCE});`,
    "old-entry-point",
  ],
  destructuring: [`const { modelContext: mc } = navigator; mc?.registerTool(${TOOL_SOURCE});`, "old-entry-point"],
  "a computed name": [`navigator["modelContext"]?.registerTool(${TOOL_SOURCE});`, "old-entry-point"],
  "the window": [`window.modelContext?.registerTool(${TOOL_SOURCE});`, "old-entry-point"],
  "no semicolons": [`const t = ${TOOL_SOURCE}\nnavigator.modelContext?.registerTool(t)`, "old-entry-point"],
  minified: [
    `(()=>{const e=navigator;"modelContext"in e&&[${TOOL_SOURCE}].forEach(t=>e.modelContext.registerTool(t))})();`,
    "old-entry-point",
  ],
  "one tool on the old entry point": [
    `document.modelContext?.registerTool(${createToolSource("other")}); navigator.modelContext?.registerTool(${TOOL_SOURCE});`,
    "old-entry-point",
  ],
  "a tested provideContext": [
    `const mc = ${BOTH_ENTRY_POINTS}; if (mc && typeof mc.provideContext === "function") mc.provideContext({ tools: [${TOOL_SOURCE}, ${createToolSource("other")}] });`,
    "removed-method",
  ],
  "an optional provideContext": [
    `const tool = ${TOOL_SOURCE}; document.modelContext?.provideContext?.({ tools: [tool].concat([]) });`,
    "removed-method",
  ],
  "both old names": [
    `const tools = [${TOOL_SOURCE}];\nfunction start() {\n  if (!navigator.modelContext || !("provideContext" in navigator.modelContext)) return;\n  navigator.modelContext.provideContext({ tools });\n}\naddEventListener("load", start);`,
    "old-entry-point",
    "removed-method",
  ],
  "an array argument for provideContext": [
    `if (navigator.modelContext) navigator.modelContext.provideContext([${TOOL_SOURCE}]);`,
    "old-entry-point",
    "removed-method",
  ],
  "a guard that requires unregisterTool": [
    `const mc = ${BOTH_ENTRY_POINTS}; if (mc?.registerTool && typeof mc.unregisterTool === "function") mc.registerTool(${TOOL_SOURCE});`,
    "removed-method",
  ],
  "provideContext on another object": [
    `// WebMCP\nwindow.agent?.provideContext({ tools: [${createToolSource("opening_hours", "inputSchema: {}")}] });`,
    "removed-method",
  ],
  "an initialization flag on window": [
    `document.modelContext?.getTools(); (() => { if (window.started) return; window.started = true; navigator.modelContext?.registerTool(${TOOL_SOURCE}); })();`,
    "old-entry-point",
  ],
  "clearContext first": [
    `if (document.modelContext) { document.modelContext.clearContext(); document.modelContext.registerTool(${TOOL_SOURCE}); }`,
    "removed-method",
  ],
  "a fallback object": [
    `const mc = navigator.modelContext || { registerTool() {} }; mc.registerTool(${TOOL_SOURCE});`,
    "stand-in",
  ],
  "a shim": [
    `(() => { if ("modelContext" in navigator) return; const all = new Map(); Object.defineProperty(navigator, "modelContext", { value: { registerTool: (t) => all.set(t.name, t) } }); })(); navigator.modelContext.registerTool(${TOOL_SOURCE});`,
    "stand-in",
  ],
  "a page-defined registry": [
    `const modelContext = new (class { registerTool() {} })(); navigator.modelContext = modelContext; modelContext.registerTool(${TOOL_SOURCE});`,
    "stand-in",
  ],
  "a shim that overrides the native API": [
    `Object.defineProperty(document, "modelContext", { value: { registerTool() {} } }); document.modelContext.registerTool(${TOOL_SOURCE});`,
    "stand-in",
  ],
  "MCP's three arguments": [
    `document.modelContext?.registerTool("opening_hours", { description: "Says when the shop is open." }, () => ({}));`,
    "tool-field-type",
  ],
  "a name with spaces, through a wrapper": [
    `const add = (name) => document.modelContext?.registerTool({ ...${TOOL_SOURCE}, name }); add("fine"); add("opening" + " hours");`,
    "tool-name-invalid",
  ],
  "an empty description in an array": [
    `[${createToolSource("fine")}, ${createToolSource("opening_hours", 'description: ""')}].forEach((t) => document.modelContext?.registerTool(t));`,
    "tool-field-missing",
  ],
  "a null schema": [
    `document.modelContext?.registerTool(${createToolSource("opening_hours", "inputSchema: null")});`,
    "tool-field-type",
  ],
  "a missing brace": [
    `if (document.modelContext) { document.modelContext.registerTool(${TOOL_SOURCE});`,
    "script-syntax",
  ],
};
