// Tests deployment: a newer export is copied over the served one, without restarting the server.
import { cpSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { PLACEHOLDER_URL } from "../../src/node/publish/placeholder.ts";
import { canSkipHost, HOSTS, startHost } from "../support/site-hosts.ts";
import { buildSampleSite, createPageHtml } from "../unit/hosting/sample-site.ts";

const createReleaseFiles = (name, width) => ({
  "index.html": createPageHtml(`<style>h1{width:${width}px}</style><h1></h1>
    <script type="module">document.querySelector("h1").append((await import("${PLACEHOLDER_URL.base}_astro/${name}.js")).name)</script>`),
  [`_astro/${name}.js`]: `export const name = "${name}";`,
  [`${name}/index.html`]: createPageHtml(`Only in ${name}`),
  "404.html": createPageHtml("No such page"),
});

for (const host of HOSTS) {
  test(`${host} shows an update, with its styles and scripts`, async ({ page }) => {
    test.skip(canSkipHost(host));
    const deployedSite = await buildSampleSite("/team/docs/", createReleaseFiles("old", 100));
    const update = await buildSampleSite("/team/docs/", createReleaseFiles("newer", 200));
    const server = await startHost(host, deployedSite);
    try {
      const url = `http://127.0.0.1:${server.port}/team/docs/`;
      await page.goto(url);
      await expect(page.locator("h1")).toHaveText("old");

      cpSync(update.root, deployedSite.root, { recursive: true });
      expect((await page.request.get(`${url}_astro/old.js`)).status()).toBe(200);
      await page.reload();
      await expect(page.locator("h1")).toHaveText("newer");
      await expect(page.locator("h1")).toHaveCSS("width", "200px");
      await page.addScriptTag({ content: "window.injected = true" }).catch(() => {});
      expect(await page.evaluate(() => "injected" in window)).toBe(false);
      await page.goto(`${url}newer/`);
      await expect(page.locator("body")).toHaveText("Only in newer");
    } finally {
      await server.close();
      for (const site of [deployedSite, update]) site.remove();
    }
  });
}
