// Shims for the browser APIs that are unavailable or behave differently in a sandboxed frame.
import type { PrintToConsole } from "./console.ts";
import { createMemoryCookies, createMemoryStorage } from "./storage.ts";

const ANIMATION_FRAME_TIMEOUT_MS = 100;

/** Defines `values` as non-enumerable properties of `target`. Unlike assignment, this also replaces getters. */
export function defineProperties(target: object, values: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(values)) {
    Object.defineProperty(target, name, { value, writable: true, configurable: true });
  }
}

/** Adds a timer fallback: browsers pause animation frames off screen, so a tool that awaits one would hang. */
function createAnimationFrameShims() {
  const { requestAnimationFrame: requestNativeFrame, cancelAnimationFrame: cancelNativeFrame } = window;
  const timerIds = new Map<number, ReturnType<typeof setTimeout>>();
  function cancelAnimationFrame(id: number) {
    cancelNativeFrame(id);
    clearTimeout(timerIds.get(id));
    timerIds.delete(id);
  }
  function requestAnimationFrame(callback: FrameRequestCallback) {
    function runCallback(time = performance.now()) {
      cancelAnimationFrame(id);
      callback(time);
    }
    const id = requestNativeFrame(runCallback);
    timerIds.set(id, setTimeout(runCallback, ANIMATION_FRAME_TIMEOUT_MS));
    return id;
  }
  return { requestAnimationFrame, cancelAnimationFrame };
}

/** Lets the page post messages to itself with `location.origin`, although its real origin is opaque. */
function createPostMessageShim() {
  const postNativeMessage = window.postMessage.bind(window);
  const getNativeOrigin = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "origin")?.get;
  Object.defineProperty(MessageEvent.prototype, "origin", {
    get() {
      return this.source === window ? location.origin : getNativeOrigin?.call(this);
    },
  });
  return (message: unknown, target?: string | WindowPostMessageOptions, transfer: Transferable[] = []) => {
    const options = typeof target === "string" ? { targetOrigin: target, transfer } : { ...target };
    postNativeMessage(message, options.targetOrigin === location.origin ? { ...options, targetOrigin: "*" } : options);
  };
}

export function installShims(printToConsole: PrintToConsole): void {
  function acceptDialog<Result>(kind: string, text: unknown, result: Result): Result {
    printToConsole("log", `${kind}: ${text ?? ""}\n(The playground accepted this dialog.)`);
    return result;
  }

  defineProperties(window, {
    ...createAnimationFrameShims(),
    postMessage: createPostMessageShim(),
    localStorage: createMemoryStorage(),
    sessionStorage: createMemoryStorage(),
    alert: (text: unknown) => acceptDialog("alert", text, undefined),
    confirm: (text: unknown) => acceptDialog("confirm", text, true),
    prompt: (text: unknown, defaultValue = "") => acceptDialog("prompt", text, defaultValue),
    // Some pages register tools only at the top level. `top` is not configurable, so source/instrument.ts rewrites it.
    parent: window,
  });
  Object.defineProperty(Document.prototype, "cookie", createMemoryCookies());

  // Always replaces the entry and keeps the path: a new entry would capture the user's Back button, and a new path
  // would be requested on back navigation.
  const replaceState = history.replaceState.bind(history);
  function changeState(state: unknown, title: string, url?: string | URL | null) {
    const { search, hash } = new URL(url ?? location.href, location.href);
    replaceState(state, title, location.pathname + search + hash);
  }
  defineProperties(History.prototype, { pushState: changeState, replaceState: changeState });

  // Pages feature-detect these APIs and work without them.
  Reflect.deleteProperty(window, "caches");
  for (const name of ["serviceWorker", "locks"]) Reflect.deleteProperty(Navigator.prototype, name);
}
