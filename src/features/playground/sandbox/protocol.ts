// The message protocol between the playground and the sandboxed frame that runs the user's page. Tools cannot be called
// inside a sandbox, so the playground registers a proxy for each with its own `document.modelContext`.
// Forms, and the tools of the other APIs, stay in the frame, which runs their calls itself.
import type { ApiId } from "../apis.ts";

/** The frame posts this message when it can accept a port, and in response to the same message without a port. */
export const READY_MESSAGE = "ready";

/** The demo store's origin. The `.example` domain is reserved, so it never resolves. */
export const STORE_ORIGIN = "https://store.example";

/** The file name of user scripts in stack traces. */
export const SCRIPT_NAME = "your-code";

/** The names of the global functions whose calls `source/instrument.ts` inserts into user code. */
export const LOOP_GUARD_GLOBAL = "__playgroundGuard";
export const AWAIT_WATCHER_GLOBAL = "__playgroundWatch";

/** The frame's scripts capture these globals, since user code may shadow or replace them. */
export const CAPTURED_GLOBALS =
  "fetch,setTimeout,clearTimeout,addEventListener,URL,Request,Response,Event,Element,Map,Set,Text";

/** How long code may block the event loop, and how long a promise may be pending before a warning appears. */
export const BLOCKING_TIMEOUT_SECONDS = 3;

export interface RunNotice {
  text: string;
  /** One-based line number in the editor. */
  line?: number | undefined;
}

export interface ConsoleLine extends RunNotice {
  level: "log" | "warn" | "error";
}

export interface StoreRequest {
  method: string;
  url: string;
  body: string;
}

export interface StoreResponse {
  status: number;
  contentType: string;
  body: string;
}

export type ToolListing = Pick<WebMCP.Tool, "name" | "description"> &
  Partial<Pick<WebMCP.Tool, "title" | "inputSchema" | "outputSchema" | "annotations" | "origin">>;

/** Picks the serializable members of `tool`. A whole `getTools()` entry cannot be cloned or serialized. */
export function toToolListing(tool: ToolListing): ToolListing {
  const { name, title, description, inputSchema, outputSchema, annotations } = tool;
  return { name, title, description, inputSchema, outputSchema, annotations };
}

export interface FrameTool {
  tool: ToolListing;
  /** The browser derived the schema of a "native-form", and the playground that of a "form". */
  kind: "script" | "form" | "native-form";
}

/** A tool that the page defines, and that an agent does not see under the selected API. */
export interface HiddenTool {
  name: string;
  reason: "flat-descriptor" | "script-only" | "form";
}

export interface FrameToolList {
  tools: FrameTool[];
  hiddenTools: HiddenTool[];
}

export interface FramePage {
  html: string;
  api: ApiId;
  /** Evaluated before `html` is written. */
  shimScript: string;
  /** The bundle of hosts/draft.ts. Empty unless `api` is "draft". */
  draftScript: string;
}

/** The outcome of a tool's `execute` callback. An object is serialized to JSON, as the API would do. */
export type ExecutionOutcome =
  | { kind: "primitive"; value: unknown }
  | { kind: "object"; json: string | undefined; isErrorObject: boolean }
  | ({ kind: "thrown" } & RunNotice);

/** Calls from the frame to the playground. Arguments are not validated, so that the real API throws its own errors. */
export interface PlaygroundCalls {
  notifyLoaded(): void;
  logToConsole(line: ConsoleLine): void;
  /** Reports an uncaught error or a failed registration. */
  reportError(error: RunNotice): void;
  /** Stops the run because of a fatal error. */
  abortRun(reason: RunNotice): void;
  /** Reports that the page reloaded or navigated. */
  notifyUnloaded(): void;
  /** Reports that the top-level await at `line` exceeded the timeout. The frame aborts the call when it settles. */
  reportPendingAwait(line: number): void;
  reportBlockedScript(url: string): void;
  fetch(request: StoreRequest): StoreResponse;
  logEvent(text: string): void;
  setFrameTools(list: FrameToolList): void;
  /** `id` identifies the tool's `execute` callback in the frame. Aborting this call unregisters the tool. */
  registerTool(registration: {
    id: number;
    tool: object;
    hasExecuteCallback: boolean;
    exposedTo: string[] | undefined;
  }): void;
  getTools(options: WebMCP.ModelContextGetToolOptions): ToolListing[];
  executeTool(call: { name: string | undefined; input: unknown }): string;
}

/** Calls from the playground to the frame. */
export interface FrameCalls {
  loadPage(page: FramePage): void;
  ping(): void;
  runToolCallback(call: { id: number; input: object }): ExecutionOutcome;
  /** Returns the serialized result, or null if a form navigates. */
  callFrameTool(call: { name: string; input: unknown }): string | null;
  unregisterTool(id: number): void;
  dispatchEvent(event: { type: string; toolName: string | undefined }): void;
}
