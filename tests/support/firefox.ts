import puppeteer from "puppeteer-core";
import { findExecutable } from "./browser.ts";

export const findFirefox = () => process.env.FIREFOX || findExecutable("firefox-esr") || findExecutable("firefox");

/** Launches the installed Firefox with Puppeteer, because Playwright drives only its own patched build. */
export function launchFirefox({ webmcp }) {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: findFirefox(),
    defaultViewport: { width: 1280, height: 720 },
    extraPrefsFirefox: { "dom.modelcontext.enabled": webmcp, "dom.modelcontext.testing.enabled": webmcp },
  });
}

/** Opens a Firefox tab with the interface that `withEngine` in engines.ts documents. */
export async function openFirefox(options) {
  const browser = await launchFirefox(options);
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (callback, ...args) => page.evaluate(callback, ...args),
    click: (selector) => page.locator(selector).click(),
    type: (text) => page.keyboard.type(text),
    async press(...keys) {
      for (const key of keys) await page.keyboard.down(key);
      for (const key of keys.toReversed()) await page.keyboard.up(key);
    },
    resize: (width, height) => page.setViewport({ width, height }),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}
