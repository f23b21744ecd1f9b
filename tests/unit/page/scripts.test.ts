import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fixSource, lintSource } from "../../../src/core/linter/lint-source.ts";
import { INVALID_SCRIPTS, VALID_SCRIPTS } from "./scripts.ts";
import { createToolSource, getRuleIds, getToolNames, listFileFindings, TOOL_SOURCE } from "./support.ts";

const createRegistration = (definition, options = "") =>
  `document.modelContext?.registerTool(${definition}${options});`;

test.each(Object.entries(VALID_SCRIPTS))("detects the tool and reports nothing for %s", (_, text) => {
  expect(getRuleIds(text)).toEqual([]);
  expect(getToolNames(text)).toContain("opening_hours");
});

test.each(Object.entries(INVALID_SCRIPTS))("reports the failed registration for %s", (_, [text, ...rules]) => {
  expect(getRuleIds(text)).toEqual(rules);
});

test.each([
  [
    "a guard on something else",
    `if (document.body) { const mc = document.modelContext; mc.registerTool(${TOOL_SOURCE}); }`,
    "unguarded-call",
  ],
  [
    "an effect with no guard",
    `export function Tools() { useEffect(() => { document.modelContext.registerTool(${TOOL_SOURCE}); }, []); return <p />; }`,
    "unguarded-call",
  ],
  [
    "a try that ends before its callback runs",
    `try { setTimeout(() => document.modelContext.registerTool(${TOOL_SOURCE})); } catch {}`,
    "unguarded-call",
  ],
  ["one name twice", createRegistration(TOOL_SOURCE) + createRegistration(TOOL_SOURCE), "tool-name-duplicate"],
  [
    "one name twice in an array",
    `for (const t of [${TOOL_SOURCE}, ${TOOL_SOURCE}]) ${createRegistration("t")}`,
    "tool-name-duplicate",
  ],
  [
    "one name twice through a wrapper",
    `function add(t) { if (!document.modelContext) return; ${createRegistration("t")} } add(${TOOL_SOURCE}); add(${TOOL_SOURCE});`,
    "tool-name-duplicate",
  ],
  [
    "one name twice in an effect",
    `function A() { useEffect(() => { const c = new AbortController(); ${createRegistration(TOOL_SOURCE, ", { signal: c.signal }").repeat(2)} return () => c.abort(); }); }`,
    "tool-name-duplicate",
  ],
  [
    "requestUserInteraction",
    createRegistration(
      createToolSource("buy", "async execute(_, agent) { await agent.requestUserInteraction(confirm); }"),
    ),
    "removed-method",
  ],
  [
    "a handle",
    `const handles = [${TOOL_SOURCE}].map((t) => document.modelContext?.registerTool(t)); onpagehide = () => handles.forEach((h) => h?.unregister());`,
    "removed-method",
  ],
  ["a hook that Nuxt imports", `useWebMcpTool(${createToolSource("a b")});`, "tool-name-invalid"],
  [
    "an invalid schema in a ref",
    `function useTool(given) { const ref = useRef(given); ref.current = given; useEffect(() => { ${createRegistration("{ ...ref.current }")} }); } useTool(${createToolSource("a", "inputSchema: []")});`,
    "schema-not-object",
  ],
  [
    "a getter from an unresolved import",
    `import { getModelContext } from "./api"; const mc = getModelContext(); mc?.registerTool(${createToolSource("a b")});`,
    "tool-name-invalid",
  ],
  [
    "an API that a promise resolves to",
    `new Promise((done) => done(document.modelContext)).then((mc) => mc?.registerTool(${createToolSource("a b")}));`,
    "tool-name-invalid",
  ],
  ["modelContextTesting", "navigator.modelContextTesting.listTools();", "removed-method"],
  ["toolcanceled", 'document.modelContext?.addEventListener("toolcanceled", stop);', "removed-event"],
  [
    "a listener on the window",
    `${createRegistration(TOOL_SOURCE)} addEventListener("toolactivated", show);`,
    "removed-event",
  ],
  [
    "a misspelled schema",
    createRegistration(createToolSource("a", 'input_schema: { type: "object" }')),
    "tool-field-ignored",
  ],
  [
    "a misspelled hint",
    createRegistration(createToolSource("a", "annotations: { readonlyHint: true }")),
    "tool-field-ignored",
  ],
  ["a hint outside annotations", createRegistration(createToolSource("a", "readOnlyHint: true")), "tool-field-ignored"],
  [
    "destructiveHint alone",
    createRegistration(createToolSource("a", "annotations: { destructiveHint: true }")),
    "tool-field-ignored",
  ],
  [
    "a signal inside the tool",
    createRegistration(createToolSource("a", "signal: lifetime.signal")),
    "tool-field-ignored",
  ],
  [
    "a string as a hint",
    createRegistration(createToolSource("a", 'annotations: { readOnlyHint: "false" }')),
    "hint-misleading",
  ],
  [
    "a read-only addToCart",
    createRegistration(createToolSource("addToCart", "annotations: { readOnlyHint: true }")),
    "hint-misleading",
  ],
  [
    "a read-only delete_search_history",
    createRegistration(createToolSource("delete_search_history", "annotations: { readOnlyHint: true }")),
    "hint-misleading",
  ],
  [
    "a read-only place_order",
    createRegistration(createToolSource("place_order", "annotations: { readOnlyHint: true }")),
    "hint-misleading",
  ],
  [
    "a consequential get_hours",
    createRegistration(
      createToolSource(
        "get_hours",
        'description: "Returns the opening hours.", annotations: { consequentialHint: true }',
      ),
    ),
    "hint-misleading",
  ],
  [
    "a script that JSX renders",
    `const code = \x60var home = $\x7bjson}; navigator.modelContext?.registerTool(${createToolSource("$\x7bname}")})\x60; <script dangerouslySetInnerHTML={{ __html: code }} />;`,
    "old-entry-point",
  ],
  ["a long name", createRegistration(createToolSource("a".repeat(31))), "length-over-budget"],
  [
    "a type that JSON Schema lacks",
    createRegistration(
      createToolSource(
        "a",
        'inputSchema: { type: "object", properties: { n: { type: "int", description: "How many" } } }',
      ),
    ),
    "schema-invalid",
  ],
  [
    "a bare map of parameters",
    createRegistration(createToolSource("a", 'inputSchema: { n: { type: "number" } }')),
    "schema-not-object",
  ],
  [
    "a package's hook",
    `import { useWebMCP } from "usewebmcp"; useWebMCP({ name: "a b", description: "Says when the shop is open.", inputSchema: { n: z.number() }, handler });`,
    "tool-name-invalid",
  ],
  [
    "casts",
    `interface Navigator { modelContext?: Api }\n(navigator as unknown as { modelContext?: Api }).modelContext?.registerTool(<Tool>${TOOL_SOURCE});`,
    "old-entry-point",
  ],
  [
    "a polyfill that adds no old entry point",
    `import "@w3c/webmcp-polyfill"; navigator.modelContext.registerTool(${TOOL_SOURCE});`,
    "old-entry-point",
  ],
])("reports %s", (_, text, rule) => {
  expect(getRuleIds(text)).toEqual([rule]);
});

