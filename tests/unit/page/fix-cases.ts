// Generates pages that combine a guard, a call and a wrapper. Each calls `start()` last, and names its tool `opening_hours`.
import * as fc from "fast-check";
import { createToolSource, TOOL_SOURCE } from "./support.ts";

/** Guards that the fix must rewrite. They contain no double quote, so that they also fit in an attribute. */
export const FIXABLE_GUARDS = [
  "'modelContext' in navigator",
  "navigator.modelContext",
  "typeof navigator.modelContext !== 'undefined'",
  "window.navigator && window.navigator['modelContext']",
  "Reflect.has(navigator, 'modelContext')",
  "Reflect.get(navigator, 'modelContext')",
  "navigator.hasOwnProperty('modelContext')",
  "Navigator.prototype.hasOwnProperty('modelContext')",
  "Object.prototype.hasOwnProperty.call(navigator, 'modelContext')",
  "Object.hasOwn(Object.getPrototypeOf(navigator), 'modelContext')",
  "KEY in navigator",
  "navigator[KEY]",
  "'model' + 'Context' in navigator",
  "typeof navigator.modelContext?.registerTool === 'function'",
];

/** Guards that are false in Chromium, and that the analyzer reports without a fix. */
export const UNFIXABLE_GUARDS = [
  "navigator.modelContextTesting",
  "'modelContextTesting' in navigator",
  "Object.getOwnPropertyDescriptor(Navigator.prototype, 'modelContext')",
  "document.hasOwnProperty('modelContext')",
];

const OTHER_GUARDS = [
  "navigator.modelContext && navigator.modelContextTesting",
  "navigator.modelContext?.provideContext",
  "navigator.modelContext && Reflect.has(navigator.modelContext, 'provideContext')",
  "navigator.modelContext?.unregisterTool",
  "navigator.modelContext?.invokeTool",
  "navigator.modelContext && 'invokeTool' in navigator.modelContext",
  "parent.navigator.modelContext",
  "(() => { const { modelContext } = navigator; return modelContext; })()",
  "document.modelContext || navigator.modelContext",
  "Object.keys(Navigator.prototype).includes('modelContext')",
  "navigator[['model', 'Context'].reduce((a, b) => a + b)]",
  "/ModelContextTesting/.test(Object.getOwnPropertyNames(Navigator.prototype))",
];

const API = "navigator.modelContext";
export const REGISTER = `${API}.registerTool(${TOOL_SOURCE});`;

const CALLS = [
  REGISTER,
  `${API}?.registerTool(${TOOL_SOURCE});`,
  `const api = ${API}; [${TOOL_SOURCE}].forEach((item) => api.registerTool(item));`,
  `${API}.provideContext({ tools: [${TOOL_SOURCE}] });`,
  `const tools = [${TOOL_SOURCE}]; ${API}?.provideContext({ tools: tools.slice() });`,
  `const tools = [${TOOL_SOURCE}]; ${API}.provideContext({ /* comment */ tools });`,
  `const context = { tools: [${TOOL_SOURCE}] }; ${API}.provideContext(context);`,
  `${API}.clearContext(); ${REGISTER}`,
  `${REGISTER} ${API}.unregisterTool("other");`,
  `${REGISTER} ${API}.invokeTool("other");`,
  `${REGISTER} navigator.modelContextTesting.listTools();`,
  `const { clearContext } = ${API}; clearContext(); ${REGISTER}`,
  `new Map([[0, ${API}]]).get(0).clearContext(); ${REGISTER}`,
  `document.modelContext?.getTools(); ${REGISTER} ${API}.getTools();`,
  `${API}.registerTool(${createToolSource("opening_hours", "execute: undefined")});`,
  REGISTER + REGISTER,
];

const toScript = (code) => `<script>{ const KEY = 'modelContext'; ${code} }</script>`;

export const WRAPPERS = {
  "an if statement": (guard, call) => toScript(`if (${guard}) { ${call} } start();`),
  "an early return": (guard, call) => toScript(`(() => { if (!(${guard})) return; ${call} })(); start();`),
  "a predicate": (guard, call) => toScript(`const check = () => ${guard}; if (check()) { ${call} } start();`),
  "a try block": (guard, call) => toScript(`try { if (${guard}) { ${call} } start(); } catch {}`),
  "a class": (guard, call) =>
    toScript(`class App { ready = ${guard}; run() { if (this.ready) { ${call} } start(); } } new App().run();`),
  "an onclick attribute": (guard, call) =>
    `<script>function run() { ${call} }</script><button onclick="const KEY = 'modelContext'; if (${guard.replace("&&", "&amp;&amp;")}) run(); start()">Go</button>`,
};

export async function generatePages(count) {
  const wrappers = Object.values(WRAPPERS);
  const guards = [...FIXABLE_GUARDS, ...UNFIXABLE_GUARDS, ...OTHER_GUARDS];
  const page = fc
    .tuple(fc.constantFrom(...wrappers), fc.constantFrom(...guards), fc.constantFrom(...CALLS))
    .map(([wrap, guard, call]) => wrap(guard, call));
  return [
    ...new Set([
      ...guards.map((guard) => wrappers[0](guard, REGISTER)),
      ...CALLS.map((call) => wrappers[0](guards[0], call)),
      ...(await fc.sample(fc.noBias(page), { seed: 20270108, numRuns: count })),
    ]),
  ];
}
