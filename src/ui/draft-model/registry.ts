// The state of one document's tools, and the draft's steps for registering and calling one.
import { isObjectValue, type toToolDescriptor } from "./convert.ts";

type Descriptor = ReturnType<typeof toToolDescriptor>;

export interface Registration {
  name: string;
  execute: Descriptor["execute"];
  /** Absent for a tool that only scripts can call. The schemas are JSON text. */
  properties:
    | { title: string; description: string; inputSchema: string; outputSchema: string; annotations: object | null }
    | undefined;
}

const TOOL_NAME = /^[\w.-]{1,128}$/;
const LOOPBACK_HOST = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost\.?)$/;

/** Runs `task` in a later task. Unlike a timer, a message is not throttled in a background tab. */
export function queueTask(task: () => void): void {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    task();
  };
  port2.postMessage(null);
}

export function assertTrustworthyOrigins(origins: string[]): void {
  for (const origin of origins) {
    const url = URL.canParse(origin) ? new URL(origin) : undefined;
    if (url && (/^(https|wss):/.test(url.origin) || (url.origin !== "null" && LOOPBACK_HOST.test(url.hostname))))
      continue;
    throw new DOMException(`"${origin}" is not a potentially trustworthy origin.`, "SecurityError");
  }
}

function serializeJsonObject(value: object, name: string): string {
  const json = JSON.stringify(value);
  if (!/^[[{]/.test(json ?? "")) throw new TypeError(`${name} does not serialize to a JSON object or array.`);
  return json;
}

function cloneThrownValue(thrown: unknown): unknown {
  try {
    const clone = structuredClone(thrown);
    const visited = new Set<unknown>([clone]);
    for (const value of visited) {
      if (value instanceof Error) delete value.stack;
      if (!isObjectValue(value)) continue;
      for (const name of Object.getOwnPropertyNames(value)) visited.add(Reflect.get(value, name));
    }
    return clone;
  } catch {
    return undefined;
  }
}

function getThrownMessage(thrown: unknown): string {
  try {
    return `${(thrown as Error | undefined)?.message ?? thrown}`;
  } catch {
    return "";
  }
}

/** Only this module passes it to a constructor, since the draft gives those interfaces none. */
export const INTERNAL_KEY = Symbol();

export function assertInternalCall(key: unknown): void {
  if (key !== INTERNAL_KEY) throw new TypeError("Illegal constructor");
}

export class ToolExecutionError extends DOMException {
  readonly #cause: unknown;

  constructor(key: symbol, thrown: unknown) {
    assertInternalCall(key);
    super(getThrownMessage(thrown), "ToolExecutionError");
    this.#cause = cloneThrownValue(thrown);
  }

  get cause(): unknown {
    return this.#cause;
  }
}

export interface ModelOptions {
  /** Lets a sandboxed frame call its own tools. The draft rejects such a call with `NotSupportedError`. */
  allowsOpaqueOrigin?: boolean;
}

export class Registry {
  readonly #options: ModelOptions;
  readonly registrations = new Map<string, Registration>();
  /** One for each observing `ToolSource`. */
  readonly listeners = new Set<(registrations: Registration[]) => void>();

  constructor(options: ModelOptions) {
    this.#options = options;
  }

  listRegistrations(): Registration[] {
    return [...this.registrations.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  #notifyListeners(): void {
    const registrations = this.listRegistrations();
    for (const listener of this.listeners) queueTask(() => listener(registrations));
  }

  #assertUnusedName(name: string): void {
    if (this.registrations.has(name)) throw new DOMException(`A tool named "${name}" exists.`, "InvalidStateError");
  }

  /** Throws where the draft rejects. The checks are in the draft's order. */
  register({ name, execute, properties, signal, ...origins }: Descriptor): Promise<void> {
    this.#assertUnusedName(name);
    if (!TOOL_NAME.test(name)) throw new DOMException(`"${name}" is not a valid tool name.`, "InvalidStateError");
    if (properties?.description === "") throw new DOMException("description is empty.", "InvalidStateError");
    const serializedProperties = properties && {
      ...properties,
      inputSchema: serializeJsonObject(properties.inputSchema, "inputSchema"),
      outputSchema: serializeJsonObject(properties.outputSchema, "outputSchema"),
    };
    // A schema's toJSON() may have registered the name.
    this.#assertUnusedName(name);
    signal?.throwIfAborted();
    assertTrustworthyOrigins(origins.exposedToOrigins);
    const ancestors = origins.composedUnderAncestorOrigins;
    if (ancestors.length !== 1 || ancestors[0] !== "*") assertTrustworthyOrigins(ancestors);

    this.registrations.set(name, { name, execute, properties: serializedProperties });
    this.#notifyListeners();
    return new Promise((resolve, reject) => {
      queueTask(resolve);
      signal?.addEventListener("abort", () => {
        this.registrations.delete(name);
        this.#notifyListeners();
        reject(signal.reason);
      });
    });
  }

  /** Throws where the draft rejects before it queues the call. */
  call(registration: Registration, input: object, signal: AbortSignal | undefined): Promise<unknown> {
    if (origin === "null" && !this.#options.allowsOpaqueOrigin) {
      throw new DOMException("The tool's origin is opaque.", "NotSupportedError");
    }
    const inputCopy = registration.properties
      ? JSON.parse(serializeJsonObject(input, "The input"))
      : structuredClone(input);
    signal?.throwIfAborted();

    return new Promise((resolve, reject) => {
      const controller = new AbortController();
      let isSettled = false;
      signal?.addEventListener("abort", () => {
        reject(signal.reason);
        // Queued after the call itself, so the callback always starts.
        queueTask(() => isSettled || controller.abort());
      });
      const isRegistered = this.registrations.get(registration.name) === registration;
      queueTask(() => {
        if (!isRegistered) return reject(new DOMException("The tool is no longer registered.", "NotFoundError"));
        invokeCallback(registration, inputCopy, controller.signal)
          .then(resolve, reject)
          .finally(() => {
            isSettled = true;
          });
      });
    });
  }
}

async function invokeCallback({ execute, properties }: Registration, input: object, signal: AbortSignal) {
  let result: unknown;
  try {
    result = await execute(input, { signal });
  } catch (thrown) {
    throw new ToolExecutionError(INTERNAL_KEY, thrown);
  }
  try {
    return properties ? JSON.parse(JSON.stringify(result ?? null)) : structuredClone(result);
  } catch {
    throw new DOMException("The tool's result cannot be serialized.", "OperationError");
  }
}
