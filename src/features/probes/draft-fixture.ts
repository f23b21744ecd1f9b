import { hasEntryPoint } from "./detect-apis.ts";
import { type ProbeFields, type ProbeFixture, TOOL_NAME, waitForEvent } from "./fixture.ts";
import type { Probe } from "./probe.ts";

// These types are looser than the draft's IDL, because probes pass invalid values on purpose.
type Tool = ProbeFields & { execute(input?: unknown, options?: ProbeFields): Promise<unknown> };

interface DraftGlobals {
  toolManager: { registerTool(...parameters: ProbeFields[]): Promise<void> };
  ToolSource: new (source: unknown, options?: ProbeFields) => EventTarget & { tools: Tool[] };
}

export type DraftFixture = ReturnType<typeof createDraftFixture>;

export const PROPERTIES = { description: "d", inputSchema: { type: "object" }, outputSchema: {} };

/** Overrides the `naturalLanguageProperties` that `registerTool` adds by default. */
export const PLAIN_TOOL = { naturalLanguageProperties: undefined };

export const overrideProperties = (fields: ProbeFields) => ({
  naturalLanguageProperties: { ...PROPERTIES, ...fields },
});

/** Helpers that act on `window.toolManager`. Every tool and `ToolSource` ends when the fixture is disposed. */
function createDraftFixture({ window: frameWindow, signal, delay }: ProbeFixture) {
  // A polyfill may exist only in the top window.
  const window = hasEntryPoint(frameWindow, "window.toolManager") ? frameWindow : globalThis.window;
  const { toolManager, ToolSource } = window as unknown as DraftGlobals;

  const registerTool = (fields?: ProbeFields, ...extraArguments: ProbeFields[]) =>
    toolManager.registerTool(
      { name: TOOL_NAME, execute: () => ({}), naturalLanguageProperties: PROPERTIES, signal, ...fields },
      ...extraArguments,
    );

  const createSource = (options?: ProbeFields, source: unknown = window) =>
    new ToolSource(source, { signal, ...options });

  /** Resolves after the first `change` event, which fires only if a tool is registered. */
  async function loadSource(options?: ProbeFields) {
    const source = createSource(options);
    await waitForEvent(source, "change");
    return source;
  }

  /** Registers a second tool first, so that `change` fires even if the probe's tool is absent. */
  async function findTool() {
    const controller = new AbortController();
    await registerTool({ name: "sentinel", signal: AbortSignal.any([signal, controller.signal]) });
    const { tools } = await loadSource();
    controller.abort();
    return tools.find(({ name }) => name === TOOL_NAME);
  }

  async function registerAndFind(fields?: ProbeFields) {
    await registerTool(fields);
    return (await findTool()) as Tool;
  }

  return { window, signal, delay, registerTool, createSource, loadSource, findTool, registerAndFind };
}

/** `draft` is the result that the current draft's text specifies. */
export const createDraftProbe = (subject: string, draft: string, run: (fixture: DraftFixture) => unknown): Probe => ({
  subject,
  draft,
  run: (fixture) => run(createDraftFixture(fixture)),
});