test.each([
  [
    "a guard that is imported",
    `import { canUse } from "kit"; if (canUse.webMcp()) document.modelContext.registerTool(${TOOL_SOURCE});`,
  ],
  [
    "a guard that is stored in React state",
    `function A() { const [on, set] = useState(false); useEffect(() => set("modelContext" in document)); useEffect(() => { if (on) document.modelContext.registerTool(${TOOL_SOURCE}); }); }`,
  ],
  ["a polyfill from a package", `import "@mcp-b/webmcp-polyfill"; document.modelContext.registerTool(${TOOL_SOURCE});`],
  [
    "an MCP server",
    `// Not WebMCP: no modelContext here.\nserver.registerTool("a b", { inputSchema: { n: z.number() } }, run); pi.registerTool({ name: "a b", parameters, execute() {} });`,
  ],
  [
    "a language model's context",
    "const { modelContext } = props; modelContext.trim(); bridge.requestUserInteraction({}); this.modelContext = 8192;",
  ],
  [
    "a drawing program's events",
    'window.addEventListener("toolactivated", draw); const modelContext = canvas.getContext("2d");',
  ],
  [
    "names that only look like verbs",
    ["book_details", "checkout_status", "get_order", "refund_policy"]
      .map((name) => createRegistration(createToolSource(name, "annotations: { readOnlyHint: true }")))
      .join(""),
  ],
  ["code that JSX displays as text", `<pre>{\x60navigator.modelContext.registerTool(${TOOL_SOURCE})\x60}</pre>;`],
  [
    "a document that is injected",
    `class Tools { page = inject(DOCUMENT); start() { (this.page.modelContext ?? navigator.modelContext)?.registerTool(${TOOL_SOURCE}); } }`,
  ],
  ["a decorated accessor", `class Shop { @state() accessor open = true; } ${createRegistration(TOOL_SOURCE)}`],
  [
    "one name in two components",
    `function A() { ${createRegistration(TOOL_SOURCE)} } function B() { ${createRegistration(TOOL_SOURCE)} }`,
  ],
  [
    "alternatives in an array",
    `for (const t of [...(admin ? [${TOOL_SOURCE}] : [${TOOL_SOURCE}]), on && ${createToolSource("b")}].filter(Boolean)) ${createRegistration("t")}`,
  ],
])("reports nothing for %s", (_, text) => {
  expect(getRuleIds(text)).toEqual([]);
});

