// Typed remote procedure calls between a page and its workers or frames. Each side declares its calls as an interface.

type Input<Call> = Call extends (input: infer Value, ...rest: never) => unknown ? Value : never;
type Output<Call> = Call extends (...args: never) => infer Value ? Awaited<Value> : never;

export type Handlers<Calls> = {
  [Name in keyof Calls]: (
    input: Input<Calls[Name]>,
    signal: AbortSignal,
  ) => Output<Calls[Name]> | Promise<Output<Calls[Name]>>;
};

/** Aborting `signal` aborts the remote handler's signal, even after the handler has returned. */
export type RemoteCall<Calls> = <Name extends keyof Calls & string>(
  name: Name,
  input?: Input<Calls[Name]>,
  signal?: AbortSignal,
) => Promise<Output<Calls[Name]>>;

type Message =
  | { kind: "call"; id: number; name: string; input: unknown; isAbortable: boolean }
  | { kind: "abort"; id: number }
  | { kind: "result"; id: number; value: unknown }
  | { kind: "error"; id: number; name: string; message: string };

/** A message port, a worker, or a worker's own global scope. */
interface Endpoint {
  postMessage(message: unknown): void;
  onmessage: ((event: MessageEvent) => unknown) | null;
}

function deserializeError(name: string, message: string): Error {
  if (name === "TypeError") return new TypeError(message);
  return name === "Error" ? new Error(message) : new DOMException(message, name);
}

/**
 * Serves `handlers` on `endpoint`, and returns a function that calls the remote side. Aborting `closeSignal` rejects
 * pending and later calls, and aborts the signals of the local handlers.
 */
export function connectPort<LocalCalls, RemoteCalls>(
  endpoint: Endpoint,
  handlers: Handlers<LocalCalls>,
  closeSignal = new AbortController().signal,
): RemoteCall<RemoteCalls> {
  const pendingCalls = new Map<number, { resolve(value: never): void; reject(reason: unknown): void }>();
  const controllers = new Map<number, AbortController>();
  const sendMessage = (message: Message) => endpoint.postMessage(message);
  let lastId = 0;

  async function handleCall({ id, name, input, isAbortable }: Extract<Message, { kind: "call" }>) {
    const controller = isAbortable ? new AbortController() : undefined;
    if (controller) controllers.set(id, controller);
    try {
      const value = await handlers[name as keyof LocalCalls](input as never, controller?.signal ?? closeSignal);
      sendMessage({ kind: "result", id, value });
    } catch (error) {
      const { name, message } = error instanceof Error ? error : new Error(String(error));
      sendMessage({ kind: "error", id, name, message });
    }
  }

  endpoint.onmessage = ({ data }: MessageEvent<Message>) => {
    if (data.kind === "call") return handleCall(data);
    if (data.kind === "abort") return controllers.get(data.id)?.abort();
    if (data.kind === "result") pendingCalls.get(data.id)?.resolve(data.value as never);
    else pendingCalls.get(data.id)?.reject(deserializeError(data.name, data.message));
    pendingCalls.delete(data.id);
  };
  closeSignal.addEventListener("abort", () => {
    endpoint.onmessage = null;
    for (const controller of controllers.values()) controller.abort();
    for (const { reject } of pendingCalls.values()) reject(closeSignal.reason);
  });

  return (name, input, signal) =>
    new Promise((resolve, reject) => {
      closeSignal.throwIfAborted();
      signal?.throwIfAborted();
      const id = ++lastId;
      signal?.addEventListener("abort", () => {
        sendMessage({ kind: "abort", id });
        reject(signal.reason);
      });
      sendMessage({ kind: "call", id, name, input, isAbortable: Boolean(signal) });
      pendingCalls.set(id, { resolve, reject });
    });
}

/** Serves `handlers` to the page. Call it inside a worker. */
export function serveWorkerCalls<Calls>(handlers: Handlers<Calls>): void {
  connectPort<Calls, unknown>(self, handlers);
}

/** Aborting `controller` terminates `worker`. If it fails to load, every call rejects with `loadErrorMessage`. */
function connectWorker<Calls>(
  worker: Worker,
  loadErrorMessage: string,
  controller: AbortController,
): RemoteCall<Calls> {
  worker.addEventListener("error", () => controller.abort(new Error(loadErrorMessage)));
  controller.signal.addEventListener("abort", () => worker.terminate());
  return connectPort<unknown, Calls>(worker, {}, controller.signal);
}

/** Starts a worker on the first call, and a new one on the first call after a load error or `terminate()`. */
export function createWorkerClient<Calls>(createWorker: () => Worker, loadErrorMessage: string) {
  let connection: { call: RemoteCall<Calls>; controller: AbortController } | undefined;
  const call: RemoteCall<Calls> = (...request) => {
    if (!connection || connection.controller.signal.aborted) {
      const controller = new AbortController();
      connection = { call: connectWorker<Calls>(createWorker(), loadErrorMessage, controller), controller };
    }
    return connection.call(...request);
  };
  return { call, terminate: (reason: Error) => connection?.controller.abort(reason) };
}
