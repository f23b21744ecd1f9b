// Records what the injected scripts and the console report about each document.
import type { Protocol } from "devtools-protocol";
import type { CdpSession } from "../driver/connection.ts";
import type { NetworkMonitor } from "../driver/network-monitor.ts";
import type { ScriptActivity } from "../driver/wait-for-idle.ts";
import { INSTRUMENTATION_SCRIPT, INSTRUMENTATION_URL, type InstrumentationEvent } from "./instrumentation-script.ts";
import { SNAPSHOT_BINDING, SNAPSHOT_WORLD, type Snapshot, UNLOAD_SNAPSHOT_SCRIPT } from "./snapshot-script.ts";

/** Lines and columns start at 1. */
export type CallSite = { url: string; line: number; column: number };
export type RecordedEvent = InstrumentationEvent & { callers: CallSite[] };

export interface DocumentRecord {
  /** The execution context of the main world. */
  contextId: number;
  /** Uses of the WebMCP API. */
  events: RecordedEvent[];
  /** By timer id. `totalDelayMs` counts from the first timer of the same call site, which bounds a timer loop. */
  timers: Map<number, { dueMs: number; totalDelayMs: number }>;
  firstTimerMsByCallSite: Map<string, number>;
}

/** A top-level document as it was when it started a navigation. */
export interface UnloadRecord {
  frame: Protocol.Page.Frame;
  events: RecordedEvent[];
  snapshot: Snapshot;
  /** False if the document unloaded before the browser listed its tools. */
  hasToolList: boolean;
}

const toCallSites = (stack: Protocol.Runtime.StackTrace | undefined): CallSite[] =>
  (stack?.callFrames ?? [])
    .filter(({ url }) => url && url !== INSTRUMENTATION_URL)
    .map(({ url, lineNumber, columnNumber }) => ({ url, line: lineNumber + 1, column: columnNumber + 1 }));

export class DocumentRecorder implements ScriptActivity {
  /** The current document of each frame. */
  readonly documentsByFrameId = new Map<string, DocumentRecord>();
  readonly unloadsByUrl = new Map<string, UnloadRecord>();
  /** Console errors since the last top-level navigation. */
  readonly consoleErrors = new Set<string>();
  readonly #network: NetworkMonitor;
  #mainFrame: Protocol.Page.Frame | undefined;

  constructor(network: NetworkMonitor) {
    this.#network = network;
  }

  hasAccessedApi(): boolean {
    return [...this.documentsByFrameId.values()].some(({ events }) => events.length > 0);
  }

  hasRegisteredTool(): boolean {
    return [...this.documentsByFrameId.values()].some(({ events }) =>
      events.some(({ kind }) => kind === "registration"),
    );
  }

  getLastTimerDueMs(maxDelayMs: number): number {
    return [...this.documentsByFrameId.values()]
      .flatMap(({ timers }) => [...timers.values()])
      .reduce((lastMs, { dueMs, totalDelayMs }) => (totalDelayMs <= maxDelayMs ? Math.max(lastMs, dueMs) : lastMs), 0);
  }

  attach(session: CdpSession): Promise<unknown> {
    this.#recordInstrumentation(session);
    this.#recordUnloads(session);
    this.#recordConsoleErrors(session);
    return Promise.all([
      session.send("Runtime.enable"),
      session.send("Log.enable"),
      session.send("Runtime.addBinding", { name: SNAPSHOT_BINDING, executionContextName: SNAPSHOT_WORLD }),
      session.send("Page.addScriptToEvaluateOnNewDocument", { source: INSTRUMENTATION_SCRIPT }),
      session.send("Page.addScriptToEvaluateOnNewDocument", {
        source: UNLOAD_SNAPSHOT_SCRIPT,
        worldName: SNAPSHOT_WORLD,
      }),
    ]);
  }

  #recordInstrumentation(session: CdpSession): void {
    const documentsByContextId = new Map<number, DocumentRecord>();
    session.on("Runtime.executionContextCreated", ({ context: { id, auxData } }) => {
      if (!auxData?.isDefault) return;
      const record = { contextId: id, events: [], timers: new Map(), firstTimerMsByCallSite: new Map() };
      documentsByContextId.set(id, record);
      this.documentsByFrameId.set(auxData.frameId, record);
    });
    session.on("Runtime.consoleAPICalled", ({ args: [marker, payload], executionContextId, stackTrace }) => {
      if (marker?.value !== INSTRUMENTATION_URL || stackTrace?.callFrames[0]?.url !== INSTRUMENTATION_URL) return;
      const record = documentsByContextId.get(executionContextId);
      if (record) this.#recordEvent(record, { ...JSON.parse(payload?.value), callers: toCallSites(stackTrace) });
    });
  }

  #recordEvent({ events, timers, firstTimerMsByCallSite }: DocumentRecord, event: RecordedEvent): void {
    if (event.kind === "timer-set") {
      const nowMs = performance.now();
      const callSite = JSON.stringify(event.callers[0] ?? null);
      const firstMs = firstTimerMsByCallSite.get(callSite) ?? nowMs;
      firstTimerMsByCallSite.set(callSite, firstMs);
      timers.set(event.id, { dueMs: nowMs + event.delayMs, totalDelayMs: nowMs - firstMs + event.delayMs });
    } else if (event.kind === "timer-cleared") {
      timers.delete(event.id);
    } else if (event.kind === "body-read") {
      this.#network.recordBodyRead(event.url);
    } else {
      events.push(event);
      if (event.kind === "registration") this.#network.recordActivity();
    }
  }

  #recordUnloads(session: CdpSession): void {
    session.on("Page.frameNavigated", ({ frame }) => {
      if (frame.parentId) return;
      this.#mainFrame = frame;
      this.consoleErrors.clear();
    });
    session.on("Runtime.bindingCalled", ({ name, payload }) => {
      const frame = this.#mainFrame;
      if (name !== SNAPSHOT_BINDING || !frame) return;
      const events = this.documentsByFrameId.get(frame.id)?.events ?? [];
      this.unloadsByUrl.set(frame.url, { frame, events, ...JSON.parse(payload) });
    });
  }

  #recordConsoleErrors(session: CdpSession): void {
    session.on("Runtime.exceptionThrown", ({ exceptionDetails: { url, lineNumber, text, exception } }) => {
      const message = `${text} ${(exception?.description ?? String(exception?.value ?? "")).split("\n")[0]}`;
      this.consoleErrors.add(url && url !== INSTRUMENTATION_URL ? `${message} (${url}:${lineNumber + 1})` : message);
    });
    session.on("Log.entryAdded", ({ entry: { level, source, text, url } }) => {
      // Failed requests come from the network monitor, which knows their resource types.
      if (level === "error" && source !== "network") this.consoleErrors.add(url ? `${text} (${url})` : text);
    });
  }
}
