// Runs in the main world of each document, before its scripts. It is serialized, so it cannot reference outer scope.
import {
  type EntryPointOwner,
  FUNCTION,
  REMOVED_MEMBER_NAMES,
  type ToolApi,
  UNKNOWN,
} from "../../../core/page/description.ts";

export type InstrumentationEvent =
  | { kind: "entry-point"; target: EntryPointOwner }
  | { kind: "removed-member"; name: string }
  | {
      kind: "registration";
      id: number;
      api: ToolApi;
      value: unknown;
      optionNames: string[];
      exposedTo: unknown;
      hasSignal: boolean;
    }
  | { kind: "rejection"; id: number; name: string; message: string }
  | { kind: "unregistration"; id: number }
  | { kind: "timer-set"; id: number; delayMs: number }
  | { kind: "timer-cleared"; id: number }
  | { kind: "body-read"; url: string };

export const INSTRUMENTATION_URL = "webmcp-spec-browser:instrumentation";

const CONSTANTS = {
  marker: INSTRUMENTATION_URL,
  functionMarker: FUNCTION,
  unknownMarker: UNKNOWN,
  removedNames: REMOVED_MEMBER_NAMES as readonly string[],
};

/**
 * Preserves the page's behavior: no property is added, feature tests return the same results, and a rejection that the
 * page ignores stays unhandled. Events are emitted as console messages, which include a stack trace.
 */
