import type { RemoteCall } from "../../../../ui/channel.ts";
import type { ApiId } from "../../apis.ts";
import { findErrorLine, type ReportError } from "../console.ts";
import { findToolForms, observeForms } from "../forms/definition.ts";
import { CAPTURED_GLOBALS, type HiddenTool, type PlaygroundCalls } from "../protocol.ts";
import { type Host, type HostOptions, MAX_TOOL_COUNT } from "./host.ts";
import { installMinimalHost } from "./minimal.ts";
import { forwardModelContext } from "./model-context.ts";

function deleteProperties(target: object, names: string[]) {
  for (const name of names) Reflect.deleteProperty(target, name);
}

/** Removes the browser's own entry points and interfaces that `api` does not have. */
function removeOtherApis(api: ApiId) {
  deleteProperties(Navigator.prototype, ["modelContext"]);
  if (api !== "draft") deleteProperties(window, ["toolManager", "ToolManager", "ToolSource", "ToolExecutionError"]);
  if (api === "minimal") deleteProperties(window, ["Tool"]);
  if (api === "chrome") return;
  deleteProperties(Document.prototype, ["modelContext"]);
  deleteProperties(window, ["ModelContext", "ToolActivatedEvent", "ToolCancelEvent"]);
  deleteProperties(SubmitEvent.prototype, ["agentInvoked", "respondWith"]);
}

function evaluateDraftHost(script: string, options: HostOptions): Host {
  const exports: ((options: HostOptions) => Host)[] = [];
  new Function("exportHost", `const{${CAPTURED_GLOBALS}}=globalThis;{${script}\n}`)(exports.push.bind(exports));
  return exports[0]?.(options) as Host;
}

/** Gives the page `api` and no other entry point, and sends the playground its tools on each change. */
export function installHost(
  { api, draftScript }: { api: ApiId; draftScript: string },
  call: RemoteCall<PlaygroundCalls>,
  reportError: ReportError,
) {
  let lastSentJson = "";
  let isSyncScheduled = false;

  async function syncTools() {
    isSyncScheduled = false;
    const { tools, hiddenTools } = await host.listTools();
    const formNames = api === "chrome" ? [] : [...findToolForms().keys()];
    const hiddenForms = formNames
      .filter((name) => !tools.some(({ tool }) => tool.name === name))
      .map((name): HiddenTool => ({ name, reason: "form" }));
    const list = { tools, hiddenTools: [...hiddenTools, ...hiddenForms] };
    const json = JSON.stringify(list);
    if (json !== lastSentJson) call("setFrameTools", list);
    lastSentJson = json;
  }

  const options: HostOptions = {
    call,
    reportRegistrationError: (name, error) =>
      reportError(typeof name === "string" ? `Registration of ${name} failed.` : "Tool registration failed.", error),
    abortAtToolLimit: () =>
      call("abortRun", {
        text: `Execution stopped: the playground supports at most ${MAX_TOOL_COUNT.toLocaleString("en")} tools.`,
        line: findErrorLine(new Error()),
      }),
    onChange() {
      if (!isSyncScheduled) setTimeout(syncTools);
      isSyncScheduled = true;
    },
  };

  removeOtherApis(api);
  const host = {
    chrome: () => forwardModelContext(options),
    draft: () => evaluateDraftHost(draftScript, options),
    minimal: () => installMinimalHost(options),
  }[api]();
  observeForms(document, options.onChange);
  return { handlers: host.handlers, syncTools };
}
