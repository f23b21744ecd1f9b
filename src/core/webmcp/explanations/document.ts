import type { ExceptionNote, PageNotes } from "../page-notes.ts";

const REJECTS = "The method never throws. Its promise rejects at the first check that fails.";

/** The checks that every method makes of its document. */
const DOCUMENT_CHECKS: ExceptionNote[] = [
  { name: "InvalidStateError", when: "The document's frame was removed.", messageIds: ["document-not-active"] },
  {
    name: "SecurityError",
    when: "The page was served with `Origin-Agent-Cluster: ?0`. The draft dropped this rule on 2026-09-30.",
    messageIds: ["document-domain"],
  },
  { name: "NotAllowedError", when: "The `tools` permissions policy forbids it.", messageIds: ["permissions-policy"] },
];

const createEventPage = (type: string, page: Pick<PageNotes, "members" | "behavior" | "example">): PageNotes => ({
  slug: `modelcontext/${type}`,
  title: `ModelContext: ${type} event`,
  label: `${type} event`,
  syntax: `document.modelContext.addEventListener("${type}", listener)\ndocument.modelContext.on${type} = listener`,
  ...page,
});

export const DOCUMENT_PAGES: PageNotes[] = [
  {
    slug: "modelcontext",
    title: "ModelContext",
    members: {
      ModelContext:
        "Registers, lists and calls tools. This is the API that Chrome implements, at `document.modelContext`.",
      "Document.modelContext":
        "The document's `ModelContext`. It exists only in secure contexts, and not in workers. It is `undefined` until the API is [enabled](/reference/browser-support/#switch-it-on).",
    },
    syntax: "document.modelContext",
    behavior: [
      {
        heading: "Where it works",
        source: "chromium",
        paragraphs: [
          "It also works on `file:` pages. Where a header blocks the methods, forms do not become tools either.",
        ],
        probes: "places",
      },
      { heading: "Events", source: "chromium", probes: "events" },
    ],
    example: "api/detect.js",
  },
  {
    slug: "modelcontext/registertool",
    title: "ModelContext: registerTool()",
    label: "registerTool()",
    members: {
      "ModelContext.registerTool": "Registers one tool in the current document.",
      ModelContextRegisterToolOptions: "The second argument.",
      "ModelContextRegisterToolOptions.signal":
        "Abort it to unregister the tool. The name is free at once, and running calls continue. To update a tool, abort and register it again.",
      "ModelContextRegisterToolOptions.exposedTo":
        'Other origins whose scripts may list and call the tool. The embedder must also set `allow="tools"`, and the caller must name this origin in `fromOrigins`. See [sharing across origins](/reference/api/#sharing-across-origins).',
    },
    syntax: "await document.modelContext.registerTool(tool)\nawait document.modelContext.registerTool(tool, options)",
    parameters: {
      tool: "The tool's name, description, schemas, hints and function.",
      options: "Its members are listed below.",
    },
    returns:
      "Resolves after the `toolchange` event has fired. If `signal` aborts before then, it rejects with the abort reason.",
    exceptions: {
      intro: REJECTS,
      checks: [
        {
          name: "TypeError",
          when: "`name`, `description` or `execute` is missing, `execute` is not a function, or `inputSchema` is not an object.",
          messageIds: ["required-member", "execute-not-a-function", "schema-not-an-object"],
        },
        ...DOCUMENT_CHECKS,
        {
          name: "InvalidStateError",
          when: "A script or a form already uses the name.",
          messageIds: ["duplicate-tool-name"],
        },
        {
          name: "InvalidStateError",
          when: "The name is empty, is longer than 128 characters, or has a forbidden character.",
          messageIds: ["invalid-tool-name"],
        },
        { name: "InvalidStateError", when: "`description` is the empty string.", messageIds: ["description-required"] },
        {
          name: "TypeError",
          when: "`inputSchema` cannot be serialized to JSON.",
          messageIds: ["circular-structure", "schema-without-json"],
        },
        { when: "`signal` is already aborted. The default reason is an `AbortError`.", messageIds: ["signal-aborted"] },
        {
          name: "SecurityError",
          when: 'An entry of `exposedTo` is not a secure origin with a scheme. `"*"` is not allowed.',
          messageIds: ["insecure-exposed-to"],
        },
      ],
    },
    behavior: [
      { heading: "Registering", source: "chromium", probes: "registering" },
      { heading: "Unregistering", source: "chromium", probes: "withdrawing" },
    ],
    example: "api/register-tool.js",
  },
  {
    slug: "modelcontext/gettools",
    title: "ModelContext: getTools()",
    label: "getTools()",
    members: {
      "ModelContext.getTools":
        "Lists the tools in the page and its frames, for an agent or a test that is written in page script.",
      ModelContextGetToolOptions: "The options of `getTools()`.",
      "ModelContextGetToolOptions.fromOrigins":
        "Other origins whose tools to list. The owner must also name the caller in `exposedTo`.",
    },
    syntax: "await document.modelContext.getTools()\nawait document.modelContext.getTools(options)",
    parameters: { options: "Its members are listed below." },
    returns:
      "The tools, sorted by name with capital letters first. Same-origin frames are included, so a name can appear twice. Any script in the page can list its tools. The browser's own agent does not use this method.",
    exceptions: {
      intro: REJECTS,
      checks: [
        ...DOCUMENT_CHECKS,
        {
          name: "SecurityError",
          when: "An entry of `fromOrigins` is not a secure origin with a scheme.",
          messageIds: ["insecure-from-origins"],
        },
      ],
    },
    behavior: [{ heading: "Across origins", source: "chromium", probes: "sharing" }],
    example: "api/list-tools.js",
  },
  {
    slug: "modelcontext/executetool",
    title: "ModelContext: executeTool()",
    label: "executeTool()",
    members: {
      "ModelContext.executeTool": "Calls a tool that `getTools()` returned, and resolves with its result as a string.",
      ModelContextExecuteToolOptions: "The options of `executeTool()`.",
      "ModelContextExecuteToolOptions.signal":
        "Abort it to cancel the call. The promise rejects with the abort reason. The tool's function keeps running unless it uses its own `signal`.",
    },
    syntax:
      "await document.modelContext.executeTool(tool, inputObject)\nawait document.modelContext.executeTool(tool, inputObject, options)",
    parameters: {
      tool: "An entry from `getTools()`, not a name. List the tools again before each call.",
      inputObject:
        "The input as an object, not as JSON text. It is not validated against the schema. Pass `{}`, not `undefined`, when you give options.",
      options: "Its members are listed below.",
    },
    returns:
      "The result as JSON text. An MCP-style `content` wrapper is not unpacked, and `{ isError: true }` resolves like any other result. In Chromium 156, it is `null` when a form tool navigates.",
    exceptions: {
      intro: `${REJECTS} Later Chrome versions replace \`UnknownError\` with [specific errors](/reference/errors/#newer-browsers).`,
      checks: [
        { name: "TypeError", when: "`tool` is not an entry from `getTools()`.", messageIds: ["not-a-registered-tool"] },
        ...DOCUMENT_CHECKS,
        {
          name: "NotSupportedError",
          when: "The tool's origin is opaque, as in a sandboxed frame.",
          messageIds: ["invalid-origin"],
        },
        {
          name: "TypeError",
          when: "The input is not an object, or cannot be serialized to JSON.",
          messageIds: ["input-not-an-object", "circular-structure"],
        },
        { when: "`signal` is already aborted. The default reason is an `AbortError`.", messageIds: ["signal-aborted"] },
        {
          name: "UnknownError",
          when: "The tool was unregistered, or its frame was removed.",
          messageIds: ["unknown-transient-reason"],
        },
        {
          name: "UnknownError",
          when: "The tool's function threw, or its result has a cycle. Form tools have [their own messages](/reference/errors/#form-tools).",
          messageIds: ["invocation-failed"],
        },
      ],
    },
    behavior: [
      { heading: "Input", source: "chromium", probes: "input" },
      { heading: "Results", source: "chromium", probes: "results" },
      { heading: "Canceling a call", source: "chromium", probes: "cancelling" },
    ],
    example: "api/execute-tool.js",
  },
  {
    slug: "modelcontext/waitfortoolsuntil",
    title: "ModelContext: waitForToolsUntil()",
    label: "waitForToolsUntil()",
    members: {
      "ModelContext.waitForToolsUntil": "Tells the browser's agent that the page is still registering tools.",
    },
    syntax: "document.modelContext.waitForToolsUntil?.(promise)",
    parameters: {
      promise:
        "The browser's agent waits until every such promise settles, or until a timeout. `getTools()` is not delayed.",
    },
    returns: "Nothing.",
    exceptions: {
      intro:
        "This method throws. It does not return a promise. Chromium 156 lacks it, so these checks are the former draft's.",
      checks: [
        { name: "InvalidStateError", when: "The document is not fully active." },
        { name: "NotAllowedError", when: "The `tools` permissions policy forbids it." },
      ],
    },
    behavior: [
      {
        heading: "In Chrome 160",
        source: "reported",
        paragraphs: [
          "[Chrome's timeout](https://developer.chrome.com/docs/ai/webmcp/updates) is 10 seconds. Tools that are registered synchronously do not need this method.",
        ],
      },
    ],
    example: "api/polyfill/wait-for-tools.js",
  },
  createEventPage("toolchange", {
    members: { "ModelContext.ontoolchange": "Fires when a tool is registered or unregistered." },
    behavior: [
      {
        heading: "Behavior",
        paragraphs: ["It is a plain `Event` that does not say what changed, so call `getTools()`. It does not bubble."],
      },
    ],
    example: "api/toolchange.js",
  }),
  createEventPage("toolactivated", {
    members: {
      "ModelContext.ontoolactivated":
        "Fires when a call starts, just after `execute` has begun. It cannot stop the call.",
      ToolActivatedEvent: "The event's interface. The event does not bubble, and does not fire on `window`.",
      "ToolActivatedEvent.constructor": "Creates an event of your own. Dispatching it calls no tool.",
      "ToolActivatedEvent.toolName": "The name of the tool that was called.",
      ToolActivatedEventInit: "The options of the constructor.",
      "ToolActivatedEventInit.toolName": "The value of the event's `toolName`.",
    },
    example: "api/call-events.js",
  }),
  createEventPage("toolcancel", {
    members: {
      "ModelContext.ontoolcancel": "Fires when the caller cancels a call, after the `signal` in `execute` has aborted.",
      ToolCancelEvent: "The event's interface. The event does not bubble, and does not fire on `window`.",
      "ToolCancelEvent.constructor": "Creates an event of your own. Dispatching it cancels no call.",
      "ToolCancelEvent.toolName": "The name of the tool whose call was canceled.",
      ToolCancelEventInit: "The options of the constructor.",
      "ToolCancelEventInit.toolName": "The value of the event's `toolName`.",
    },
    example: "api/call-events.js",
  }),
  {
    slug: "modelcontexttool",
    title: "ModelContextTool",
    members: {
      ModelContextTool: "The descriptor of a tool: the first argument of `document.modelContext.registerTool()`.",
      "ModelContextTool.name":
        "From 1 to 128 ASCII letters, digits, `_`, `-` or `.`. It is case-sensitive, and must be unique in the document.",
      "ModelContextTool.description": "Tells the model what the tool does and when to use it. It must not be empty.",
      "ModelContextTool.execute": "The function that does the work. It runs in the page, with its cookies and state.",
      "ModelContextTool.title": "A label for people, which the browser may show.",
      "ModelContextTool.inputSchema":
        "A JSON Schema for the input, copied as JSON at registration. The browser does not validate input against it, and does not fill in `default` values.",
      "ModelContextTool.outputSchema":
        "A JSON Schema for the result. The browser need not enforce it, but an agent may. Chromium 156 ignores it.",
      "ModelContextTool.annotations": "Four boolean hints for the agent.",
    },
    syntax: "{ name, description, execute,\n  title, inputSchema, outputSchema, annotations }",
    exceptions: {
      intro:
        "An invalid member makes `document.modelContext.registerTool()` reject. That page lists the checks. Unknown members are ignored.",
    },
    example: "in-page/check-stock.js",
  },
  {
    slug: "modelcontexttool/annotations",
    title: "ToolAnnotations (document.modelContext)",
    label: "ToolAnnotations",
    members: {
      ToolAnnotations: "Four boolean hints that help an agent decide how to treat a tool. They enforce nothing.",
      "ToolAnnotations.readOnlyHint": "The tool changes nothing.",
      "ToolAnnotations.untrustedContentHint": "The result may hold text that you do not vouch for, such as reviews.",
      "ToolAnnotations.consequentialHint":
        "The effect is significant, real-world or hard to undo, so an agent may ask the user to confirm. [Ask in your own page too](/reference/recipes/#confirm-a-risky-action).",
      "ToolAnnotations.debugging": "The tool is for developer tooling, not for end users.",
    },
    syntax: "annotations: {\n  readOnlyHint, untrustedContentHint, consequentialHint, debugging }",
    exceptions: { intro: "None. Each value is converted to a boolean, and unknown hints are ignored." },
    behavior: [{ heading: "Behavior", source: "chromium", probes: "annotations" }],
    example: "api/annotations.js",
  },
  {
    slug: "modelcontexttool/execute",
    title: "ToolExecuteCallback (document.modelContext)",
    label: "ToolExecuteCallback",
    members: {
      ToolExecuteCallback: "The `execute` function of a tool, which the browser runs for each call.",
      ToolExecuteCallbackOptions: "The second argument of `execute`.",
      "ToolExecuteCallbackOptions.signal": "Aborts when this call is canceled. Pass it to `fetch()`.",
    },
    syntax: "execute(inputObject, { signal } = {}) { … }",
    parameters: {
      inputObject: "The caller's input. It has not been validated against `inputSchema`, so validate it here.",
      options: "Its members are listed below.",
    },
    returns:
      "The result, or a promise for it. The caller receives [a string](/reference/api/modelcontext/executetool/#results).",
    exceptions: {
      intro:
        "If the function throws, a calling script gets an `UnknownError` without your message. The message goes to the console. An agent on the DevTools protocol does get it, with the stack trace.",
    },
    behavior: [
      {
        heading: "Reporting failures",
        source: "guidance",
        paragraphs: [
          'Always return a small plain object. Return a failure as data, such as `{ isError: true, error: "No such SKU." }`, so that the agent can correct its call. [Playwright MCP](/reference/agents/) reports that as an error, but treats a bare `{ error }` as a success. Keep secrets out of errors.',
          "Give the second parameter a default value, because some agents' own browsers pass no `signal`.",
        ],
      },
    ],
    example: "api/execute-callback.js",
  },
  {
    slug: "registeredtool",
    title: "RegisteredTool",
    members: {
      RegisteredTool:
        "One entry of the list that `getTools()` returns. From Chrome 160, it is a read-only `Tool` object.",
      "RegisteredTool.name": "The tool's name.",
      "RegisteredTool.description": "The tool's description.",
      "RegisteredTool.origin": "The origin of the document that registered the tool.",
      "RegisteredTool.window": "The window that registered the tool. Chrome 160 renames it to `source`.",
      "RegisteredTool.title": 'The tool\'s title, or `""` if there is none.',
      "RegisteredTool.inputSchema":
        "A parsed copy of the input schema. If there is none, it is absent, or `null` from Chrome 160.",
      "RegisteredTool.annotations": "The four hints. If there are none, it is absent, or `null` from Chrome 160.",
      "RegisteredTool.outputSchema": "A parsed copy of the output schema.",
      "RegisteredTool.source":
        "The name of `window` from Chrome 160. Read `tool.source ?? tool.window` to support both.",
    },
    syntax: "const [tool] = await document.modelContext.getTools()",
    behavior: [
      { heading: "Behavior", source: "chromium", probes: "listing" },
      {
        heading: "Supporting both versions",
        source: "guidance",
        paragraphs: [
          "Read the members one by one, list the tools again before each call, and pass `executeTool()` the entry itself, not a copy.",
        ],
      },
    ],
    example: "api/list-tools.js",
  },
  {
    slug: "tools-policy",
    title: "Permissions-Policy: tools",
    label: "tools policy",
    members: { "PermissionsPolicy.tools": "Controls which documents may use `document.modelContext`." },
    syntax: "Permissions-Policy: tools=()",
    syntaxLanguage: "http",
    exceptions: {
      intro:
        "Where the policy forbids the feature, `document.modelContext` still exists, and forms do not become tools.",
      checks: [{ name: "NotAllowedError", when: "Any method is called.", messageIds: ["permissions-policy"] }],
    },
    behavior: [
      {
        heading: "Behavior",
        paragraphs: [
          "The default allowlist is `'self'`, so a cross-origin frame needs `allow=\"tools\"`. `tools=()` stops every script in the page and its frames from registering a tool.",
        ],
      },
      {
        heading: "Supporting both APIs",
        source: "guidance",
        paragraphs: [
          "This policy has no effect on `window.toolManager`. Send `Permissions-Policy: tools=(), tool-composition=()`, and read [what each does not stop](/security/).",
        ],
      },
    ],
    example: "api/policy.js",
  },
];
