import type { Handlers, RemoteCall } from "../../ui/channel.ts";
import type { ActivityLogger } from "./activity-log.tsx";
import {
  type ExecutionOutcome,
  type FrameCalls,
  type FrameTool,
  type PlaygroundCalls,
  toToolListing,
} from "./sandbox/protocol.ts";

export interface ProxyRegistration {
  unregister(): void;
  /** The outcome of the latest `execute` call in the frame, including details that `executeTool()` does not expose. */
  outcome?: ExecutionOutcome | undefined;
}

export interface RegisteredTool extends FrameTool {
  /** Resolves to the serialized result, or to null if a form navigates. */
  execute(input: unknown, signal: AbortSignal): Promise<string | null>;
  /** Undefined for a tool that has no proxy. */
  registration?: ProxyRegistration;
}

type ToolCalls = Pick<PlaygroundCalls, "registerTool" | "getTools" | "executeTool">;

function replayOutcome(outcome: ExecutionOutcome): unknown {
  if (outcome.kind === "thrown") throw new Error(outcome.text);
  return outcome.kind === "primitive" ? outcome.value : { toJSON: () => outcome.json && JSON.parse(outcome.json) };
}

/** Registers a proxy with `context` for each tool in the frame. The frame cannot list or call the site's own tools. */
export function createToolProxies(
  context: WebMCP.ModelContext,
  callFrame: RemoteCall<FrameCalls>,
  log: ActivityLogger,
  onChange: () => void,
) {
  const registrations = new Map<string, ProxyRegistration>();
  /** Entries remain after unregistration, so that calling a stale tool fails as it would in a real page. */
  const listedTools = new Map<string | undefined, WebMCP.Tool>();

  async function listTools(options?: WebMCP.ModelContextGetToolOptions): Promise<RegisteredTool[]> {
    return (await context.getTools(options)).flatMap((tool) => {
      const registration = registrations.get(tool.name);
      if (!registration) return [];
      listedTools.set(tool.name, tool);
      const execute = (input: unknown, signal: AbortSignal) => context.executeTool(tool, input as object, { signal });
      return [{ tool, kind: "script", execute, registration }];
    });
  }

  const handlers: Handlers<ToolCalls> = {
    async registerTool({ id, tool, hasExecuteCallback, exposedTo }, unregisterSignal) {
      const definition = tool as WebMCP.ModelContextTool;
      const name = String(definition.name);
      const registration: ProxyRegistration = {
        unregister: () => callFrame("unregisterTool", id).catch(() => {}),
      };
      if (hasExecuteCallback) {
        definition.execute = async (input, { signal }) => {
          const outcome = await callFrame("runToolCallback", { id, input }, signal);
          if (outcome.kind === "thrown") log("error", `${name} threw ${outcome.text}`, outcome.line);
          registration.outcome = outcome;
          return replayOutcome(outcome);
        };
      }
      await context.registerTool(definition, { signal: unregisterSignal, exposedTo });
      unregisterSignal.throwIfAborted();
      registrations.set(name, registration);
      unregisterSignal.addEventListener("abort", () => {
        registrations.delete(name);
        onChange();
      });
      onChange();
    },
    async getTools(options) {
      return (await listTools(options)).map(({ tool }) => ({ ...toToolListing(tool), origin: tool.origin }));
    },
    async executeTool({ name, input }, signal) {
      await listTools();
      return context.executeTool(listedTools.get(name) as WebMCP.Tool, input as object, { signal });
    },
  };
  return { handlers, listTools };
}
