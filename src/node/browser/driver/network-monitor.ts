// Records a page's requests, with the text of its documents and scripts. It sends no request of its own.
import type { Protocol } from "devtools-protocol";
import type { CdpSession } from "./connection.ts";
import { ignoreBrowserError } from "./errors.ts";

export interface NetworkRequest {
  url: string;
  type: string;
  frameId: string | undefined;
  /** Identifies the requesting document. Empty for a worker. */
  loaderId: string;
  sessionId: string | undefined;
  /** A timer has repeatedly requested this path. */
  isPolling: boolean;
  status?: number;
  errorText?: string;
  /** Response headers, by lowercase name. */
  headers?: Record<string, string>;
  text?: Promise<string | undefined>;
}

/** Resource types that scripts wait for. Images, fonts and media delay only the load event. */
const BLOCKING_TYPES = ["Document", "Script", "Stylesheet", "Fetch", "XHR"];
const SOURCE_TYPES = ["Document", "Script"];
const BUFFER_LIMITS = { maxResourceBufferSize: 50e6, maxTotalBufferSize: 200e6 };
/** No event marks the end of a worker's or WebSocket's startup, so each counts as activity for this long. */
const BACKGROUND_STARTUP_MS = 500;
/** Timers that keep requesting one path for longer than this are polling. */
const POLLING_THRESHOLD_MS = 1000;

export class NetworkMonitor {
  /** The `performance.now()` time of the latest activity. It can be in the future. */
  lastActivityMs = 0;
  /** The `performance.now()` time of the latest WebSocket message. */
  lastSocketMessageMs = 0;
  readonly openRequests = new Set<NetworkRequest>();
  readonly #requestsById = new Map<string, NetworkRequest>();
  readonly #timerRequestsByPath = new Map<string, { firstMs: number; count: number }>();
  readonly #readBodyUrls = new Set<string>();
  readonly #ignoredUrlParts: string[];

  /** Requests whose URL contains one of `ignoredUrlParts` are not waited for. */
  constructor(ignoredUrlParts: string[]) {
    this.#ignoredUrlParts = ignoredUrlParts;
  }

  recordActivity(durationMs = 0): void {
    this.lastActivityMs = Math.max(this.lastActivityMs, performance.now() + durationMs);
  }

  recordBackgroundStartup(): void {
    this.recordActivity(BACKGROUND_STARTUP_MS);
  }

  recordBodyRead(url: string): void {
    this.#readBodyUrls.add(url);
  }

  isIgnored({ url }: NetworkRequest): boolean {
    return this.#ignoredUrlParts.some((part) => url.includes(part));
  }

  /** Returns the open requests whose completion could register a tool. */
  getBlockingRequests(): NetworkRequest[] {
    return [...this.openRequests].filter((request) => {
      const { type, status, url, headers } = request;
      // The browser may never finish a `fetch` whose body the page does not read.
      const isBodyUnread = type === "Fetch" && status !== undefined && !this.#readBodyUrls.has(url);
      const isEventStream = headers?.["content-type"]?.startsWith("text/event-stream");
      return this.#isTracked(request) && !isBodyUnread && !isEventStream;
    });
  }

  getRequests(loaderId: string): NetworkRequest[] {
    return [...this.#requestsById.values()].filter((request) => request.loaderId === loaderId);
  }

  /** The browser sends no completion event for the requests of a document that was unloaded or stopped. */
  discardOpenRequests(isAbandoned: (request: NetworkRequest) => boolean): void {
    for (const request of this.openRequests) if (isAbandoned(request)) this.openRequests.delete(request);
  }

  attach(session: CdpSession): Promise<unknown> {
    session.on("Network.requestWillBeSent", ({ requestId, loaderId, frameId, type = "", request, initiator }) => {
      const isDataRequest = type === "Fetch" || type === "XHR";
      // A worker's script has no loader, and its completion is not reported to the page.
      if (!loaderId && !isDataRequest) return;
      this.#finishRequest(requestId); // A redirect reuses the id.
      const isPolling = isDataRequest && this.#detectPolling(request.url, initiator);
      const record = { url: request.url, type, frameId, loaderId, sessionId: session.id, isPolling };
      this.#requestsById.set(requestId, record);
      this.openRequests.add(record);
    });
    session.on("Network.responseReceived", ({ requestId, response }) => {
      const request = this.#requestsById.get(requestId);
      if (!request) return;
      request.status = response.status;
      request.headers = Object.fromEntries(
        Object.entries(response.headers).map(([name, value]) => [name.toLowerCase(), value.replaceAll("\n", ", ")]),
      );
      if (this.#isTracked(request)) this.recordActivity();
    });
    session.on("Network.loadingFailed", ({ requestId, errorText, blockedReason }) => {
      const request = this.#finishRequest(requestId);
      if (request) request.errorText = blockedReason ?? errorText;
    });
    session.on("Network.loadingFinished", ({ requestId }) => {
      const request = this.#finishRequest(requestId);
      if (!request || !SOURCE_TYPES.includes(request.type)) return;
      request.text = session
        .send("Network.getResponseBody", { requestId })
        .then(
          ({ body, base64Encoded }) => (base64Encoded ? Buffer.from(body, "base64").toString() : body),
          ignoreBrowserError,
        );
    });
    session.on("Network.webSocketCreated", () => this.recordBackgroundStartup());
    session.on("Network.webSocketFrameReceived", () => {
      this.lastSocketMessageMs = performance.now();
    });
    return Promise.all([
      session.send("Network.enable", BUFFER_LIMITS),
      // Makes a request's initiator name the timer that started it.
      session.send("Runtime.enable"),
      session.send("Runtime.setAsyncCallStackDepth", { maxDepth: 1 }),
    ]);
  }

  #isTracked(request: NetworkRequest): boolean {
    return BLOCKING_TYPES.includes(request.type) && !request.isPolling && !this.isIgnored(request);
  }

  #detectPolling(url: string, { stack }: Protocol.Network.Initiator): boolean {
    if (!/^set(Interval|Timeout)$/.test(stack?.parent?.description ?? "")) return false;
    const [path = ""] = url.split("?");
    const history = this.#timerRequestsByPath.get(path) ?? { firstMs: performance.now(), count: 0 };
    this.#timerRequestsByPath.set(path, history);
    return ++history.count > 2 && performance.now() - history.firstMs > POLLING_THRESHOLD_MS;
  }

  #finishRequest(requestId: string): NetworkRequest | undefined {
    const request = this.#requestsById.get(requestId);
    if (request && this.openRequests.delete(request) && this.#isTracked(request)) this.recordActivity();
    return request;
  }
}
