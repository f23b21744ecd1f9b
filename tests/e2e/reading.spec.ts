import { listPagePaths } from "../support/built-site.ts";
import { expect, test } from "../support/site.ts";

const articlePaths = listPagePaths("dist").filter((url) => !/^(rules|validator|builder|playground)\//.test(url));

for (const width of [360, 1280]) {
  test(`at ${width} px, tabbing through the header shows each control and does not scroll`, async ({ page }) => {
    await page.setViewportSize({ width, height: 700 });
    await page.goto("security/");
    await page.evaluate(() => scrollTo(0, 2000));
    await page.locator(".skip").focus();
    for (const control of await page.locator(".top :is(a, button)").all()) {
      await page.keyboard.press("Tab");
      await expect(control).toBeFocused();
      await expect(control).toBeInViewport({ ratio: 0.99 });
      expect(await page.evaluate(() => scrollY)).toBe(2000);
    }
  });
}

test("tabbing backwards never leaves the focus under the header", async ({ page }) => {
  await page.goto("reference/api/");
  await page.locator("a[rel=prev]").focus();
  const header = await page.locator(".top").boundingBox();
  for (let pressCount = 0; pressCount < 12; pressCount++) {
    await page.evaluate(() => {
      const controls = [...document.querySelectorAll("main :is(a, button)")];
      scrollBy(0, controls[controls.indexOf(document.activeElement) - 1].getBoundingClientRect().top - 10);
    });
    await page.keyboard.press("Shift+Tab");
    expect((await page.locator(":focus").boundingBox()).y).toBeGreaterThanOrEqual(header.height);
  }
});

test("the outline highlights the current section, including the last", async ({ page }) => {
  const currentLink = page.locator(".outline [aria-current]");
  for (const url of ["security/", "reference/api/"]) {
    await page.goto(url, { waitUntil: "networkidle" });
    const links = await page.locator(".outline a").all();
    for (const link of links.slice(-5).reverse()) {
      await link.click();
      await expect(currentLink).toHaveText(await link.textContent());
    }
    await page.evaluate(() => scrollTo(0, 1e6));
    await expect(currentLink).toHaveText(await links.at(-1).textContent());
  }
});

test("on a phone, every cell of every table shows its column's heading @root-only", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  const cells = [];
  for (const url of articlePaths) {
    await page.goto(url);
    const pageResults = await page.locator("main tbody td:not(:empty)").evaluateAll((elements) =>
      elements.map((cell) => {
        const heading = cell.closest("table").rows[0].cells[cell.cellIndex];
        const hasHeading = cell.cellIndex
          ? getComputedStyle(cell, "::before").content === JSON.stringify(`${heading.textContent}: `)
          : heading.checkVisibility();
        return { hasHeading, text: cell.textContent };
      }),
    );
    cells.push(...pageResults.map((cell) => ({ url, ...cell })));
  }
  expect(cells.length).toBeGreaterThan(100);
  expect(cells.filter(({ hasHeading }) => !hasHeading)).toEqual([]);
});

test("no date in the prose can wrap at a hyphen @root-only", async ({ page }) => {
  const dates = [];
  for (const url of articlePaths) {
    await page.goto(url);
    const pageResults = await page
      .locator("main *:not(code, code *)")
      .evaluateAll((elements) =>
        elements.flatMap((element) =>
          [...element.childNodes]
            .filter((node) => node instanceof Text && /(^|[\s(])\d{4}-\d\d-\d\d\b/.test(node.data))
            .map(({ data }) => ({ data, canWrap: getComputedStyle(element).whiteSpace !== "nowrap" })),
        ),
      );
    dates.push(...pageResults.map((date) => ({ url, ...date })));
  }
  expect(dates.length).toBeGreaterThan(30);
  expect(dates.filter(({ canWrap }) => canWrap)).toEqual([]);
});

test("the Caddyfile and _headers examples highlight names and values differently", async ({ page }) => {
  await page.goto("reference/hosting/");
  const getTokens = (file, kind) =>
    page.locator("figure.code", { has: page.getByText(file, { exact: true }) }).locator(kind);
  await expect(getTokens("Caddyfile", ".k")).toContainText(["root", "handle", "reverse_proxy"]);
  await expect(getTokens("Caddyfile", ".s")).toContainText(['"Content-Type, X-API-Key"']);
  await expect(getTokens("_headers", ".p")).toContainText(["Link", "Content-Type"]);
  await expect(getTokens("_headers", ".s")).toContainText(["application/json"]);
});
