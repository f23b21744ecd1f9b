import { type ToolListing, toToolListing } from "../protocol.ts";
import { createNotFoundError, type Host, type HostOptions, MAX_TOOL_COUNT, toCloneable } from "./host.ts";

type Descriptor = ToolListing & { execute(input: unknown): unknown };

/**
 * Installs the least that an agent's own browser is reported to offer: a frozen `document.modelContext` with only
 * `registerTool`. That validates nothing, returns nothing and ignores its options, and `execute` gets one argument.
 */
export function installMinimalHost({ abortAtToolLimit, onChange }: HostOptions): Host {
  const registrations = new Map<string, { descriptor: Descriptor; tool: ToolListing }>();
  const value = Object.freeze({
    registerTool(descriptor: Descriptor) {
      if (registrations.size >= MAX_TOOL_COUNT) return void abortAtToolLimit();
      const name = String(descriptor.name);
      registrations.set(name, { descriptor, tool: { ...toCloneable(toToolListing(descriptor)), name } });
      onChange();
    },
  });
  Object.defineProperty(Document.prototype, "modelContext", { value, configurable: true });

  return {
    listTools: () => ({
      tools: Array.from(registrations.values(), ({ tool }) => ({ tool, kind: "script" })),
      hiddenTools: [],
    }),
    handlers: {
      async callFrameTool({ name, input }) {
        const registration = registrations.get(name);
        if (!registration) throw createNotFoundError(name);
        return String(JSON.stringify(await registration.descriptor.execute(input)));
      },
    },
  };
}
