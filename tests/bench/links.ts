// Measures navigation between reading pages, after the hover or touch that precedes a real click. The peer sites
// contain only the five tabs, so each link is compared with their tab-to-tab link.
import { findLargestPage } from "../support/built-site.ts";
import { launchBrowser } from "./browser.ts";
import { serveLogged } from "./logging-server.ts";
import { sampleLink } from "./page-load.ts";
import { buildPeer, PEERS } from "./peers.ts";
import { formatRatio, measureMedians, printTable, RUN_COUNT } from "./report.ts";

export async function run() {
  const server = await serveLogged("dist");
  const [reference, rule] = [findLargestPage("reference"), findLargestPage("rules")];
  const siteLinks = [
    ["/manifest/", "/tools/"],
    ["/manifest/", "/reference/"],
    ["/reference/", reference],
    ["/reference/errors/", "/reference/hosting/"],
    [reference, "/security/"],
    ["/rules/", rule],
    ["/reference/api/modelcontext/gettools/", "/reference/api/modelcontext/registertool/", "sidebar, member to member"],
  ].map(([from, to, name = `${from} to ${to}`]) => ({ name, server, from, to }));
  const peers = [];
  for (const [name, { getTabPath }] of Object.entries(PEERS))
    peers.push({
      name,
      server: await serveLogged(buildPeer(name)),
      from: getTabPath("manifest"),
      to: getTabPath("tools"),
    });

  await using browser = await launchBrowser();
  const links = [...siteLinks, ...peers];
  const times = await measureMedians(links, ({ server, from, to }) => sampleLink(browser, server, from, to));
  const formatCells = (index: number, gesture: string) => {
    const best = Math.min(...times.slice(siteLinks.length).map((peer) => peer[gesture]));
    const timeMs = times[index][gesture];
    return [timeMs, index < siteLinks.length ? formatRatio(best, timeMs) + (timeMs > best ? " (missed)" : "") : ""];
  };
  printTable(`From the click to the painted heading, throttled, median of ${RUN_COUNT}. The target is a lead of 1x`, [
    ["Link", "After a 200 ms hover (ms)", "Lead", "After a 200 ms touch (ms)", "Lead"],
    ...links.map(({ name }, index) => [name, ...formatCells(index, "hover"), ...formatCells(index, "touch")]),
  ]);
  for (const site of [{ server }, ...peers]) site.server.close();
}
