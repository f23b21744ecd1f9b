// The members of `document.modelContext` and `navigator.modelContext`. The rules bundle this file, so it holds no prose.

/** The implementations that the tests compare this table with. `polyfill` is `@w3c/webmcp-polyfill`. */
export type Runtime = "chromium" | "firefox" | "polyfill";

type Runtimes = readonly Runtime[];

const ALL: Runtimes = ["chromium", "firefox", "polyfill"];
const DOCUMENT_API: Runtimes = ["chromium", "polyfill"];
const CHROMIUM: Runtimes = ["chromium"];
const FIREFOX: Runtimes = ["firefox"];
/** Added to Chrome after the tested Chromium. */
const POLYFILL: Runtimes = ["polyfill"];
const NONE: Runtimes = [];

/** For each interface or dictionary, the runtimes that implement each of its members. */
export const SHIPPED_MEMBERS = {
  Document: { modelContext: DOCUMENT_API },
  Navigator: { modelContext: FIREFOX, modelContextTesting: NONE },
  ModelContext: {
    registerTool: ALL,
    getTools: ALL,
    executeTool: DOCUMENT_API,
    waitForToolsUntil: POLYFILL,
    ontoolchange: DOCUMENT_API,
    ontoolactivated: DOCUMENT_API,
    ontoolcancel: DOCUMENT_API,
    invokeTool: FIREFOX,
    unregisterTool: FIREFOX,
    provideContext: NONE,
    clearContext: NONE,
  },
  ModelContextTool: {
    name: ALL,
    title: DOCUMENT_API,
    description: ALL,
    inputSchema: ALL,
    outputSchema: POLYFILL,
    execute: ALL,
    annotations: ALL,
  },
  ToolAnnotations: {
    readOnlyHint: ALL,
    untrustedContentHint: DOCUMENT_API,
    consequentialHint: DOCUMENT_API,
    debugging: DOCUMENT_API,
  },
  ModelContextRegisterToolOptions: { signal: DOCUMENT_API, exposedTo: DOCUMENT_API },
  ModelContextGetToolOptions: { fromOrigins: DOCUMENT_API },
  ModelContextExecuteToolOptions: { signal: DOCUMENT_API },
  ToolExecuteCallbackOptions: { signal: DOCUMENT_API },
  ModelContextClient: { requestUserInteraction: FIREFOX },
  /** The third argument of `invokeTool()`. */
  InvokeToolOptions: { signal: FIREFOX },
  /** An entry of `getTools()`. Chrome 160 and the polyfill return a `Tool`, with `source` in place of `window`. */
  RegisteredTool: {
    name: ALL,
    title: DOCUMENT_API,
    description: ALL,
    inputSchema: ALL,
    outputSchema: POLYFILL,
    annotations: ALL,
    origin: DOCUMENT_API,
    window: CHROMIUM,
    source: POLYFILL,
    execute: FIREFOX,
  },
  ToolActivatedEvent: { toolName: DOCUMENT_API },
  ToolCancelEvent: { toolName: DOCUMENT_API },
  SubmitEvent: { agentInvoked: CHROMIUM, respondWith: CHROMIUM },
} as const satisfies Record<string, Record<string, Runtimes>>;

/** The declarative API's HTML attributes. */
export const FORM_ATTRIBUTES = {
  toolname: CHROMIUM,
  tooldescription: CHROMIUM,
  tooltitle: CHROMIUM,
  toolautosubmit: CHROMIUM,
  toolparamdescription: CHROMIUM,
} as const satisfies Record<string, Runtimes>;

export const FORM_PSEUDO_CLASSES = {
  ":tool-form-active": CHROMIUM,
  ":tool-submit-active": CHROMIUM,
} as const satisfies Record<string, Runtimes>;

/** Methods and properties that Chrome once had or the draft once defined, with the member of Chrome's API to use now. */
export const REMOVED_MEMBERS = {
  provideContext: "ModelContext.registerTool",
  clearContext: "ModelContextRegisterToolOptions.signal",
  unregisterTool: "ModelContextRegisterToolOptions.signal",
  requestUserInteraction: undefined,
  modelContextTesting: "ModelContext.getTools",
} as const;
