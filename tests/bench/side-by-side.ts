import { DESKTOP, launchBrowser, PHONE } from "./browser.ts";
import { SITE_CONTROLS, sampleSearch } from "./cold-search.ts";
import { serveLogged } from "./logging-server.ts";
import { sampleLoad } from "./page-load.ts";
import { buildPeer, PEERS, TABS } from "./peers.ts";
import { formatRatio, measureMedians, printTable, RUN_COUNT, type Sample } from "./report.ts";

/** Each metric's label, and its target ratio over the best peer. */
const METRICS: Record<string, [label: string, target: number]> = {
  load: ["Bytes to load (kB)", 3],
  script: ["JavaScript until idle (kB)", 5],
  thread: ["Main-thread time (ms)", 2],
  switch: ["Tab switch (ms)", 2],
  paint: ["Largest contentful paint (ms)", 1.6],
  search: ["Cold search, first hit (ms)", 2],
};
const LOAD_METRICS = ["load", "script", "thread", "switch", "paint"];
const SECONDARY_RUN_COUNT = Math.ceil(RUN_COUNT / 2);

const getBestPeerValue = ([, ...peers]: Sample[], key: string) => Math.min(...peers.map((peer) => peer[key]));

function formatLead(results: Sample[], key: string): string {
  const [siteValue, best] = [results[0][key], getBestPeerValue(results, key)];
  // Rounds down, so that a value just below the target is not displayed as the target.
  return (
    formatRatio(Math.floor((100 * best) / siteValue), 100) + (best / siteValue < METRICS[key][1] ? " (missed)" : "")
  );
}

const removeStylesAndScripts = (html: string) => html.replace(/<(style|script)\b.*?<\/\1>/gs, "");

export async function run() {
  const thisSite = { name: "This site", getTabPath: (tab) => `/${tab}/`, controls: SITE_CONTROLS };
  const sites = [{ ...thisSite, server: await serveLogged("dist") }];
  // The browser's cost for the bare text, which is the upper bound on any lead.
  const unstyled = { ...thisSite, server: await serveLogged("dist", removeStylesAndScripts) };
  for (const [name, peer] of Object.entries(PEERS))
    sites.push({ name, ...peer, server: await serveLogged(buildPeer(name)) });
  await using browser = await launchBrowser();
  const tabs = Object.keys(TABS);
  const measureTabLoad = (subjects, tab: string, viewport, runCount: number) => {
    const next = tabs[(tabs.indexOf(tab) + 1) % tabs.length];
    return measureMedians(
      subjects,
      ({ server, getTabPath }) => sampleLoad(browser, server, getTabPath(tab), getTabPath(next), viewport),
      runCount,
    );
  };

  const [unstyledLoad, ...loads] = await measureTabLoad([unstyled, ...sites], "manifest", DESKTOP, RUN_COUNT);
  const searches = await measureMedians(sites, (site) =>
    sampleSearch(browser, site.server, site.getTabPath("manifest"), site.controls),
  );
  const results = sites.map((_, index) => ({ ...loads[index], ...searches[index] }));
  printTable(`The Manifest tab, median of ${RUN_COUNT}, Chromium ${browser.version()}`, [
    ["Measure", ...sites.map(({ name }) => name), "Lead", "Target"],
    ...Object.entries(METRICS).map(([key, [label, target]]) => [
      label,
      ...results.map((result) => result[key]),
      formatLead(results, key),
      formatRatio(target, 1),
    ]),
    ["Cold search, full text (ms)", ...results.map(({ fullText }) => fullText), "", ""],
    ["Bytes until idle (kB)", ...results.map(({ idle }) => idle), "", "45 kB"],
    ["Layout shift", ...results.map(({ shift }) => shift.toFixed(3)), "", "0"],
  ]);

  printTable("The same tab with no styles or scripts", [
    ["Measure", "Unstyled", "Its lead"],
    ...["thread", "paint"].map((key) => [
      METRICS[key][0],
      unstyledLoad[key],
      formatRatio(getBestPeerValue(results, key), unstyledLoad[key]),
    ]),
  ]);

  const rows = [];
  for (const [tab, viewport] of [
    ...tabs.filter((tab) => tab !== "manifest").map((tab) => [tab, DESKTOP]),
    ["manifest", PHONE],
  ]) {
    const medians = await measureTabLoad(sites, tab, viewport, SECONDARY_RUN_COUNT);
    const cells = LOAD_METRICS.map(
      (key) => `${medians[0][key].toFixed(medians[0][key] < 20 ? 1 : 0)}, ${formatLead(medians, key)}`,
    );
    rows.push([`${TABS[tab]}, ${viewport.width} px`, ...cells, medians[0].idle, medians[0].shift.toFixed(3)]);
  }
  printTable(
    `The other tabs and a phone: our figure and its lead over the best peer, median of ${SECONDARY_RUN_COUNT}`,
    [["Page", ...LOAD_METRICS.map((key) => METRICS[key][0]), "Until idle (kB)", "Layout shift"], ...rows],
  );
  for (const { server } of [unstyled, ...sites]) server.close();
}