function instrumentPage({ marker, functionMarker, unknownMarker, removedNames }: typeof CONSTANTS): void {
  const { debug } = console;
  const { stringify } = JSON;
  const { then } = Promise.prototype;
  const { apply, get, has } = Reflect;
  const emitEvent = (event: InstrumentationEvent) => debug(marker, stringify(event));

  // A page may poll for the API indefinitely.
  const readCounts = new Map<string, number>();
  function emitRead(event: InstrumentationEvent): void {
    const readCount = readCounts.get(stringify(event)) ?? 0;
    readCounts.set(stringify(event), readCount + 1);
    if (readCount < 200) emitEvent(event);
  }

  /** Observes reads of members that `prototype` lacks, through a proxy inserted after it in the prototype chain. */
  function observeMissingMembers(prototype: object): void {
    const recordRead = (key: string | symbol) => {
      if (key === "modelContext" && prototype === Navigator.prototype)
        emitRead({ kind: "entry-point", target: "navigator" });
      if (typeof key === "string" && removedNames.includes(key)) emitRead({ kind: "removed-member", name: key });
    };
    const proxy = new Proxy(Object.create(Object.getPrototypeOf(prototype)), {
      get(target, key, receiver) {
        recordRead(key);
        return get(target, key, receiver);
      },
      has(target, key) {
        recordRead(key);
        return has(target, key);
      },
    });
    Object.setPrototypeOf(prototype, proxy);
  }

  /** Clones `value` without calling getters or `toJSON`, whose results are marked unknown. */
  function cloneValue(value: unknown, ancestors: unknown[] = []): unknown {
    if (typeof value === "function") return functionMarker;
    if (typeof value === "bigint" || typeof value === "symbol") return unknownMarker;
    if (typeof value !== "object" || !value) return value;
    if (ancestors.includes(value) || ancestors.length > 100 || has(value, "toJSON")) return unknownMarker;
    const path = [...ancestors, value];
    if (Array.isArray(value)) return Array.from(value, (item) => cloneValue(item, path));
    const fields = Object.create(null);
    // A tool may be an instance of a class, with its members on a prototype.
    for (let owner = value; owner && owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
      for (const [key, field] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
        const isIncluded = field.enumerable || (ancestors.length === 0 && key !== "constructor");
        if (isIncluded && !(key in fields)) fields[key] = field.get ? unknownMarker : cloneValue(field.value, path);
      }
      if (ancestors.length > 0) break;
    }
    return fields;
  }

  /** Calls `listener` after each call of `owner[name]`, a method or a getter. */
  function observeCalls(
    owner: object,
    name: string,
    listener: (args: unknown[], result: unknown, self: unknown) => void,
  ): void {
    const descriptor = Object.getOwnPropertyDescriptor(owner, name);
    if (!descriptor) return;
    const field = descriptor.get ? "get" : "value";
    const proxy = new Proxy(descriptor[field], {
      apply(original, self, args) {
        const result = apply(original, self, args);
        listener(args, result, self);
        return result;
      },
    });
    Object.defineProperty(owner, name, { [field]: proxy });
  }

  // Timers and body reads tell the driver what the page is still waiting for. The limit bounds the overhead.
  const timerIds = new Set<unknown>();
  for (const name of ["setTimeout", "setInterval"]) {
    observeCalls(window, name, ([, delayMs], id) => {
      if (typeof delayMs !== "number" || !(delayMs > 20) || timerIds.size >= 1000) return;
      timerIds.add(id);
      emitEvent({ kind: "timer-set", id: id as number, delayMs });
    });
  }
  for (const name of ["clearTimeout", "clearInterval"]) {
    observeCalls(window, name, ([id]) => timerIds.has(id) && emitEvent({ kind: "timer-cleared", id: id as number }));
  }
  for (const name of ["arrayBuffer", "blob", "body", "bytes", "formData", "json", "text"]) {
    observeCalls(Response.prototype, name, (_args, _result, response) => {
      if (response instanceof Response) emitRead({ kind: "body-read", url: response.url });
    });
  }

  let lastId = 0;
  function observeRegistrations(prototype: { registerTool(...args: unknown[]): unknown }, api: ToolApi): void {
    prototype.registerTool = new Proxy(prototype.registerTool, {
      apply(registerTool, owner, args) {
        const id = ++lastId;
        const getOwnValue = (object: unknown, name: string) =>
          Object.getOwnPropertyDescriptor(Object(object), name)?.value;
        const getOption = (name: string) => getOwnValue(args[1], name);
        const signal = api === "toolManager" ? getOwnValue(args[0], "signal") : getOption("signal");
        const hasSignal = signal instanceof AbortSignal;
        emitEvent({
          kind: "registration",
          id,
          api,
          optionNames: Object.keys(Object(args[1])).filter((name) => getOption(name) != null),
          value: cloneValue(args[0]),
          exposedTo: cloneValue(getOption("exposedTo")),
          hasSignal,
        });
        if (hasSignal && signal.aborted) emitEvent({ kind: "unregistration", id });
        else if (hasSignal) signal.addEventListener("abort", () => emitEvent({ kind: "unregistration", id }));
        const onRejected = (error: Error) => {
          // An abort rejects with the page's own reason, which can be anything.
          if (!(hasSignal && signal.aborted)) {
            emitEvent({ kind: "rejection", id, name: String(error?.name), message: String(error?.message) });
          }
          throw error;
        };
        const result = apply(registerTool, owner, args);
        return result ? apply(then, result, [undefined, onRejected]) : result;
      },
    });
  }

  observeMissingMembers(Navigator.prototype);
  const getToolManager = Object.getOwnPropertyDescriptor(window, "toolManager")?.get;
  if (getToolManager) observeRegistrations(Object.getPrototypeOf(apply(getToolManager, window, [])), "toolManager");

  const entry = Object.getOwnPropertyDescriptor(Document.prototype, "modelContext");
  if (!entry?.get) return;
  const api = Object.getPrototypeOf(apply(entry.get, document, []));
  observeMissingMembers(api);
  observeRegistrations(api, "modelContext");

  Object.defineProperty(Document.prototype, "modelContext", {
    get: new Proxy(entry.get, {
      apply(getter, owner) {
        emitRead({ kind: "entry-point", target: "document" });
        return apply(getter, owner, []);
      },
    }),
  });
}

export const INSTRUMENTATION_SCRIPT = `(${instrumentPage})(${JSON.stringify(CONSTANTS)})\n//# sourceURL=${INSTRUMENTATION_URL}`;
