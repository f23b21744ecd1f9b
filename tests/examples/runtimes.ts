import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { chromium, expect } from "@playwright/test";
import { getLaunchOptions } from "../support/browser.ts";
import { findFirefox, launchFirefox } from "../support/firefox.ts";
import { DRAFT_MODEL, MINIMAL_HOST } from "../support/hosts.ts";
import { fetchSessionCookie } from "../support/store.ts";
import { test } from "./fixtures.ts";

const POLYFILL = readFileSync("node_modules/@w3c/webmcp-polyfill/dist/polyfill.js", "utf8");
const launchChromium = (webmcp) => chromium.launch(getLaunchOptions({ webmcp }));

const RUNTIMES = {
  Chromium: { launch: () => launchChromium(true) },
  Firefox: { launch: () => launchFirefox({ webmcp: true }), isMissing: !findFirefox() },
  polyfill: { launch: () => launchChromium(false), script: POLYFILL },
  "no API": { launch: () => launchChromium(false) },
  "draft model": { launch: () => launchChromium(false), script: DRAFT_MODEL },
  "minimal host": { launch: () => launchChromium(false), script: MINIMAL_HOST },
};

export const ALL_RUNTIMES = Object.keys(RUNTIMES);
const DEFAULT_RUNTIMES = ["Chromium", "Firefox", "polyfill", "no API"];

/** Returns a mock agent that lists and calls tools through whichever entry point the page has. */
function createAgent(page, runtime) {
  const hasApi = runtime !== "no API";
  const listToolNames = () =>
    page.evaluate(async () => {
      const tools = await (window.listAgentTools?.() ?? (document.modelContext ?? navigator.modelContext)?.getTools());
      return tools?.map(({ name }) => name).sort() ?? "no API";
    });
  return {
    hasApi,
    canUnregister: runtime !== "minimal host",
    // `evaluate` rejects during a navigation, so polling continues after an error.
    expectTools: (expected) => expect.poll(() => listToolNames().catch(String)).toEqual(hasApi ? expected : "no API"),
    call: (name, input = {}) =>
      page.evaluate(
        async ([name, input]) => {
          if (window.listAgentTools) return (await listAgentTools()).find((tool) => tool.name === name).execute(input);
          if (!document.modelContext) return navigator.modelContext.invokeTool(name, input);
          const tool = (await document.modelContext.getTools()).find((tool) => tool.name === name);
          return JSON.parse(await document.modelContext.executeTool(tool, input));
        },
        [name, input],
      ),
  };
}

/**
 * Calls `declareTests(runtime, it)` for each runtime. Each test gets `{ page, agent, store }`, and fails on an uncaught
 * error or a warning. `page` is Playwright's or Puppeteer's, so use only their common methods.
 */
export function describeInRuntimes(declareTests, runtimes = DEFAULT_RUNTIMES) {
  for (const runtime of runtimes) {
    const { launch, isMissing = false, script } = RUNTIMES[runtime];
    test.describe(runtime, () => {
      let browser = null;
      test.skip(isMissing, `${runtime} is not installed`);
      test.beforeAll(async () => {
        browser = await launch();
      });
      test.afterAll(() => browser.close());

      declareTests(runtime, (title, testBody) =>
        test(title, async ({ store }) => {
          const page = await browser.newPage();
          const pageErrors = [];
          page.on("pageerror", (error) => pageErrors.push(error.message));
          page.on("console", (message) => message.type().startsWith("warn") && pageErrors.push(message.text()));
          if (script) await page.addInitScript(script);
          await testBody({ page, agent: createAgent(page, runtime), store });
          await page.close();
          expect(pageErrors).toEqual([]);
        }),
      );
    });
  }
}

/** Opens `markup` from a real server, which proxies all other requests to `store` with a session cookie. */
export async function openMarkup(page, store, markup) {
  const cookie = await fetchSessionCookie(store);
  const server = createServer((incoming, response) => {
    if (incoming.url === "/") {
      return response.setHeader("Content-Type", "text/html; charset=utf-8").end(`<!DOCTYPE html>${markup}`);
    }
    const options = { method: incoming.method, headers: { ...incoming.headers, cookie } };
    const forwardResponse = (upstream) => upstream.pipe(response.writeHead(upstream.statusCode, upstream.headers));
    incoming.pipe(request(store.url + incoming.url, options, forwardResponse).on("error", () => response.destroy()));
  }).listen(0, "127.0.0.1");
  page.once("close", () => server.close());
  await once(server, "listening");
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
}

export const expectText = (page, selector, text) =>
  expect
    .poll(() => page.evaluate((selector) => document.querySelector(selector)?.textContent, selector).catch(String))
    .toContain(text);
