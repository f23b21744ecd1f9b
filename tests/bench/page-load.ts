import { setTimeout as sleep } from "node:timers/promises";
import { brotliCompressSync } from "node:zlib";
import type { Browser, CDPSession, Page } from "@playwright/test";
import { DESKTOP, openColdPage } from "./browser.ts";
import { CPU_SLOWDOWN, type LoggedServer, NETWORK } from "./logging-server.ts";
import type { Sample } from "./report.ts";

const PRE_CLICK_DELAY_MS = 200;

// Runs in the page. The sum of all shifts is an upper bound on the windowed layout-shift metric.
function readVitals() {
  const getBufferedEntries = (type) => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type, buffered: true });
    return observer.takeRecords();
  };
  return {
    loadTimeMs: performance.timeOrigin + performance.getEntriesByType("navigation")[0].loadEventStart,
    inline: [...document.querySelectorAll("script:not([src]):not([type*=json])")].map(({ text }) => text).join("\n"),
    paint: getBufferedEntries("largest-contentful-paint").at(-1).startTime,
    shift: getBufferedEntries("layout-shift").reduce((sum, { value }) => sum + value, 0),
  };
}

// Runs in the page, and again in the next document after a full load. Element Timing reports when the new h1 is
// painted, for both client-side navigation and full loads.
function watchHeading(oldText) {
  addEventListener(
    "click",
    (event) => sessionStorage.setItem("clickTimeMs", performance.timeOrigin + event.timeStamp),
    true,
  );
  new MutationObserver(() => {
    const heading = document.querySelector("h1");
    if (heading && heading.textContent !== oldText) heading.setAttribute("elementtiming", "next");
  }).observe(document, { childList: true, subtree: true });
  new PerformanceObserver((list) => {
    const entry = list.getEntries().find(({ identifier }) => identifier === "next");
    if (entry) window.switchMs ??= performance.timeOrigin + entry.renderTime - sessionStorage.getItem("clickTimeMs");
  }).observe({ type: "element", buffered: true });
}

// Runs in the page. Returns the center of a visible link to `nextPath`. A link in a closed menu is clicked directly, so
// that opening the menu is not measured.
function findLinkCenter(nextPath) {
  const normalizePath = (path) => path.replace(/(\/index)?\.html$|\/$/, "");
  const links = [...document.querySelectorAll("nav a[href], aside a[href], main a[href]")].filter(
    (link) => link.origin === location.origin && normalizePath(link.pathname) === normalizePath(nextPath),
  );
  for (const link of links) {
    if (link.closest("main :is(li, .pager)")) link.scrollIntoView({ block: "center" });
    const { x, y, width, height } = link.getBoundingClientRect();
    const center = [x + width / 2, y + height / 2];
    if (link.contains(document.elementFromPoint(...center))) return center;
  }
  links[0].click();
}

/** Ways to activate a link. Each is measured from its final click event. */
const GESTURES = {
  click: (page: Page, x: number, y: number) => page.mouse.click(x, y),
  async hover(page: Page, x: number, y: number) {
    await Promise.all([page.mouse.move(x, y), sleep(PRE_CLICK_DELAY_MS)]);
    await page.mouse.click(x, y);
  },
  async touch(page: Page, x: number, y: number) {
    const cdp = await page.context().newCDPSession(page);
    const touchStart = cdp.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await Promise.all([touchStart, sleep(PRE_CLICK_DELAY_MS)]);
    await cdp.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  },
};

async function enableThrottling(cdp: CDPSession): Promise<void> {
  await cdp.send("Network.enable");
  await cdp.send("Network.emulateNetworkConditions", NETWORK);
  await cdp.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
}

async function measureNavigation(page: Page, nextPath: string, gesture = GESTURES.click): Promise<number> {
  const oldText = await page.locator("h1").first().textContent();
  await page.addInitScript(watchHeading, oldText);
  await page.evaluate(watchHeading, oldText);
  const center = await page.evaluate(findLinkCenter, nextPath);
  if (center) await gesture(page, ...center);
  return (await page.waitForFunction(() => window.switchMs, null, { polling: 250 })).jsonValue();
}

/** Measures a cold load of `path` on the throttled profile, then a click on the link to `nextPath`. */
export async function sampleLoad(
  browser: Browser,
  server: LoggedServer,
  path: string,
  nextPath: string,
  viewport = DESKTOP,
) {
  await using session = await openColdPage(browser, viewport);
  const { page, cdp, idle: waitForIdle } = session;
  await enableThrottling(cdp);
  await cdp.send("Performance.enable", { timeDomain: "threadTicks" });
  Object.assign(server, { isThrottled: false, log: [] });
  await page.goto(server.origin + path);
  await waitForIdle();

  const { metrics } = await cdp.send("Performance.getMetrics");
  const { loadTimeMs, inline, paint, shift } = await page.evaluate(readVitals);
  const sumKilobytes = (predicate) => server.log.filter(predicate).reduce((sum, { bytes }) => sum + bytes, 0) / 1000;
  return {
    load: sumKilobytes(({ timeMs }) => timeMs <= loadTimeMs),
    idle: sumKilobytes(() => true),
    script: sumKilobytes(({ url }) => /\.m?js$/.test(url)) + brotliCompressSync(inline).length / 1000,
    thread: metrics.find(({ name }) => name === "TaskDuration").value * 1000,
    paint,
    shift,
    switch: await measureNavigation(page, nextPath),
  } satisfies Sample;
}

/** Measures navigation from `path` to `nextPath` on the throttled profile, after a hover and after a touch. */
export async function sampleLink(browser: Browser, server: LoggedServer, path: string, nextPath: string) {
  const sample: Sample = {};
  for (const gestureName of ["hover", "touch"] as const) {
    await using session = await openColdPage(browser, DESKTOP, gestureName === "touch");
    server.isThrottled = false;
    await session.page.goto(server.origin + path);
    await session.idle();
    await enableThrottling(session.cdp);
    sample[gestureName] = await measureNavigation(session.page, nextPath, GESTURES[gestureName]);
  }
  return sample;
}
