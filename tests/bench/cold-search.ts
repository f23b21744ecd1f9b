import type { Browser } from "@playwright/test";
import { openColdPage } from "./browser.ts";
import { CPU_SLOWDOWN, type LoggedServer } from "./logging-server.ts";

export interface SearchControls {
  open: string;
  input: string;
  hit: string;
  /**
   * The element that shows "N results" once full-text search ends. If absent, the first hits are the full-text hits.
   */
  status?: string;
}

export const SITE_CONTROLS: SearchControls = {
  open: "header button[aria-haspopup=dialog]",
  input: "dialog[open] input",
  hit: "dialog[open] a[href]",
  status: "dialog[open] [role=status]",
};

const QUERY = "apiKey";

// Runs in the page. Types the query in the first frame in which the input is visible.
function watchSearch({ input, hit, status, query }) {
  const times = {};
  let start = 0;
  let hasTyped = false;
  const recordPaint = (name) => {
    times[name] ??= new Promise((resolve) => setTimeout(() => resolve(performance.now() - start)));
  };
  addEventListener("pointerdown", (event) => (start ||= event.timeStamp), true);
  window.searchTimes = new Promise(function pollFrame(resolve) {
    const inputElement = document.querySelector(input);
    const firstHit = hasTyped ? document.querySelector(hit) : null;
    if (firstHit?.checkVisibility()) recordPaint("first");
    if (times.first && (!status || /^\d+ results?$/.test(document.querySelector(status).textContent))) {
      recordPaint("full");
      return resolve(Promise.all([times.first, times.full, firstHit.href]));
    }
    if (start && !hasTyped && inputElement?.checkVisibility()) {
      inputElement.focus();
      hasTyped = document.execCommand("insertText", false, query);
    }
    requestAnimationFrame(() => pollFrame(resolve));
  });
}

/** Measures from a click on the search control of an idle page to the first visible hit, and to the full-text hits. */
export async function sampleSearch(browser: Browser, server: LoggedServer, path: string, controls: SearchControls) {
  await using session = await openColdPage(browser);
  const { page, cdp, idle: waitForIdle } = session;
  server.isThrottled = true;
  await page.goto(server.origin + path);
  await waitForIdle();
  await page.evaluate(watchSearch, { ...controls, query: QUERY });
  const { x, y, width, height } = await page.locator(controls.open).first().boundingBox();
  await cdp.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
  await page.mouse.click(x + width / 2, y + height / 2);
  const [search, fullText, href] = await page.evaluate(() => window.searchTimes);
  if (controls === SITE_CONTROLS && !href.includes("/security/"))
    throw new Error(`The first hit is ${href}, expected /security/`);
  return { search, fullText };
}
