import { createWorkerClient } from "../../../ui/channel.ts";
import type { SchemaWorkerCalls } from "./schema-check.worker.ts";

export type SchemaCheckResult = { errors: string[] } | { skipReason: string };

const VALIDATION_TIMEOUT_MS = 2000;
const TIMEOUT_MESSAGE = `validation timed out after ${VALIDATION_TIMEOUT_MS / 1000} s. Check the schema's patterns.`;

const worker = createWorkerClient<SchemaWorkerCalls>(
  () => new Worker(new URL("./schema-check.worker.ts", import.meta.url), { type: "module" }),
  "the schema validator failed to load.",
);
let queue: Promise<unknown> = Promise.resolve();

/** Validates in a worker, which can be terminated, because a schema's `pattern` can backtrack for minutes. */
async function checkInWorker(schema: object, input: unknown): Promise<SchemaCheckResult> {
  let timeoutId: number | undefined;
  try {
    // The timeout starts after the worker has loaded.
    await worker.call("ping");
    timeoutId = window.setTimeout(() => worker.terminate(new Error(TIMEOUT_MESSAGE)), VALIDATION_TIMEOUT_MS);
    return { errors: await worker.call("validateArguments", { schema, input }) };
  } catch (error) {
    return { skipReason: (error as Error).message };
  } finally {
    clearTimeout(timeoutId);
  }
}

/** Runs one check at a time. Resolves to undefined if `isCurrent()` is false when this check is dequeued. */
export function checkAgainstSchema(schema: object, input: unknown, isCurrent: () => boolean) {
  const result = queue.then(() => (isCurrent() ? checkInWorker(schema, input) : undefined));
  queue = result;
  return result;
}
