// Compares the pages that the peer sites lack with the Manifest tab.
import type { Browser } from "@playwright/test";
import { findLargestPage } from "../support/built-site.ts";
import { FIRST_RESULTS } from "../support/first-results.ts";
import { launchBrowser, openColdPage, PHONE } from "./browser.ts";
import { CPU_SLOWDOWN, type LoggedServer, serveLogged } from "./logging-server.ts";
import { sampleLoad } from "./page-load.ts";
import { formatRatio, measureMedians, printTable } from "./report.ts";

// Runs in the page and polls on every frame, because Playwright polls only every 500 ms. Enters the input as soon as
// the control is enabled.
async function measureFirstResult({ control, text, output, expected }) {
  const waitForVisible = async (selector, predicate) => {
    for (;;) {
      const match = [...document.querySelectorAll(selector)].find(
        (element) => element.checkVisibility() && predicate(element),
      );
      if (match) return match;
      await new Promise(requestAnimationFrame);
    }
  };
  const element = await waitForVisible(control, (element) => !element.matches(":disabled, [aria-disabled=true]"));
  (element.shadowRoot?.querySelector("[contenteditable]") ?? element).focus();
  if (text) document.execCommand("insertText", false, text);
  else element.click();
  await waitForVisible(output, (element) => expected.test(element.textContent));
  return performance.now();
}

async function sampleFirstResult(browser: Browser, server: LoggedServer, name: string) {
  await using session = await openColdPage(browser);
  await session.cdp.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
  Object.assign(server, { isThrottled: true, log: [] });
  await session.page.goto(`${server.origin}/${name}/`, { waitUntil: "commit" });
  const ms = await session.page.evaluate(measureFirstResult, FIRST_RESULTS[name]);
  await session.idle();
  return { ms, kB: server.log.reduce((sum, { bytes }) => sum + bytes, 0) / 1000 };
}

export async function run() {
  const server = await serveLogged("dist");
  await using browser = await launchBrowser();

  const paths = ["/manifest/", "/", findLargestPage("reference")];
  const loads = await measureMedians(paths, (path) => sampleLoad(browser, server, path, "/tools/", PHONE));
  printTable("The home page and the longest reference page, throttled, at 390 px", [
    ["Page", "Bytes to load (kB)", "Main thread (ms)", "Paint (ms)", "Paint against the tab", "To a tab (ms)"],
    ...loads.map((sample, index) => [
      paths[index],
      sample.load,
      sample.thread,
      sample.paint,
      formatRatio(sample.paint, loads[0].paint),
      sample.switch,
    ]),
  ]);

  const utilities = Object.keys(FIRST_RESULTS);
  const firstResults = await measureMedians(utilities, (name) => sampleFirstResult(browser, server, name));
  printTable("From a cold, throttled start until a utility shows its first result", [
    ["Utility", "Time (ms)", "Against a tab's paint", "Bytes until idle (kB)"],
    ...firstResults.map(({ ms, kB }, index) => [utilities[index], ms, formatRatio(ms, loads[0].paint), kB]),
  ]);
  server.close();
}
