// Our model of the current draft, for one window. It is not a browser's implementation: it has no frames, no permissions
// policy and no agent. Replace it with the W3C polyfill when a release of that has `toolManager`.
import { toExecuteOptions, toIdlObject, toSourceOptions, toToolDescriptor } from "./convert.ts";
import {
  assertInternalCall,
  assertTrustworthyOrigins,
  INTERNAL_KEY,
  type ModelOptions,
  queueTask,
  type Registration,
  Registry,
  ToolExecutionError,
} from "./registry.ts";

/** Creates the draft's interfaces, around an empty set of tools. */
export function createDraftModel(options: ModelOptions = {}) {
  const registry = new Registry(options);

  class ToolManager {
    constructor(key: symbol) {
      assertInternalCall(key);
    }

    registerTool(tool: unknown): Promise<void> {
      return new Promise((resolve, reject) => registry.register(toToolDescriptor(tool)).then(resolve, reject));
    }

    /** Only a browser's agent can observe readiness. */
    waitForToolsUntil(promise: unknown): void {
      Promise.resolve(promise).catch(() => {});
    }
  }

  class Tool {
    readonly #registration: Registration;
    readonly #inputSchema: object | null;
    readonly #outputSchema: object | null;
    readonly #annotations: object | null;

    constructor(key: symbol, registration: Registration) {
      assertInternalCall(key);
      const { inputSchema = "null", outputSchema = "null", annotations = null } = registration.properties ?? {};
      this.#registration = registration;
      this.#inputSchema = JSON.parse(inputSchema);
      this.#outputSchema = JSON.parse(outputSchema);
      this.#annotations = annotations && { ...annotations };
    }

    get name() {
      return this.#registration.name;
    }
    get title() {
      return this.#registration.properties?.title ?? "";
    }
    get description() {
      return this.#registration.properties?.description ?? "";
    }
    get inputSchema() {
      return this.#inputSchema;
    }
    get outputSchema() {
      return this.#outputSchema;
    }
    get source() {
      return window;
    }
    get origin() {
      return origin;
    }
    get annotations() {
      return this.#annotations;
    }

    execute(inputObject: unknown = {}, options: unknown = {}): Promise<unknown> {
      return new Promise((resolve, reject) => {
        const input = toIdlObject(inputObject, "The input");
        registry.call(this.#registration, input, toExecuteOptions(options).signal).then(resolve, reject);
      });
    }
  }

  class ToolSource extends EventTarget {
    readonly #source: Window;
    #tools: readonly Tool[] = Object.freeze([]);
    #handler: EventListener | null = null;

    constructor(source: Window, options: unknown = {}) {
      super();
      if (!source || source.window !== source) throw new TypeError("source is not a window.");
      const { fromOrigins, signal } = toSourceOptions(options);
      if (source.closed) throw new DOMException("The window is closed.", "InvalidStateError");
      assertTrustworthyOrigins(fromOrigins);
      this.#source = source;
      this.addEventListener("change", (event) => this.#handler?.call(this, event));
      if (signal?.aborted || source !== window) return;

      const update = (registrations: Registration[]) => {
        if (signal?.aborted || registrations.length + this.#tools.length === 0) return;
        this.#tools = Object.freeze(registrations.map((registration) => new Tool(INTERNAL_KEY, registration)));
        this.dispatchEvent(new Event("change"));
      };
      const initialRegistrations = registry.listRegistrations();
      queueTask(() => update(initialRegistrations));
      registry.listeners.add(update);
      signal?.addEventListener("abort", () => {
        registry.listeners.delete(update);
        if (this.#tools.length) queueTask(() => this.dispatchEvent(new Event("change")));
        this.#tools = Object.freeze([]);
      });
    }

    get source() {
      return this.#source;
    }
    get tools() {
      return this.#tools;
    }
    get onchange() {
      return this.#handler;
    }
    set onchange(handler) {
      this.#handler = typeof handler === "function" ? handler : null;
    }
  }

  return { toolManager: new ToolManager(INTERNAL_KEY), ToolManager, ToolSource, Tool, ToolExecutionError };
}

/** Defines `window.toolManager` and the draft's interfaces. */
export function installDraftModel(options?: ModelOptions): void {
  const { toolManager, ...interfaces } = createDraftModel(options);
  Object.defineProperty(window, "toolManager", { get: () => toolManager, enumerable: true, configurable: true });
  for (const [name, value] of Object.entries(interfaces)) {
    Object.defineProperty(window, name, { value, writable: true, configurable: true });
  }
}
