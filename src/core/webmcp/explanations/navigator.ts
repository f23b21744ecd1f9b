import type { PageNotes } from "../page-notes.ts";

export const NAVIGATOR_PAGES: PageNotes[] = [
  {
    slug: "navigator",
    title: "navigator.modelContext",
    members: {
      "Navigator.modelContext":
        "The first entry point. Firefox's prototype has only this one, and Chrome removed it in version 152.",
      ModelContext: "The prototype's interface. It has no events, and does not work in frames.",
      "ModelContext.registerTool":
        "Registers one tool. It returns `undefined`, so calling `.catch()` on the result throws. It ignores a second argument, including `signal`, and accepts an invalid or duplicate name. It reads only `name`, `description`, `inputSchema`, `execute` and `readOnlyHint`.",
      "ModelContext.getTools": "Returns the registered descriptors synchronously, each with its `execute` function.",
      "Navigator.modelContextTesting":
        "Early Chrome versions listed and called tools through this object. It was never in the draft, and neither browser has it now. Use `document.modelContext.getTools()` and `executeTool()`.",
    },
    syntax: "navigator.modelContext",
    behavior: [{ heading: "Compared with Chromium", probes: "members" }],
    example: "api/firefox/register-tool.js",
  },
  {
    slug: "navigator/unregistertool",
    title: "ModelContext: unregisterTool()",
    label: "unregisterTool()",
    members: {
      "ModelContext.unregisterTool": "Unregisters a tool by name. Only Firefox's prototype still has this method.",
    },
    syntax: "navigator.modelContext.unregisterTool(name)",
    parameters: { name: "The tool's name. An unknown name is ignored." },
    returns: "Nothing.",
    exceptions: {
      intro: "None in Firefox. Chromium 156 has no such method.",
      checks: [
        { name: "TypeError", when: "It is called on `document.modelContext`.", messageIds: ["unregister-tool"] },
      ],
    },
    example: "api/firefox/register-tool.js",
  },
  {
    slug: "navigator/invoketool",
    title: "ModelContext: invokeTool()",
    label: "invokeTool()",
    members: {
      "ModelContext.invokeTool": "Calls a tool by name in Firefox's prototype. It was never in the draft.",
      InvokeToolOptions: "The third argument.",
      "InvokeToolOptions.signal": "Firefox reads this member. We have not tested what aborting it does.",
    },
    syntax: "await navigator.modelContext.invokeTool(name, input)",
    parameters: {
      name: "The tool's name.",
      input: "The input, as an object.",
      options: "Its members are listed below.",
    },
    returns: "The result as a value, not as JSON text.",
    exceptions: {
      intro: "Its promise rejects. If the tool's function throws, it rejects with the thrown value.",
      checks: [{ name: "NotFoundError", when: "No tool has this name." }],
    },
    example: "api/firefox/register-tool.js",
  },
  {
    slug: "navigator/providecontext",
    title: "ModelContext: provideContext() and clearContext()",
    label: "provideContext()",
    members: {
      "ModelContext.provideContext":
        "Replaced all the tools of a page in one call. No current browser has this method.",
      ModelContextOptions: "The argument of `provideContext()`.",
      "ModelContextOptions.tools": "The tools to register. Call `document.modelContext.registerTool()` once for each.",
      "ModelContext.clearContext": "Unregistered every tool. Give the tools one `signal` and abort it.",
    },
    syntax: "navigator.modelContext.provideContext({ tools })\nnavigator.modelContext.clearContext()",
    parameters: { options: "Its members are listed below." },
    returns: "Nothing.",
    exceptions: {
      intro: "In Chromium 156, calling either method throws.",
      checks: [
        {
          name: "TypeError",
          when: "It is called on `navigator.modelContext`.",
          messageIds: ["provide-context-on-navigator"],
        },
        {
          name: "TypeError",
          when: "It is called on `document.modelContext`.",
          messageIds: ["provide-context", "clear-context"],
        },
      ],
    },
    example: "api/replace-tools.js",
  },
  {
    slug: "navigator/modelcontextclient",
    title: "ModelContextClient",
    members: {
      ModelContextClient:
        "The second argument of `execute` in Firefox's prototype. Chrome and the draft pass `{ signal }` instead.",
      "ModelContextClient.requestUserInteraction":
        "Runs the callback, and resolves with its result. It has no replacement: [ask for confirmation in your own page](/reference/recipes/#confirm-a-risky-action).",
      UserInteractionCallback: "The function that interacts with the user.",
    },
    syntax: "execute(input, client) {\n  return client.requestUserInteraction(callback);\n}",
    exceptions: {
      intro: "Chromium 156 has no such method.",
      checks: [
        {
          name: "TypeError",
          when: "It is called on the second argument of `execute`.",
          messageIds: ["request-user-interaction"],
        },
      ],
    },
    example: "api/firefox/user-interaction.js",
  },
];
