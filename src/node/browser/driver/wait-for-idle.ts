// Decides, in real time, when a page has finished the work that could register a tool.
import { setTimeout as sleep } from "node:timers/promises";
import { ignoreProtocolError, TimeoutError } from "./errors.ts";
import type { NetworkRequest } from "./network-monitor.ts";
import type { PageSession } from "./page-session.ts";

/** Script activity that the instrumentation has recorded. */
export interface ScriptActivity {
  hasAccessedApi(): boolean;
  hasRegisteredTool(): boolean;
  /** Returns the `performance.now()` time at which the last timer with a delay up to `maxDelayMs` is due. */
  getLastTimerDueMs(maxDelayMs: number): number;
}

const IDLE_MS = 60;
const IDLE_BEFORE_API_ACCESS_MS = 1000;
const MAX_TIMER_DELAY_MS = 1000;
const MAX_TIMER_DELAY_WITHOUT_TOOLS_MS = 3000;
const POLL_INTERVAL_MS = 5;
const PING_TIMEOUT_MS = 1000;
const MAX_LISTED_REQUEST_COUNT = 3;

function isIdle({ network, loadState }: PageSession, scripts: ScriptActivity): boolean {
  // An ignored request can delay the load event indefinitely.
  const isLoadIgnored = loadState === "parsed" && [...network.openRequests].some((it) => network.isIgnored(it));
  if (loadState !== "loaded" && !isLoadIgnored) return false;
  if (network.getBlockingRequests().length > 0) return false;

  const hasTool = scripts.hasRegisteredTool();
  const timerDueMs = scripts.getLastTimerDueMs(hasTool ? MAX_TIMER_DELAY_MS : MAX_TIMER_DELAY_WITHOUT_TOOLS_MS);
  const idleMs = scripts.hasAccessedApi() ? IDLE_MS : IDLE_BEFORE_API_ACCESS_MS;
  const lastMessageMs = hasTool ? 0 : network.lastSocketMessageMs;
  return performance.now() >= Math.max(network.lastActivityMs + idleMs, Math.max(timerDueMs, lastMessageMs) + IDLE_MS);
}

/** Has no timeout of its own: it rejects when `page.signal` aborts. */
export async function waitForIdle(page: PageSession, scripts: ScriptActivity): Promise<void> {
  do {
    while (!isIdle(page, scripts)) await sleep(POLL_INTERVAL_MS, undefined, { signal: page.signal });
    // A busy renderer emits no events either. A round trip through its timer queue flushes overdue work.
    const flush = { expression: "new Promise((resolve) => setTimeout(resolve))", awaitPromise: true };
    // The timer never fires if scripts are disabled or `setTimeout` is replaced, so a plain round trip is the fallback.
    await page.cdp
      .withTimeout(PING_TIMEOUT_MS)
      .send("Runtime.evaluate", flush)
      .catch(() => page.cdp.send("Runtime.evaluate", { expression: "0" }).catch(ignoreProtocolError));
  } while (!isIdle(page, scripts));
}

function formatRequests(requests: NetworkRequest[]): string {
  const urls = requests.slice(0, MAX_LISTED_REQUEST_COUNT).map(({ url }) => url.slice(0, 200));
  return [...urls, ...(requests.length > urls.length ? ["..."] : [])].join(", ");
}

/** Returns one sentence on why the page is not idle. */
export async function describeTimeoutCause(page: PageSession): Promise<string> {
  const { network } = page;
  const blockingRequests = network.getBlockingRequests();
  // The browser defers commands during a navigation, so a ping would time out.
  const navigations = blockingRequests.filter(({ type, status }) => type === "Document" && status === undefined);
  if (navigations.length > 0) return `No response from ${formatRequests(navigations)}.`;

  const pings = await Promise.allSettled(
    [...page.frameSessions].map((session) =>
      session.withTimeout(PING_TIMEOUT_MS).send("Runtime.evaluate", { expression: "0" }),
    ),
  );
  if (pings.some((ping) => ping.status === "rejected" && ping.reason instanceof TimeoutError)) {
    return "The main thread of the page or a frame is blocked: a script may be in an infinite loop.";
  }
  const openRequests =
    blockingRequests.length > 0 || page.loadState === "loaded" ? blockingRequests : [...network.openRequests];
  return openRequests.length > 0
    ? `Requests still open: ${formatRequests(openRequests)}.`
    : "The page was still loading or running scripts.";
}
