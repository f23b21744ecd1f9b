import type { ActivityLogger } from "../activity-log.tsx";
import { STORE_ORIGIN, type StoreRequest, type StoreResponse } from "../sandbox/protocol.ts";
import { STORE_CONDITIONS, type StoreCondition } from "./conditions.ts";
import { createDemoStore } from "./demo-store.ts";

export type StoreRequestHandler = (request: StoreRequest, signal: AbortSignal) => Promise<StoreResponse>;

/** Returns the handler for the frame's `fetch` calls, backed by a new demo store. Other origins are blocked. */
export function createStoreRequestHandler(
  getCondition: () => StoreCondition,
  log: ActivityLogger,
): StoreRequestHandler {
  const store = createDemoStore();
  const endpointHint = `Only the demo store is reachable: POST to ${store.paths.join(", ")}.`;
  return async (request, signal) => {
    const { origin, pathname, search } = new URL(request.url);
    if (origin !== STORE_ORIGIN) {
      log("fetch", `${request.method} ${request.url} → blocked\n${endpointHint}`);
      throw new TypeError("Failed to fetch");
    }
    const logRequest = (outcome: string) => log("fetch", `${request.method} ${pathname}${search} → ${outcome}`);
    try {
      const response = await STORE_CONDITIONS[getCondition()].createResponse(
        () => store.handleRequest(request),
        signal,
      );
      logRequest(store.paths.includes(pathname) ? `${response.status}` : `${response.status}\n${endpointHint}`);
      return response;
    } catch (error) {
      logRequest(signal.aborted ? "aborted" : "network error");
      throw error;
    }
  };
}
