import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { serveSite } from "../../src/node/server/site-server.ts";

/**
 * Tests of the built site, served by the product's own server. Open pages by relative URL (`manifest/`), so that
 * the same test runs under a sub-path. A CSP violation, an uncaught error or a request to another origin fails it.
 */
export const test = base.extend({
  siteRoot: ["dist", { option: true, scope: "worker" }],
  siteUrl: [
    async ({ siteRoot }, use) => {
      const server = await serveSite({ root: siteRoot, port: 0 });
      await use(server.url);
      server.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ siteUrl }, use) => use(siteUrl),
  /** A test that causes an error on purpose must assert on this array and empty it. */
  pageErrors: [
    async ({ context, siteUrl }, use) => {
      const pageErrors = [];
      context.on("weberror", (event) => pageErrors.push(event.error().message));
      context.on("console", (message) => {
        if (/Content Security Policy/i.test(message.text())) pageErrors.push(message.text());
      });
      context.on("request", (request) => {
        const { protocol, port } = new URL(request.url());
        if (protocol.startsWith("http") && port !== new URL(siteUrl).port)
          pageErrors.push(`Requested ${request.url()}`);
      });
      await use(pageErrors);
      expect(pageErrors).toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };

/** Checks the current page for accessibility violations in both themes, at 320 and 1280 px. */
export async function expectAccessible(page) {
  for (const width of [320, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      // Legacy mode runs in the page itself, which avoids opening a second page for each check.
      const { violations } = await new AxeBuilder({ page })
        .setLegacyMode()
        .options({ resultTypes: ["violations"] })
        .analyze();
      const descriptions = violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target).join(", ")}`);
      expect(descriptions, `axe at ${width} px, ${colorScheme}`).toEqual([]);
    }
    const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    expect(overflow, `horizontal overflow at ${width} px`).toBeLessThanOrEqual(0);
  }
}