test("a bundled polyfill causes no finding and suppresses none", () => {
  const polyfill = readFileSync("node_modules/@w3c/webmcp-polyfill/dist/polyfill.js", "utf8");
  expect(lintSource(polyfill, "a.js")).toMatchObject({ findings: [], unanalyzed: [] });
  expect(getRuleIds(`${polyfill};document.modelContext.registerTool(${TOOL_SOURCE})`, "a.js")).toEqual([]);
  expect(getRuleIds(`${polyfill};navigator.modelContext?.registerTool(${TOOL_SOURCE})`, "a.js")).toEqual([
    "old-entry-point",
  ]);
});

test.each(
  [
    [createRegistration("await fetchTool()"), /cannot be determined statically/],
    [createRegistration(createToolSource("a", "inputSchema: z.toJSONSchema(input)")), /`inputSchema`/],
    [`import "@mcp-b/global"; navigator.modelContext.provideContext({ tools: [${TOOL_SOURCE}] });`, /library/],
    [`${createRegistration(TOOL_SOURCE)} //${" ".repeat(11 * 2 ** 20)}`, /over 10 MB/],
  ].map(([text, expectedMessage]) => ({ text, expectedMessage })),
)("reports code that was not analyzed: $expectedMessage", ({ text, expectedMessage }) => {
  expect(lintSource(text, "a.js")).toMatchObject({
    findings: [],
    unanalyzed: [{ message: expect.stringMatching(expectedMessage) }],
  });
});

test("a large bundle is pruned to the code around the API, and offsets are preserved", () => {
  const filler =
    'if(a)b(/[{;"]/,`;c}`);else e();for(;f;)do g();while(h);function i(){return"}"}var j={k(){l;m}};'.repeat(6000);
  const text = `(()=>{${filler}const name="a b";${createRegistration(createToolSource("a", "name"))}${filler}})()`;
  expect(lintSource(text, "a.js")).toMatchObject({
    findings: [{ rule: "tool-name-invalid", offset: text.indexOf('"a b"') }],
    unanalyzed: [{ message: expect.stringContaining("large") }],
  });
});

test("a finding has the range of the invalid value, despite a BOM, CRLF and surrogate pairs", () => {
  const text = `\uFEFF// 🛒\r\nconst NAME = "opening hours";\r\n${createRegistration(createToolSource("a", "name: NAME"))}`;
  const [{ line, column, offset, length, pointer }] = lintSource(text).findings;
  expect([line, column, pointer, text.slice(offset, offset + length)]).toEqual([2, 14, "/name", '"opening hours"']);
});

