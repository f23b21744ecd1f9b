import { truncateWithEllipsis } from "../../../core/text/truncate.ts";
import type { RemoteCall } from "../../../ui/channel.ts";
import { formatValue, formatValues } from "./format-value.ts";
import { type ConsoleLine, type PlaygroundCalls, SCRIPT_NAME } from "./protocol.ts";
import { createRateLimiter } from "./rate-limit.ts";

const MAX_LINES_PER_SECOND = 100;
export const MAX_CONSOLE_LINE_LENGTH = 5000;
const STACK_LINE_PATTERN = new RegExp(`${SCRIPT_NAME}:(\\d+)`);
/** Chromium attributes a script's syntax error to the frame's `document.write()` call, and adds this prefix. */
const DOCUMENT_WRITE_PREFIX = /Failed to execute '(write|close)' on 'Document': /;

export type PrintToConsole = (level: ConsoleLine["level"], ...values: unknown[]) => void;
export type ReportError = (prefix: string, error: unknown, line?: number) => void;

/** Returns the line number of the innermost user-code frame in the stack of `error`. */
export const findErrorLine = (error: unknown): number | undefined =>
  Number(STACK_LINE_PATTERN.exec(String(Object(error).stack))?.[1]) || undefined;

/** Forwards console output and uncaught errors to the playground. */
export function captureConsole(call: RemoteCall<PlaygroundCalls>) {
  const isWithinRateLimit = createRateLimiter(MAX_LINES_PER_SECOND, () =>
    call("logToConsole", {
      level: "warn",
      text: `Console output over ${MAX_LINES_PER_SECOND} lines per second is dropped.`,
    }),
  );
  const reportedErrors = new WeakSet<object>();

  const printToConsole: PrintToConsole = (level, ...values) => {
    if (!isWithinRateLimit()) return;
    const line = findErrorLine(values.find((value) => value instanceof Error));
    call("logToConsole", { level, text: truncateWithEllipsis(formatValues(values), MAX_CONSOLE_LINE_LENGTH), line });
  };

  const reportError: ReportError = (prefix, error, line = findErrorLine(error)) => {
    if (reportedErrors.has(Object(error)) || !isWithinRateLimit()) return;
    reportedErrors.add(Object(error));
    const text = `${prefix} ${formatValue(error).replace(DOCUMENT_WRITE_PREFIX, "")}`;
    call("reportError", { text: truncateWithEllipsis(text, MAX_CONSOLE_LINE_LENGTH), line });
  };

  for (const method of ["log", "info", "debug", "dir", "table", "trace", "group", "warn", "error"] as const) {
    console[method] = (...values: unknown[]) =>
      printToConsole(method === "warn" || method === "error" ? method : "log", ...values);
  }
  console.assert = (condition, ...values) => {
    if (!condition) printToConsole("error", "Assertion failed", ...values);
  };

  function listenForErrors() {
    addEventListener("error", (event) => {
      event.preventDefault();
      // A syntax error has no stack trace, so use the event's line number.
      const line = event.filename?.endsWith(SCRIPT_NAME) ? event.lineno : undefined;
      reportError("Uncaught", event.error ?? event.message, line);
    });
    addEventListener("unhandledrejection", (event) => {
      event.preventDefault();
      reportError("Uncaught (in promise)", event.reason);
    });
  }

  return { printToConsole, reportError, listenForErrors };
}
