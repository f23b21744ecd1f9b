import { findErrorLine } from "../console.ts";
import { formatValue } from "../format-value.ts";
import { describeToolForm, findToolForms } from "../forms/definition.ts";
import { callFormTool, installSubmitEventShims } from "../forms/submit.ts";
import { type FrameTool, toToolListing } from "../protocol.ts";
import { createNotFoundError, type HostOptions } from "./host.ts";

/** Lists and calls the page's form tools under Chrome's API. `context` is the page's `modelContext`. */
export function createFormTools(
  { call, onChange }: HostOptions,
  context: WebMCP.ModelContext,
  isNativeContext: boolean,
  isScriptTool: (name: string) => boolean,
) {
  const getNativeTools = isNativeContext && "respondWith" in SubmitEvent.prototype && context.getTools.bind(context);
  installSubmitEventShims();
  if (getNativeTools) context.addEventListener("toolchange", onChange);
  let listedTools: FrameTool[] = [];

  async function listFormTools(): Promise<FrameTool[]> {
    const listings = getNativeTools
      ? (await getNativeTools().catch(() => [])).map(toToolListing)
      : Array.from(findToolForms().values(), describeToolForm);
    const kind = getNativeTools ? "native-form" : "form";
    const previousJson = JSON.stringify(listedTools);
    listedTools = listings.filter(({ name }) => !isScriptTool(name)).map((tool) => ({ tool, kind }));
    if (!isNativeContext && JSON.stringify(listedTools) !== previousJson)
      context.dispatchEvent(new Event("toolchange"));
    return listedTools;
  }

  async function callForm(name: string, input: unknown, signal: AbortSignal | undefined) {
    if (Object(input) !== input) throw new TypeError("invalid input object: value is not an object");
    const form = findToolForms().get(name);
    if (!form) throw createNotFoundError(name);
    return callFormTool(form, input as object, {
      signal,
      dispatchToolEvent(type) {
        call("logEvent", `${type} ${name}`);
        context.dispatchEvent(Object.assign(new Event(type), { toolName: name }));
      },
      onRejectedResponse: (error) =>
        call("logToConsole", {
          level: "error",
          text: `${name} threw ${formatValue(error)}`,
          line: findErrorLine(error),
        }),
    });
  }

  const isListedForm = (name: string) => listedTools.some(({ tool }) => tool.name === name);
  return { listFormTools, callForm, isListedForm };
}
