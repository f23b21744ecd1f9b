import type { Handlers, RemoteCall } from "../../../../ui/channel.ts";
import type { FrameCalls, FrameToolList, PlaygroundCalls } from "../protocol.ts";

export const MAX_TOOL_COUNT = 1000;

export interface HostOptions {
  call: RemoteCall<PlaygroundCalls>;
  reportRegistrationError(name: unknown, error: unknown): void;
  /** Stops the run because the page exceeded `MAX_TOOL_COUNT`. */
  abortAtToolLimit(): Promise<void>;
  /** Schedules a `listTools()` call. */
  onChange(): void;
}

/** One form of the API, installed in the frame. */
export interface Host {
  /** Returns the tools that have no proxy in the playground. */
  listTools(): FrameToolList | Promise<FrameToolList>;
  handlers: Partial<Handlers<Omit<FrameCalls, "loadPage" | "ping">>>;
}

/** Round-trips an object through JSON, as the API would. Primitives are returned unchanged, for the API to validate. */
export function toCloneable<Value>(value: Value): Value {
  if (Object(value) !== value) return value;
  const json = JSON.stringify(value);
  return json && JSON.parse(json);
}

export const createNotFoundError = (name: string) =>
  new DOMException(`The tool "${name}" is no longer registered.`, "NotFoundError");
