import type { PageNotes } from "../page-notes.ts";

const REGISTRATION_ERRORS = {
  intro: "An invalid member makes `toolManager.registerTool()` reject. That page lists the checks.",
};
const NOT_TRUSTWORTHY = "is not an absolute URL with a potentially trustworthy origin, such as HTTPS or `localhost`";

export const DRAFT_PAGES: PageNotes[] = [
  {
    slug: "toolmanager",
    title: "ToolManager",
    members: {
      ToolManager: "Registers a document's tools. It has two methods and no events.",
      "Window.toolManager":
        "The current document's `ToolManager`. It exists only in secure contexts, and not in workers. Each document has its own, so the value changes when a frame leaves its first `about:blank` document.",
    },
    syntax: "window.toolManager",
    behavior: [
      {
        heading: "Feature detection",
        source: "guidance",
        paragraphs: [
          'Test `typeof window.toolManager?.registerTool === "function"`. Without the API, an element with `id="toolManager"` or an application\'s own global makes `window.toolManager` truthy.',
        ],
      },
    ],
    example: "api/draft/detect.js",
  },
  {
    slug: "toolmanager/registertool",
    title: "ToolManager: registerTool()",
    label: "registerTool()",
    members: { "ToolManager.registerTool": "Registers one tool in the current document." },
    syntax: "await window.toolManager.registerTool(tool)",
    parameters: {
      tool: "The tool. The browser's agent sees it only if it has `naturalLanguageProperties`. There is no second argument: `signal` and `exposedToOrigins` are members of the tool.",
    },
    returns:
      "The tool is registered before the method returns. The promise resolves in a later task. If `signal` aborts before then, the tool is removed and the promise rejects with the abort reason.",
    exceptions: {
      intro: "The method never throws. Its promise rejects at the first check that fails.",
      checks: [
        {
          name: "TypeError",
          when: "A required member is missing, `execute` is not a function, a schema is not an object, a hint is not in its enum, an origin list is not a sequence, or `signal` is not an `AbortSignal`. `naturalLanguageProperties: null` also fails.",
        },
        { name: "InvalidStateError", when: "The document is not fully active." },
        { name: "InvalidStateError", when: "The document already has a tool with this name." },
        {
          name: "InvalidStateError",
          when: "The name is empty, is longer than 128 characters, or has a forbidden character.",
        },
        { name: "InvalidStateError", when: "`description` is the empty string." },
        {
          name: "TypeError",
          when: "`inputSchema`, then `outputSchema`, does not serialize to a JSON object or array, for example because it has a cycle. An error that a getter or `toJSON()` throws is passed on unchanged.",
        },
        {
          name: "InvalidStateError",
          when: "A getter or `toJSON()` has deactivated the document or registered the same name.",
        },
        { when: "`signal` is already aborted." },
        {
          name: "SecurityError",
          when: `An entry of \`exposedToOrigins\`, then of \`composedUnderAncestorOrigins\`, ${NOT_TRUSTWORTHY}. \`"*"\` is allowed only as the single entry of the second list.`,
        },
      ],
    },
    behavior: [
      {
        heading: "Behavior",
        paragraphs: [
          "Unknown members are ignored. So **a descriptor written for `document.modelContext` registers without an error, and no agent sees it**. See [the migration guide](/reference/migration/#traps).",
        ],
        probes: "draftRegistering",
      },
      {
        heading: "Differences in Chromium",
        source: "reported",
        paragraphs: [
          'Chromium\'s unreleased implementation is [reported to be stricter](https://github.com/w3c-oss/webmcp-polyfill/pull/42): `inputSchema` must have `"type": "object"` at its root, and a description of only white space is rejected.',
        ],
      },
    ],
    example: "api/draft/register-tool.js",
  },
  {
    slug: "toolmanager/waitfortoolsuntil",
    title: "ToolManager: waitForToolsUntil()",
    label: "waitForToolsUntil()",
    members: { "ToolManager.waitForToolsUntil": "Tells the browser's agent that the page is still registering tools." },
    syntax: "window.toolManager.waitForToolsUntil(promise)",
    parameters: {
      promise:
        "The document's tools are marked as not ready until this promise fulfills or rejects, or until a timeout that the browser chooses.",
    },
    returns: "Nothing.",
    exceptions: {
      intro: "This method throws. It does not return a promise.",
      checks: [{ name: "InvalidStateError", when: "The document is not fully active." }],
    },
    behavior: [
      {
        heading: "Behavior",
        paragraphs: [
          "You can call it at any time, such as on a route change. Each call has its own timeout, and the tools are ready when every call has ended.",
          "Only the browser's agent is told, and it may act without waiting. `ToolSource` and `tool.execute()` are not delayed.",
        ],
      },
    ],
    example: "api/draft/wait-for-tools.js",
  },
  {
    slug: "toolmanagertool",
    title: "ToolManagerTool",
    members: {
      ToolManagerTool: "The descriptor of a tool: the only argument of `toolManager.registerTool()`.",
      "ToolManagerTool.name":
        "From 1 to 128 ASCII letters, digits, `_`, `-` or `.`. It must be unique in the document.",
      "ToolManagerTool.naturalLanguageProperties":
        "The description and schemas for a model. With this member, the browser's agent can use the tool, and input and results are JSON. Without it, only scripts can call the tool, and input and results are structured clones.",
      "ToolManagerTool.execute":
        "The function that does the work. It runs in the registering document, with its cookies and state.",
      "ToolManagerTool.exposedToOrigins":
        "Other origins whose scripts may list and call the tool. The caller must also name this document's origin in `fromOrigins`. Same-origin scripts always have access. It has no effect on the browser's agent.",
      "ToolManagerTool.composedUnderAncestorOrigins":
        'The cross-origin ancestors under which the browser\'s agent may use a tool in a frame. Every ancestor must be same-origin or listed, not only the parent. Exactly `["*"]` allows any ancestor. The frame also needs the `tool-composition` policy.',
      "ToolManagerTool.signal":
        "Abort it to unregister the tool. The name is free at once, and running calls continue. There is no other way to remove a tool. To update a tool, abort and register it again.",
    },
    syntax: "{ name, naturalLanguageProperties, execute,\n  exposedToOrigins, composedUnderAncestorOrigins, signal }",
    exceptions: REGISTRATION_ERRORS,
    example: "api/draft/unregister-tool.js",
  },
  {
    slug: "naturallanguageproperties",
    title: "NaturalLanguageProperties",
    members: {
      NaturalLanguageProperties:
        "What a model needs to choose and call a tool. Without it, the browser's agent never sees the tool.",
      "NaturalLanguageProperties.title": "A label for the browser's interface. Write it in the user's language.",
      "NaturalLanguageProperties.description":
        "Tells the model what the tool does and when to use it. It must not be empty.",
      "NaturalLanguageProperties.inputSchema":
        'A JSON Schema for the input, copied as JSON at registration. The browser does not validate input against it. For a tool without parameters, use `{ type: "object" }`.',
      "NaturalLanguageProperties.outputSchema":
        "A JSON Schema for the result. The browser does not validate the result, but an agent may reject one that does not match. `{}` allows any result.",
      "NaturalLanguageProperties.annotations": "Hints about the tool's effect, its output and its audience.",
    },
    syntax: "naturalLanguageProperties: {\n  title, description, inputSchema, outputSchema, annotations }",
    exceptions: REGISTRATION_ERRORS,
    behavior: [
      {
        heading: "Length limits",
        paragraphs: [
          "The browser does not enforce the draft's [length guidance](https://webmachinelearning.github.io/webmcp/#mitigation-restrict-input-lengths), but an agent may omit a tool that exceeds it. In Unicode code points, the limits are 750 for `description`, 500 for each description in a schema, 128 for `title` and for every other string or key in a schema, and 1,000 for all the `enum` values of one parameter.",
        ],
      },
    ],
    example: "api/draft/register-tool.js",
  },
  {
    slug: "toolannotations",
    title: "ToolAnnotations",
    members: {
      ToolAnnotations: "Three hints that help an agent decide how to treat a tool. They enforce nothing.",
      "ToolAnnotations.effectHint": "What a call changes.",
      "ToolAnnotations.outputTrustHint": "Whether the author vouches for the result.",
      "ToolAnnotations.audienceHint": "Who the tool is for.",
      ToolEffect: "The values of `effectHint`.",
      "ToolEffect.unknown": "The author did not say. A careful agent may assume that the tool is consequential.",
      "ToolEffect.none": "The tool only reads.",
      "ToolEffect.modifies": "The tool makes a small change that is easy to undo.",
      "ToolEffect.consequential":
        "The effect is significant, real-world or irreversible, so an agent may ask the user to confirm.",
      ToolOutputTrust: "The values of `outputTrustHint`.",
      "ToolOutputTrust.unknown": "The author did not say. A careful agent may assume that the result is untrusted.",
      "ToolOutputTrust.trusted": "The author vouches for the result.",
      "ToolOutputTrust.untrusted":
        "The result holds data that the author does not vouch for, such as other users' text.",
      ToolAudience: "The values of `audienceHint`.",
      "ToolAudience.unknown": "The author did not say, so the agent uses its own default.",
      "ToolAudience.user": "The tool is for end users.",
      "ToolAudience.developer": "The tool is for debugging and testing.",
    },
    syntax: "annotations: { effectHint, outputTrustHint, audienceHint }",
    exceptions: {
      intro:
        "A value that is not in its enum makes `toolManager.registerTool()` reject with `TypeError`. The old boolean hints, such as `readOnlyHint`, are ignored without an error.",
    },
    example: "api/draft/annotations.js",
  },
  {
    slug: "toolexecutecallback",
    title: "ToolExecuteCallback",
    members: {
      ToolExecuteCallback: "The `execute` function of a tool, which the browser runs for each call.",
      ToolExecuteCallbackOptions: "The second argument of `execute`.",
      "ToolExecuteCallbackOptions.signal":
        "Aborts when this call is canceled, or when the calling document unloads. It does not carry the caller's abort reason. Pass it to `fetch()`.",
    },
    syntax: "execute(inputObject, { signal }) { … }",
    parameters: {
      inputObject: "The caller's input. It has not been validated against `inputSchema`, so validate it here.",
      options: "Always present.",
    },
    returns:
      "The result, or a promise for it. A tool with `naturalLanguageProperties` must return a value that serializes to JSON, and no result becomes `null`. `{ isError: true }` and `{ content: […] }` have no special meaning.",
    exceptions: {
      intro:
        "Throw to report a failure. A calling script gets a `ToolExecutionError` with your message, even across origins, so keep secrets out of it. The draft does not say what the browser's own agent receives.",
    },
    example: "api/draft/execution-error.js",
  },
  {
    slug: "toolsource",
    title: "ToolSource",
    members: {
      ToolSource: "A live list of the tools in one window, for an agent or a test that is written in page script.",
      "ToolSource.source": "The window that was passed to the constructor, even after it has closed.",
      "ToolSource.tools":
        "The tools that the caller may use, sorted by name in code unit order. **It is always empty right after construction**, and a later task fills it. Each change creates new `Tool` objects, so do not compare them with `===`.",
      "ToolSource.onchange":
        "The handler of the `change` event, a plain `Event` that fires after `tools` is replaced. It fires for the first non-empty list, for each registration or removal, and when navigation changes the list. **It never fires while the list stays empty**, so waiting for the first event can hang.",
    },
    syntax: 'const source = new ToolSource(window);\nsource.addEventListener("change", () => source.tools);',
    behavior: [{ heading: "Behavior", probes: "draftListing" }],
    example: "api/draft/list-tools.js",
  },
  {
    slug: "toolsource/toolsource",
    title: "ToolSource() constructor",
    label: "new ToolSource()",
    members: {
      "ToolSource.constructor": "Starts to watch the tools of one window.",
      ToolSourceOptions: "The options of the constructor.",
      "ToolSourceOptions.fromOrigins":
        "Other origins whose tools to list. The owner must also name the caller in `exposedToOrigins`. No `allow` attribute is needed.",
      "ToolSourceOptions.signal":
        "Abort it to stop watching. `tools` becomes empty at once, and a last `change` event follows if there were tools. An aborted signal gives a source that stays empty.",
    },
    syntax: "new ToolSource(source)\nnew ToolSource(source, options)",
    parameters: {
      source:
        "The window to watch: `window`, `parent`, a frame's `contentWindow`, an opener or a popup. Its own frames are not included. The source follows the window when it navigates, so check `tool.origin`.",
      options: "Its members are listed below.",
    },
    returns: "A `ToolSource` whose `tools` is still empty.",
    exceptions: {
      intro: "The constructor throws at the first check that fails.",
      checks: [
        { name: "TypeError", when: "`source` is not a window." },
        { name: "InvalidStateError", when: "The calling document is not fully active." },
        { name: "InvalidStateError", when: "The window was closed, or its frame was removed." },
        { name: "SecurityError", when: `An entry of \`fromOrigins\` ${NOT_TRUSTWORTHY}. \`"*"\` is not allowed.` },
      ],
    },
    example: "api/draft/list-tools.js",
  },
  {
    slug: "tool",
    title: "Tool",
    members: {
      Tool: "A read-only snapshot of one registered tool, which a script can call.",
      "Tool.name": "The tool's name.",
      "Tool.title": 'The registered title, or `""` if there is none.',
      "Tool.description": 'The registered description, or `""` for a tool without `naturalLanguageProperties`.',
      "Tool.inputSchema":
        "A parsed copy of the input schema. It is `null` for a tool without `naturalLanguageProperties`, which is how to recognize a tool that the browser's agent cannot see.",
      "Tool.outputSchema":
        "A parsed copy of the output schema, or `null` for a tool without `naturalLanguageProperties`.",
      "Tool.source": "The window that registered the tool, or `null` once its document is not fully active.",
      "Tool.origin": "The origin of the document that registered the tool.",
      "Tool.annotations": "An object with all three hints, or `null` if the tool was registered without `annotations`.",
    },
    syntax: "const [tool] = source.tools",
    behavior: [
      {
        heading: "Behavior",
        paragraphs: [
          "A `Tool` cannot be cloned or posted to another window. Spreading it or passing it to `JSON.stringify()` gives `{}`, so read its attributes one by one.",
        ],
      },
      {
        heading: "In Chrome 160",
        source: "reported",
        paragraphs: [
          "[From Chrome 160](https://developer.chrome.com/docs/ai/webmcp/updates), `document.modelContext.getTools()` returns an earlier version of `Tool`, which is called with `executeTool()`. `RegisteredTool` describes it.",
        ],
      },
    ],
    example: "api/draft/list-tools.js",
  },
  {
    slug: "tool/execute",
    title: "Tool: execute()",
    label: "execute()",
    members: {
      "Tool.execute": "Calls the tool, and resolves with its result.",
      ToolExecuteOptions: "The options of `tool.execute()`.",
      "ToolExecuteOptions.signal":
        "Abort it to cancel the call. The promise rejects at once with the abort reason. The tool's function still starts, its own `signal` aborts, and its result is discarded.",
    },
    syntax: "await tool.execute()\nawait tool.execute(inputObject)\nawait tool.execute(inputObject, options)",
    parameters: {
      inputObject:
        "The input, or `{}` if omitted. It is sent as JSON to a tool with `naturalLanguageProperties`, and as a structured clone to any other tool. It is never validated against the schema.",
      options: "Its members are listed below.",
    },
    returns: "The result as a value, not as JSON text. Do not pass it to `JSON.parse()`.",
    exceptions: {
      intro:
        "The method never throws. Its promise rejects at the first check that fails. An error other than `ToolExecutionError` does not prove that the tool did not run.",
      checks: [
        {
          name: "TypeError",
          when: "The input is `null` or a primitive, such as JSON text, or the options are malformed.",
        },
        { name: "InvalidStateError", when: "The document that obtained the `Tool` is not fully active." },
        { name: "NotSupportedError", when: "The tool's origin is opaque, as in a sandboxed frame." },
        {
          name: "TypeError",
          when: "The input does not serialize to a JSON object or array. Where the input is cloned, the error is `DataCloneError`. An error that a getter throws is passed on unchanged.",
        },
        {
          name: "InvalidStateError",
          when: "The caller's document, then the tool's document, is no longer fully active.",
        },
        { when: "`signal` is already aborted." },
        {
          name: "InvalidStateError",
          when: "The tool is in another tab or window. A popup's tools can be listed but not called.",
        },
        {
          name: "NotFoundError",
          when: "The tool was unregistered, even if its name is in use again, or it is not exposed to the caller.",
        },
        { name: "DataCloneError", when: "The tool's document cannot deserialize a cloned input." },
        { name: "ToolExecutionError", when: "The tool's function threw or rejected." },
        { name: "OperationError", when: "The result cannot be serialized, such as a function or, in JSON, a cycle." },
        { name: "DataCloneError", when: "The caller cannot deserialize a cloned result." },
        { name: "AbortError", when: "At any time during the call: the tool's document unloads." },
      ],
    },
    behavior: [
      { heading: "Input", probes: "draftCalling" },
      { heading: "Results", probes: "draftResults" },
    ],
    example: "api/draft/execute-tool.js",
  },
  {
    slug: "toolexecutionerror",
    title: "ToolExecutionError",
    members: {
      ToolExecutionError: "The error that `tool.execute()` rejects with when the tool's own function fails.",
      "ToolExecutionError.cause":
        "A structured clone of the thrown value, without the `stack` of any `Error`. It is `undefined` if the value cannot be cloned.",
    },
    syntax: 'error.name === "ToolExecutionError"\nerror.message\nerror.cause',
    behavior: [
      {
        heading: "Behavior",
        paragraphs: [
          "`message` is the thrown value's `message`, or else that value as a string. **Both `message` and `cause` reach cross-origin callers**, so a thrown value must hold no secrets.",
          "It wraps everything that a tool throws, so a tool cannot imitate a browser error. It has no constructor. It can be cloned together with its `cause`.",
        ],
      },
    ],
    example: "api/draft/execution-error.js",
  },
  {
    slug: "tool-composition",
    title: "Permissions-Policy: tool-composition",
    label: "tool-composition policy",
    members: {
      "PermissionsPolicy.tool-composition":
        "Controls which documents' tools the browser's agent can use. It blocks no method.",
    },
    syntax: 'Permissions-Policy: tool-composition=(self "https://widget.example")',
    syntaxLanguage: "http",
    exceptions: {
      intro: "None. Registration succeeds, scripts can still call the tool, and the browser's agent does not see it.",
    },
    behavior: [
      {
        heading: "Behavior",
        paragraphs: [
          "The default allowlist is `'self'`. A tool in a cross-origin frame needs both `allow=\"tool-composition\"` on the iframe and its ancestors' origins in `composedUnderAncestorOrigins`.",
          "A header that lists your trusted frames also defeats an injected `allow` attribute. `tool-composition=()` hides the tools of the page and of all its frames.",
        ],
      },
      {
        heading: "In Chromium 156",
        source: "chromium",
        paragraphs: [
          "Chromium 156 warns that the name is unrecognized, and still exposes the tools. To cover both APIs, send `Permissions-Policy: tools=(), tool-composition=()`.",
        ],
      },
    ],
    example: "api/draft/embedded-tool.js",
  },
];
