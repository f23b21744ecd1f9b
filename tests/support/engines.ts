import { findFirefox, openFirefox } from "./firefox.ts";
import { test as siteTest } from "./site.ts";
import { findWebKit, openWebKit } from "./webkit.ts";

const ENGINES = {
  Firefox: { find: findFirefox, open: openFirefox },
  WebKit: { find: findWebKit, open: openWebKit },
};

/**
 * Opens a fresh browser for `use`, or skips the test if it is not installed. Clicks and keys are real input.
 *
 * The tab has `goto(url)`, `evaluate(function, ...args)`, `click(selector)`, `type(text)`, `press(...keys)` for keys
 * held together, `text(selector)`, `back()`, `resize(width, height)` and `screenshot()`. Only `goto` and `click` wait,
 * so assert with `expect.poll`. `webmcp` turns on Firefox's prototype of the API; WebKit has none.
 */
export async function withEngine(name, { webmcp = false, baseURL }, use) {
  const { find, open } = ENGINES[name];
  siteTest.skip(!find(), `${name} is not installed`);
  const tab = await open({ webmcp });
  try {
    await use({
      ...tab,
      goto: (url) => tab.goto(new URL(url, baseURL).href),
      back: () => tab.evaluate(() => void setTimeout(() => history.back())),
      // `evaluate` rejects during a navigation.
      text: (selector) =>
        tab.evaluate((selector) => document.querySelector(selector)?.textContent ?? "", selector).catch(() => ""),
    });
  } finally {
    await tab.close();
  }
}

/** Declares one test of the built site for Firefox and one for WebKit. */
export function testInOtherEngines(title, testBody) {
  for (const engine of Object.keys(ENGINES)) {
    siteTest(`${engine}: ${title} @root-only`, ({ siteUrl }) =>
      withEngine(engine, { baseURL: siteUrl }, (tab) => testBody({ tab, engine, siteUrl })),
    );
  }
}
