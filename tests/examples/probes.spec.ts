import { test } from "@playwright/test";
import { build } from "esbuild";
import { matchesExpected } from "../../src/features/probes/probe.ts";
import { allProbes } from "../../src/features/probes/table.ts";
import { PLAIN_HTTP_HOST } from "../support/browser.ts";
import { reportNote } from "../support/examples.ts";
import { isNewerThanTested } from "../support/tested-chromium.ts";
import { expect, toModuleScript } from "./fixtures.ts";
import { describeInRuntimes, openMarkup } from "./runtimes.ts";

const HOSTS = { insecure: PLAIN_HTTP_HOST, other: "localhost" };

/** Returns the markup of a page that defines `runProbeByTitle(title)`. */
async function buildProbePage() {
  const contents = `import { runProbe } from "./probe.ts"; import { allProbes } from "./table.ts";
    window.runProbeByTitle = (title) => runProbe(allProbes.find((probe) => probe.title === title), 20000);`;
  const stdin = { contents, resolveDir: "src/features/probes" };
  const { outputFiles } = await build({ stdin, bundle: true, minify: true, write: false });
  return `<body>${toModuleScript(outputFiles[0].text)}`;
}

/** Runs each of `probes` that has an expected result for `source`, and describes those whose result differs. */
async function findMismatches(probes, source, getResult) {
  const mismatches = [];
  for (const probe of probes.filter((probe) => probe[source])) {
    const actual = await getResult(probe);
    if (!matchesExpected(actual, probe[source])) {
      mismatches.push(`${probe.title} returned "${actual}", expected "${probe[source]}"`);
    }
  }
  return mismatches;
}

const runInPage = (page, probe) => page.evaluate((title) => runProbeByTitle(title), probe.title);

test("probe titles are unique", () => {
  expect(new Set(allProbes.map(({ title }) => title)).size).toBe(allProbes.length);
});

test("each probe has expected results for exactly one API", () => {
  const isValid = ({ draft, formerDraft, chromium, firefox }) =>
    draft ? !(formerDraft || chromium || firefox) : chromium;
  expect(allProbes.filter((probe) => !isValid(probe))).toEqual([]);
});

test("Chromium returns each probe's expected chromium result", async ({ browser }) => {
  const markup = await buildProbePage();

  // Each page has its own browser context, because an origin keeps the first agent cluster assigned to it.
  async function openProbePage({ headers, host } = {}) {
    const page = await browser.newPage();
    await page.route("**/*", (route) => {
      const { pathname, searchParams } = new URL(route.request().url());
      const frameResponse = { body: toModuleScript(searchParams.get("script") ?? "") };
      return route.fulfill({
        contentType: "text/html",
        ...(pathname === "/frame" ? frameResponse : { body: markup, headers }),
      });
    });
    await page.goto(`http://${HOSTS[host] ?? "127.0.0.1"}:8000/`);
    return page;
  }

  const defaultPage = await openProbePage();
  const mismatches = await findMismatches(allProbes, "chromium", async (probe) => {
    if (!probe.server?.headers && !probe.server?.host) return runInPage(defaultPage, probe);
    await using page = await openProbePage(probe.server);
    return await runInPage(page, probe);
  });
  await defaultPage.close();

  if (isNewerThanTested(browser))
    for (const mismatch of mismatches) reportNote(`In Chromium ${browser.version()}, ${mismatch}.`);
  else expect(mismatches).toEqual([]);
});

const SOURCE_BY_RUNTIME = { Firefox: "firefox", polyfill: "formerDraft" };

// The polyfill implements the former draft, so it independently checks the results taken from that text.
describeInRuntimes((runtime, it) => {
  const source = SOURCE_BY_RUNTIME[runtime];
  it(`returns each probe's expected ${source} result`, async ({ page, store }) => {
    await openMarkup(page, store, await buildProbePage());
    const probes = allProbes.filter((probe) => !probe.server);
    expect(await findMismatches(probes, source, (probe) => runInPage(page, probe))).toEqual([]);
  });
}, Object.keys(SOURCE_BY_RUNTIME));
