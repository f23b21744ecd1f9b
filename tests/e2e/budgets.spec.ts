import { globSync, statSync } from "node:fs";
import { brotliCompressSync } from "node:zlib";
import { TABS } from "../support/built-site.ts";
import { expect, test } from "../support/site.ts";

const getCompressedSize = (buffers) => buffers.reduce((sum, body) => sum + brotliCompressSync(body).length, 0);

function recordResponses(page) {
  const responses = [];
  page.on("response", (response) => responses.push(response));
  return (predicate) =>
    Promise.all(responses.filter((response) => predicate(response.url())).map((response) => response.body()));
}

for (const tab of TABS) {
  test(`/${tab} stays within its size budgets`, async ({ page }) => {
    const getBodies = recordResponses(page);
    await page.goto(tab, { waitUntil: "networkidle" });
    const inlineScripts = await page.locator("script:not([src])").allTextContents();

    expect(getCompressedSize(await getBodies((url) => !url.endsWith("tabs.json"))), "to load").toBeLessThanOrEqual(
      15_000,
    );
    expect(
      getCompressedSize([...(await getBodies((url) => url.endsWith(".js"))), ...inlineScripts]),
      "script",
    ).toBeLessThanOrEqual(4000);
    expect(getCompressedSize(await getBodies(() => true)), "until idle").toBeLessThanOrEqual(45_000);
    expect(await getBodies((url) => /pagefind|search\.json|search-dialog|validate/.test(url))).toEqual([]);

    const shifts = await page.evaluate(() => {
      const observer = new PerformanceObserver(() => {});
      observer.observe({ type: "layout-shift", buffered: true });
      return observer.takeRecords().map((shift) => shift.value);
    });
    expect(shifts).toEqual([]);
  });

  test(`/${tab} paints with no request other than the document`, async ({ page }) => {
    await page.route("**/*", (route) => route.request().isNavigationRequest() && route.continue());
    await page.goto(tab, { waitUntil: "commit" });
    await page.waitForFunction(() => performance.getEntriesByName("first-contentful-paint").length);
    await expect(page.locator(".top")).toHaveCSS("position", "sticky");
  });
}

test("the largest API member page loads in under 15 kB, all requests included @root-only", async ({ page }) => {
  const files = globSync("dist/reference/api/*/**/index.html.br");
  const [largestFile] = files.sort((a, b) => statSync(b).size - statSync(a).size);
  const getBodies = recordResponses(page);
  await page.goto(largestFile.replace(/^dist.|index\.html\.br$/g, ""), { waitUntil: "networkidle" });
  await expect(page.locator(".sidebar [aria-current]")).toBeInViewport();
  expect(getCompressedSize(await getBodies(() => true))).toBeLessThan(15_000);
});
