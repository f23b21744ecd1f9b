import { truncateWithEllipsis } from "../../../../core/text/truncate.ts";
import { getEventNames } from "../../../../core/webmcp/selectors.ts";
import type { RemoteCall } from "../../../../ui/channel.ts";
import { findErrorLine, MAX_CONSOLE_LINE_LENGTH } from "../console.ts";
import { formatValue } from "../format-value.ts";
import { findToolForms } from "../forms/definition.ts";
import type { ExecutionOutcome, FrameTool, PlaygroundCalls } from "../protocol.ts";
import { defineProperties } from "../shims.ts";
import { createFormTools } from "./form-tools.ts";
import { type Host, type HostOptions, MAX_TOOL_COUNT, toCloneable } from "./host.ts";

interface Registration {
  name: string;
  execute: WebMCP.ToolExecuteCallback<object>;
  unregisterController: AbortController;
  signal: AbortSignal;
}

function toExecutionOutcome(value: unknown): ExecutionOutcome {
  if (Object(value) !== value) return { kind: "primitive", value };
  return { kind: "object", json: JSON.stringify(value), isErrorObject: value instanceof Error };
}

/** Gives a rejection of `promise` the caller's stack, since an error from the playground has no user-code frames. */
function attachCallerStack<Value>(promise: Promise<Value>): Promise<Value> {
  const { stack } = new Error();
  return promise.catch((error) => {
    if (error instanceof Error) defineProperties(error, { stack });
    throw error;
  });
}

/** Installs a `modelContext` shim that forwards to the playground, since the polyfill does not run in a sandbox. */
function installModelContextShim(
  call: RemoteCall<PlaygroundCalls>,
  listFormTools: () => Promise<FrameTool[]>,
): WebMCP.ModelContext {
  class ModelContext extends EventTarget {
    async getTools(options: WebMCP.ModelContextGetToolOptions = {}) {
      const scriptTools = await attachCallerStack(call("getTools", toCloneable(options)));
      const formTools = (await listFormTools()).map(({ tool }) => ({ ...tool, origin: location.origin }));
      return [...scriptTools, ...formTools].sort((a, b) => (a.name < b.name ? -1 : 1));
    }
    /** Delays nothing, as in the polyfill. */
    waitForToolsUntil(promise: unknown) {
      Promise.allSettled([promise]);
    }
  }
  const context = new ModelContext();
  for (const type of getEventNames()) {
    Reflect.set(context, `on${type}`, null);
    context.addEventListener(type, (event) => Reflect.get(context, `on${type}`)?.call(context, event));
  }
  defineProperties(window, { ModelContext });
  Object.defineProperty(Document.prototype, "modelContext", { get: () => context, configurable: true });
  return context as unknown as WebMCP.ModelContext;
}

/**
 * Forwards registrations and calls to the playground's `modelContext`. If the frame has the native API, that also
 * validates each registration, since only it knows which names the page's forms use.
 */
export function forwardModelContext(hostOptions: HostOptions): Host {
  const { call, reportRegistrationError, abortAtToolLimit, onChange } = hostOptions;
  const nativeContext = document.modelContext;
  const context = nativeContext ?? installModelContextShim(call, () => listFormTools());
  const registerNatively = nativeContext?.registerTool.bind(nativeContext);
  const executeNatively = nativeContext?.executeTool.bind(nativeContext);
  const registrations: Registration[] = [];
  let toolCount = 0;
  const isScriptTool = (name: string) => registrations.some((entry) => entry.name === name && !entry.signal.aborted);
  const { listFormTools, callForm, isListedForm } = createFormTools(
    hostOptions,
    context,
    Boolean(nativeContext),
    isScriptTool,
  );

  async function registerTool(definition: WebMCP.ModelContextTool, options?: WebMCP.ModelContextRegisterToolOptions) {
    if (toolCount >= MAX_TOOL_COUNT) return abortAtToolLimit();
    const { name, title, description, inputSchema, outputSchema, annotations, execute } = Object(definition);
    const unregisterController = new AbortController();
    const signal = AbortSignal.any([unregisterController.signal, ...(options?.signal ? [options.signal] : [])]);
    const id = registrations.push({ name: String(name), execute, unregisterController, signal }) - 1;
    if (!signal.aborted) toolCount++;
    signal.addEventListener("abort", () => {
      toolCount--;
      onChange();
    });
    const exposedTo = options?.exposedTo;
    const registerProxy = async () => {
      if (!nativeContext && isListedForm(name)) throw new DOMException("Duplicate tool name", "InvalidStateError");
      const tool = toCloneable({ name, title, description, inputSchema, outputSchema, annotations, execute });
      await call("registerTool", { id, tool, hasExecuteCallback: typeof execute === "function", exposedTo }, signal);
    };
    try {
      await attachCallerStack(Promise.all([registerNatively?.(definition, { exposedTo, signal }), registerProxy()]));
    } catch (error) {
      // Report the rejection, since pages often swallow it, unless the page aborted the registration itself.
      if (!signal.aborted) reportRegistrationError(name, error);
      unregisterController.abort();
      throw error;
    }
  }

  async function executeTool(tool: WebMCP.Tool, input: object = {}, options?: WebMCP.ModelContextExecuteToolOptions) {
    if (tool && !isScriptTool(tool.name) && findToolForms().has(tool.name))
      return callForm(tool.name, toCloneable(input), options?.signal);
    if (executeNatively && !registrations.some(({ name }) => name === tool?.name))
      return executeNatively(tool, input, options);
    return attachCallerStack(call("executeTool", { name: tool?.name, input: toCloneable(input) }, options?.signal));
  }

  Object.assign(Object.getPrototypeOf(context), { registerTool, executeTool });

  const handlers: Host["handlers"] = {
    callFrameTool: ({ name, input }, signal) => callForm(name, input, signal),
    async runToolCallback({ id, input }, signal) {
      try {
        return toExecutionOutcome(await registrations[id]?.execute.call(undefined, input, { signal }));
      } catch (error) {
        const text = truncateWithEllipsis(formatValue(error), MAX_CONSOLE_LINE_LENGTH);
        return { kind: "thrown", text, line: findErrorLine(error) };
      }
    },
    unregisterTool: (id) => registrations[id]?.unregisterController.abort(),
    dispatchEvent({ type, toolName }) {
      if (nativeContext && type === "toolchange") return;
      context.dispatchEvent(Object.assign(new Event(type), toolName && { toolName }));
    },
  };
  return { handlers, listTools: async () => ({ tools: await listFormTools(), hiddenTools: [] }) };
}