test("tools, guards and wrappers are resolved across files", () => {
  const files = {
    "src/lib/index.ts": 'export * from "./agent.js";',
    "src/lib/api.ts": "export default () => document.modelContext ?? navigator.modelContext;",
    "src/lib/agent.ts":
      'import api from "./api"; export function registerAll(tools: Tool[]) { const mc = api(); if (!mc) return; for (const t of tools) mc.registerTool(t); }',
    "src/tools.ts": `export const good = ${TOOL_SOURCE}; export const bad = ${createToolSource("a b")};`,
    "src/app/page.tsx":
      'import { registerAll } from "@/lib"; import * as all from "../tools"; registerAll([all.good, all.bad]);',
  };
  expect(listFileFindings(files)).toEqual(["src/tools.ts tool-name-invalid"]);
  expect(listFileFindings({ ...files, "src/lib/api.ts": "export default () => navigator.modelContext;" })).toContain(
    "src/lib/api.ts old-entry-point",
  );
});

test("a page's script files share its names, its globals and its polyfill", () => {
  const page = '<script src="shim.js"></script><script src="/tools.js"></script><script src="app.js"></script>';
  expect(
    listFileFindings({
      "site/index.html": `${page}<form toolname="opening_hours" tooldescription="Says when the shop is open." toolautosubmit></form>`,
      "site/shim.js": "document.modelContext ??= { registerTool() {} };",
      "site/tools.js": `const TOOLS = [${TOOL_SOURCE}];`,
      "site/app.js": "for (const t of TOOLS) document.modelContext.registerTool(t);",
    }),
  ).toEqual(["site/tools.js tool-name-duplicate"]);
});

test("files that do not load one another are analyzed independently", () => {
  const files = {
    "a.js": `import "@mcp-b/global"; ${createRegistration(TOOL_SOURCE)}`,
    "b.js": createRegistration(TOOL_SOURCE),
    "c.js": `navigator.modelContext?.registerTool(${TOOL_SOURCE});`,
  };
  expect(listFileFindings(files)).toEqual(["c.js old-entry-point"]);
});

test.each([
  [
    "a cast",
    "const mc = (navigator as any).modelContext; mc?.registerTool(tool);",
    "const mc = (document as any).modelContext ?? (navigator as any).modelContext; mc?.registerTool(tool);",
  ],
  [
    "a test",
    'if (!("modelContext" in navigator)) stop(); else document.modelContext.registerTool(tool);',
    'if (!("modelContext" in document || "modelContext" in navigator)) stop(); else document.modelContext.registerTool(tool);',
  ],
  [
    "a provideContext call",
    "await document.modelContext?.provideContext({ tools });",
    "for (const tool of tools) await document.modelContext?.registerTool(tool);",
  ],
])("fixes %s", (_, text, expected) => {
  expect(fixSource(text).text).toBe(expected);
});

test.each([
  ["may run again", `onhashchange = () => document.modelContext?.provideContext({ tools: [${TOOL_SOURCE}] });`],
  ["runs in a loop", `for (const tools of pages) document.modelContext?.provideContext({ tools });`],
  ["replaces an earlier one", `document.modelContext?.provideContext({ tools: [${TOOL_SOURCE}] });`.repeat(2)],
  ["contains a comment", `document.modelContext?.provideContext({ /* Keep short. */ tools: [${TOOL_SOURCE}] });`],
  ["returns a value that is used", `const stop = document.modelContext?.provideContext({ tools: [${TOOL_SOURCE}] });`],
])("does not fix a provideContext that %s", (_, text) => {
  expect(lintSource(text).findings).toMatchObject([{ rule: "removed-method", fixable: false }]);
  expect(fixSource(text).count).toBe(0);
});

test.each([
  ["toolactivated", []],
  ["toolcancel", ["removed-event"]],
])("a window listener for %s, with a toolactivated listener on a wrapper of the API", (event, expected) => {
  const listeners = `getApi().addEventListener("toolactivated", show); addEventListener("${event}", show);`;
  expect(getRuleIds(`${createRegistration(TOOL_SOURCE)} ${listeners}`)).toEqual(expected);
});
