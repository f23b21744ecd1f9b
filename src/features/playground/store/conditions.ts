import type { StoreResponse } from "../sandbox/protocol.ts";
import { createJsonResponse } from "./demo-store.ts";

interface ConditionDefinition {
  label: string;
  createResponse(getResponse: () => StoreResponse, signal: AbortSignal): Promise<StoreResponse>;
}

const SLOW_RESPONSE_DELAY_SECONDS = 10;

function waitForDelay(delayMs: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    setTimeout(resolve, delayMs);
    signal.addEventListener("abort", () => reject(signal.reason));
  });
}

/** The network and server conditions that the user can simulate for the demo store. */
export const STORE_CONDITIONS = {
  working: { label: "Working", createResponse: async (getResponse) => getResponse() },
  slow: {
    label: `Slow: ${SLOW_RESPONSE_DELAY_SECONDS} seconds`,
    createResponse: (getResponse, signal) => waitForDelay(SLOW_RESPONSE_DELAY_SECONDS * 1000, signal).then(getResponse),
  },
  failing: {
    label: "Failing: 500",
    createResponse: async () => createJsonResponse(500, { error: "The store failed. Try again." }),
  },
  gateway: {
    label: "Error page: 502",
    createResponse: async () => ({ status: 502, contentType: "text/html", body: "<h1>502 Bad Gateway</h1>" }),
  },
  offline: { label: "Unreachable", createResponse: () => Promise.reject(new TypeError("Failed to fetch")) },
} satisfies Record<string, ConditionDefinition>;

export type StoreCondition = keyof typeof STORE_CONDITIONS;
