import { isObject } from "../../../core/json/value.ts";
import type { ExecutionOutcome } from "../sandbox/protocol.ts";
import { parseToolArguments } from "./parameters.ts";

/** Returns "marked" if `result` reports an error with MCP's `isError`, and "unmarked" if it reports one another way. */
export function detectErrorResult(result: string): "marked" | "unmarked" | undefined {
  const { input: value = result } = parseToolArguments(result);
  if (typeof value === "string") return /^(error|failed)\b/i.test(value) ? "unmarked" : undefined;
  if (!isObject(value)) return undefined;
  if (value.isError === true) return "marked";
  const { error, ok, success, status } = value;
  return error || ok === false || success === false || status === "error" ? "unmarked" : undefined;
}

/** Returns Chromium's result or error name for `outcome`, if it differs from the former draft and its polyfill. */
export function getChromiumOutcome(outcome: ExecutionOutcome): { errorName: string } | { result: string } | undefined {
  if (outcome.kind === "thrown") return { errorName: "UnknownError" };
  if (outcome.kind === "object") return outcome.json === undefined ? { result: "undefined" } : undefined;
  const { value } = outcome;
  const result = value === "" ? "Operation succeeded" : String(value);
  return typeof value !== "bigint" && result === JSON.stringify(value) ? undefined : { result };
}
