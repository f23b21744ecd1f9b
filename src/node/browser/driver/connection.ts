// The DevTools protocol over a pipe: JSON messages, each terminated by a zero byte.
import { EventEmitter } from "node:events";
import type { Readable, Writable } from "node:stream";
import type { ProtocolMapping } from "devtools-protocol/types/protocol-mapping.js";
import { ProtocolError, TargetCloseError, TimeoutError } from "./errors.ts";

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;

/** A session with one target: the browser, a page, an out-of-process frame or a worker. */
export interface CdpSession {
  id: string | undefined;
  /** Rejects with `ProtocolError`, `TargetCloseError` or `TimeoutError`. */
  send<Method extends keyof Commands>(
    method: Method,
    ...params: Commands[Method]["paramsType"]
  ): Promise<Commands[Method]["returnType"]>;
  on<Name extends keyof Events>(event: Name, listener: (...params: Events[Name]) => void): void;
  /** Returns the session with `sessionId`, which inherits this one's command timeout. */
  getChild(sessionId: string): CdpSession;
  /** Returns the same session with another command timeout. */
  withTimeout(timeoutMs: number): CdpSession;
}

interface PendingCommand {
  sessionId: string | undefined;
  timer: NodeJS.Timeout;
  resolve(result: never): void;
  reject(error: Error): void;
}

export const RENDERER_CRASH_MESSAGE = "The browser's renderer process crashed while running the page.";

export class Connection {
  readonly #output: Writable;
  readonly #events = new EventEmitter().setMaxListeners(0);
  readonly #pendingCommands = new Map<number, PendingCommand>();
  readonly #parentIdBySessionId = new Map<string, string | undefined>();
  /** Why each closed session closed. The key `undefined` is the browser's session. */
  readonly #closeReasons = new Map<string | undefined, string>();
  #lastCommandId = 0;

  constructor(output: Writable, input: Readable) {
    this.#output = output;
    let partialMessage = "";
    input.setEncoding("utf8").on("data", (chunk: string) => {
      const [first, ...rest] = chunk.split("\0");
      partialMessage += first;
      for (const next of rest) {
        this.#dispatchMessage(partialMessage);
        partialMessage = next;
      }
    });
    // A pipe breaks when the browser exits. The owner of the process knows why, and calls `close`.
    for (const pipe of [output, input]) pipe.on("error", () => {});
  }

  getSession(sessionId: string | undefined, timeoutMs: number): CdpSession {
    return {
      id: sessionId,
      send: (method, ...[params]) => this.#sendCommand(sessionId, method, params, timeoutMs),
      on: (event, listener) => void this.#events.on(`${sessionId} ${event}`, listener as (params: unknown) => void),
      getChild: (childId) => this.getSession(childId, timeoutMs),
      withTimeout: (newTimeoutMs) => this.getSession(sessionId, newTimeoutMs),
    };
  }

  /** Rejects every pending and future command with `reason`. */
  close(reason: string): void {
    this.#closeSession(undefined, reason);
  }

  #sendCommand(sessionId: string | undefined, method: string, params: unknown, timeoutMs: number): Promise<never> {
    const closeReason = this.#closeReasons.get(undefined) ?? this.#closeReasons.get(sessionId);
    if (closeReason) return Promise.reject(new TargetCloseError(closeReason));
    return new Promise((resolve, reject) => {
      const id = ++this.#lastCommandId;
      const timer = setTimeout(() => {
        this.#takeCommand(id);
        reject(new TimeoutError(`DevTools command ${method} timed out after ${timeoutMs / 1000} s.`));
      }, timeoutMs);
      this.#pendingCommands.set(id, { sessionId, timer, resolve, reject });
      this.#output.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
  }

  #takeCommand(id: number): PendingCommand | undefined {
    const command = this.#pendingCommands.get(id);
    clearTimeout(command?.timer);
    this.#pendingCommands.delete(id);
    return command;
  }

  #closeSession(sessionId: string | undefined, reason: string): void {
    if (this.#closeReasons.has(sessionId)) return;
    this.#closeReasons.set(sessionId, reason);
    for (const [id, command] of this.#pendingCommands) {
      if (!sessionId || command.sessionId === sessionId) this.#takeCommand(id)?.reject(new TargetCloseError(reason));
    }
    // The browser sends no detach event for the descendants of a detached target.
    for (const [childId, parentId] of this.#parentIdBySessionId) {
      if (parentId === sessionId) this.#closeSession(childId, reason);
    }
  }

  #dispatchMessage(message: string): void {
    const { id, result, error, method, params, sessionId } = JSON.parse(message);
    if (id) {
      const command = this.#takeCommand(id);
      if (error) command?.reject(new ProtocolError(`DevTools command failed: ${error.message}.`));
      else command?.resolve(result as never);
      return;
    }
    if (method === "Target.attachedToTarget") this.#parentIdBySessionId.set(params.sessionId, sessionId);
    if (method === "Target.detachedFromTarget") this.#closeSession(params.sessionId, "The page or frame closed.");
    if (method === "Inspector.targetCrashed") this.#closeSession(sessionId, RENDERER_CRASH_MESSAGE);
    // A service worker reports each stop as a crash, and each restart with this event.
    if (method === "Inspector.targetReloadedAfterCrash") this.#closeReasons.delete(sessionId);
    this.#events.emit(`${sessionId} ${method}`, params);
  }
}
