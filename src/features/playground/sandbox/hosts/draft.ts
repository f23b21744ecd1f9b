// Entry point of a separate bundle, which the frame evaluates only under the draft.
import { toExecuteOptions, toIdlObject, toToolDescriptor } from "../../../../ui/draft-model/convert.ts";
import { type createDraftModel, installDraftModel } from "../../../../ui/draft-model/install.ts";
import { Registry } from "../../../../ui/draft-model/registry.ts";
import { type FrameToolList, type ToolListing, toToolListing } from "../protocol.ts";
import { createNotFoundError, type Host, type HostOptions, MAX_TOOL_COUNT } from "./host.ts";

/** A parameter of the function in which hosts/install.ts evaluates this bundle. */
declare const exportHost: (installHost: typeof installDraftHost) => void;

type DraftGlobals = ReturnType<typeof createDraftModel>;
const draftGlobals = window as unknown as DraftGlobals;

/** The draft has a browser reject every call in a sandbox. The model then runs the call, on a copy of the registration. */
function addCallFallback({ toolManager, Tool }: DraftGlobals) {
  const registry = new Registry({ allowsOpaqueOrigin: true });
  const managerPrototype = Object.getPrototypeOf(toolManager);
  const { registerTool } = managerPrototype;
  const { execute } = Tool.prototype;

  managerPrototype.registerTool = function (tool: unknown) {
    const controller = new AbortController();
    async function registerCopy() {
      const descriptor = toToolDescriptor(tool);
      const signal = AbortSignal.any([controller.signal, ...(descriptor.signal ? [descriptor.signal] : [])]);
      await registry.register({ ...descriptor, signal });
    }
    const registration: Promise<void> = registerTool.call(this, tool);
    // The page receives only the browser's errors.
    registerCopy().catch(() => {});
    registration.catch(() => controller.abort());
    return registration;
  };
  Tool.prototype.execute = function (input = {}, options = {}) {
    const registration = registry.registrations.get(this.name);
    return execute.call(this, input, options).catch((error) => {
      if (error?.name !== "NotSupportedError") throw error;
      if (!registration) throw createNotFoundError(this.name);
      return registry.call(registration, toIdlObject(input, "The input"), toExecuteOptions(options).signal);
    });
  };
}

function installDraftHost({ reportRegistrationError, abortAtToolLimit, onChange }: HostOptions): Host {
  if ("toolManager" in window) addCallFallback(draftGlobals);
  else installDraftModel({ allowsOpaqueOrigin: true });

  const flatDescriptorNames = new Set<string>();
  const registrationTokens = new Set<object>();
  const managerPrototype = Object.getPrototypeOf(draftGlobals.toolManager);
  const { registerTool } = managerPrototype;
  managerPrototype.registerTool = async function (tool: unknown) {
    if (registrationTokens.size >= MAX_TOOL_COUNT) return abortAtToolLimit();
    const { name, description, signal } = Object(tool);
    const token = {};
    registrationTokens.add(token);
    if (signal instanceof AbortSignal) signal.addEventListener("abort", () => registrationTokens.delete(token));
    if (description !== undefined) flatDescriptorNames.add(name);
    try {
      await registerTool.call(this, tool);
    } catch (error) {
      registrationTokens.delete(token);
      if (!signal?.aborted) reportRegistrationError(name, error);
      throw error;
    }
  };

  const source = new draftGlobals.ToolSource(window);
  source.addEventListener("change", onChange);
  return {
    listTools() {
      const list: FrameToolList = { tools: [], hiddenTools: [] };
      for (const tool of source.tools) {
        const { name, inputSchema } = tool;
        if (inputSchema) list.tools.push({ tool: toToolListing(tool as ToolListing), kind: "script" });
        else list.hiddenTools.push({ name, reason: flatDescriptorNames.has(name) ? "flat-descriptor" : "script-only" });
      }
      return list;
    },
    handlers: {
      async callFrameTool({ name, input }, signal) {
        const tool = source.tools.find((candidate) => candidate.name === name);
        if (!tool) throw createNotFoundError(name);
        return JSON.stringify(await tool.execute(input, { signal }));
      },
    },
  };
}

exportHost(installDraftHost);
