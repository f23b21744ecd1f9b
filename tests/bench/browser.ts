import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, chromium, type Page } from "@playwright/test";
import { getLaunchOptions } from "../support/browser.ts";

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 844 };
const NETWORK_IDLE_MS = 1500;
const TIMEOUT_MS = 30_000;

export const launchBrowser = () => chromium.launch(getLaunchOptions({ webmcp: false }));

/** Returns a function that waits until the page has had no pending request for `NETWORK_IDLE_MS`. */
function createIdleWaiter(page: Page) {
  const pendingRequests = new Set();
  let lastActivityMs = Date.now();
  const onRequestEnd = (request: unknown) => {
    pendingRequests.delete(request);
    lastActivityMs = Date.now();
  };
  page.on("request", (request) => pendingRequests.add(request));
  page.on("requestfinished", onRequestEnd).on("requestfailed", onRequestEnd);
  return async () => {
    const start = Date.now();
    lastActivityMs = start;
    while (pendingRequests.size || Date.now() - lastActivityMs < NETWORK_IDLE_MS) {
      if (Date.now() - start > TIMEOUT_MS) throw new Error(`The network was not idle within ${TIMEOUT_MS} ms.`);
      await sleep(50);
    }
  };
}

/** Opens a page in a new context, so with an empty cache. */
export async function openColdPage(browser: Browser, viewport = DESKTOP, hasTouch = false) {
  const context = await browser.newContext({ viewport, hasTouch });
  const page = await context.newPage();
  const cdp = await context.newCDPSession(page);
  return { page, cdp, idle: createIdleWaiter(page), [Symbol.asyncDispose]: () => context.close() };
}
