import { expect, test } from "../support/site.ts";

const getTabLink = (page, name) =>
  page.getByRole("navigation", { name: "Tabs" }).getByRole("link", { name, exact: true });
const getScrollY = (page) => page.evaluate(() => Math.round(scrollY));
const isFirstDocument = (page) => page.evaluate(() => window.isFirstDocument === true);

async function openFirstDocument(page, url) {
  await page.goto(url, { waitUntil: "networkidle" });
  await page.evaluate(() => Object.assign(window, { isFirstDocument: true }));
}

const takeSnapshot = (page) =>
  page.evaluate(() => ({
    title: document.title,
    sidebar: [...document.querySelectorAll("body > .sidebar")].map((sidebar) => sidebar.outerHTML),
    main: document.querySelector("main").outerHTML,
    tags: [...document.querySelectorAll("head :is(meta, link):not([http-equiv])")].map((tag) => tag.outerHTML).sort(),
    current: [...document.querySelectorAll("[aria-current=page]")].map((link) => link.textContent),
  }));

test("client-side navigation matches a full load, is announced, and resets focus and scroll", async ({ page }) => {
  await openFirstDocument(page, "manifest/");
  await page.locator("a[rel=next]").press("Enter");
  await expect(page.locator("h1")).toHaveText("Tools");
  expect(await isFirstDocument(page)).toBe(true);
  await expect(page.locator("#announcer")).toHaveText("Tools · WebMCP Spec Browser");
  await expect.poll(() => getScrollY(page)).toBe(0);
  await page.keyboard.press("Tab");
  await expect(page.getByRole("link", { name: "Skip to content" })).toBeFocused();

  const swappedSnapshot = await takeSnapshot(page);
  await page.reload();
  expect(await isFirstDocument(page)).toBe(false);
  expect(swappedSnapshot).toEqual(await takeSnapshot(page));
});

test("client-side navigation renders the whole tab in its first frame", async ({ page }) => {
  await openFirstDocument(page, "manifest/");
  const firstFrameHeight = await getTabLink(page, "Security").evaluate(async (link) => {
    link.click();
    await new Promise(requestAnimationFrame);
    return document.documentElement.scrollHeight;
  });
  await page.reload();
  await expect(page.locator("h1")).toHaveText("Security");
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(firstFrameHeight);
});

test("a reading page is prefetched on hover, and has the same layout as after a full load", async ({
  page,
  context,
}) => {
  const loadedPage = await context.newPage();
  const takeLayoutSnapshot = async (page) => ({
    ...(await takeSnapshot(page)),
    boxes: await page
      .locator("main *")
      .evaluateAll((elements) => elements.map((element) => [element.offsetWidth, element.offsetHeight])),
  });
  await openFirstDocument(page, "manifest/");
  await page.bringToFront();
  for (const selector of [
    ".more a",
    ".cards a",
    '.sidebar a[href$="/hosting/"]',
    'footer a[href$="/rules/"]',
    ".rule-list a",
  ]) {
    const link = page.locator(selector).first();
    const url = await link.evaluate((link) => link.href);
    const prefetch = page.waitForEvent("requestfinished", (request) => request.url() === `${url}content.json`);
    await link.hover();
    await prefetch;
    await link.click();
    await page.waitForURL(url);
    await page.keyboard.press("Shift");
    await loadedPage.goto(url);
    expect(await takeLayoutSnapshot(page)).toEqual(await takeLayoutSnapshot(loadedPage));
    expect(await isFirstDocument(page)).toBe(true);
  }
});

test("with lazy layout, fragment links, End and Back scroll to the correct position", async ({ page }) => {
  const getScrollHeight = () => page.evaluate(() => document.documentElement.scrollHeight);
  const navigateToErrors = async () => {
    await openFirstDocument(page, "reference/hosting/");
    await page.locator('.sidebar a[href$="/errors/"]').click();
    await page.waitForURL("**/errors/");
  };
  await page.setViewportSize({ width: 1280, height: 1600 });
  await page.goto("reference/errors/");
  const expectedHeight = await getScrollHeight();
  const getVisibleOffsets = () =>
    page
      .locator("main > :not(.outline)")
      .evaluateAll((elements) =>
        elements.map((element) => element.getBoundingClientRect().top).filter((top) => top < innerHeight),
      );
  const expectedOffsets = await getVisibleOffsets();

  await navigateToErrors();
  await expect.poll(getVisibleOffsets).toEqual(expectedOffsets);
  await page.keyboard.press("End");
  await expect.poll(() => getScrollY(page)).toBe(expectedHeight - 1600);

  await navigateToErrors();
  await page.locator(".outline a").nth(4).click();
  const getElementTop = async (selector) => Math.round((await page.locator(selector).boundingBox()).y);
  await expect.poll(() => getElementTop(":target")).toBe(72);
  const position = await getScrollY(page);
  await getTabLink(page, "Tools").click();
  await page.goBack();
  await expect.poll(() => getScrollY(page)).toBe(position);
  expect(await getScrollHeight()).toBe(expectedHeight);
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 700 } });

  test("touchstart prefetches the page", async ({ page, context }) => {
    await openFirstDocument(page, "manifest/");
    const { x, y } = await page.locator(".more a").first().boundingBox();
    const cdp = await context.newCDPSession(page);
    const prefetch = page.waitForResponse("**/reference/content.json");
    await cdp.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 20, y: y + 15 }] });
    expect((await prefetch).status()).toBe(200);
  });

  test("the header and the sidebar link to the reference pages and the utilities", async ({ page }) => {
    await openFirstDocument(page, "manifest/");
    await page.getByRole("banner").getByRole("link", { name: "Reference" }).tap();
    await page.locator(".cards a").first().tap();
    await page.locator(".sidebar summary").tap();
    await page.locator('.sidebar a[href$="/hosting/"]').tap();
    await expect(page.locator(".sidebar [aria-current]")).toHaveAttribute("href", /\/hosting\/$/);
    await page.getByRole("banner").getByRole("link", { name: "Utilities" }).tap();
    await expect(page.getByRole("main").getByRole("link", { name: "Validator", exact: true })).toBeInViewport();
  });
});

for (const slowPath of ["reference/", "validator/"]) {
  test(`a slow navigation to /${slowPath} is canceled by a later click on a tab`, async ({ page, siteUrl }) => {
    await openFirstDocument(page, "manifest/");
    const responseGate = Promise.withResolvers();
    await page.route(`${siteUrl}${slowPath}**`, (route) => responseGate.promise.then(() => route.continue()));
    // Playwright's locator actions wait for a pending navigation, so this clicks by coordinates.
    const getCenter = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
    const security = getCenter(await getTabLink(page, "Security").boundingBox());
    const requestPromise = page.waitForRequest(siteUrl + slowPath);
    await page.locator(`footer a[href$="/${slowPath}"]`).evaluate((link) => link.click());
    const loadRequest = await requestPromise;
    const requestFailure = page.waitForEvent("requestfailed", (request) => request === loadRequest);
    await page.mouse.click(...security);
    await requestFailure;
    responseGate.resolve();
    await expect(page.locator("h1")).toHaveText("Security");
    await expect(page).toHaveURL(/security\/$/);
    expect(await isFirstDocument(page)).toBe(true);
  });
}

test("content that arrives after another link was chosen is not shown", async ({ page }) => {
  await openFirstDocument(page, "manifest/");
  const responseGate = Promise.withResolvers();
  await page.route("**/content.json", (route) => responseGate.promise.then(() => route.continue()));
  const requestFinished = page.waitForEvent("requestfinished");
  await page.evaluate(() => {
    document.querySelector(".more a").click();
    document.querySelector('.tabs a[href$="/security/"]').click();
  });
  responseGate.resolve();
  await requestFinished;
  await page.evaluate(() => new Promise(requestIdleCallback));
  await expect(page.locator("h1")).toHaveText("Security");
});

test("offline, the tabs still open, the current one included, and a double click adds one entry", async ({
  page,
  context,
}) => {
  await openFirstDocument(page, "manifest/");
  await context.setOffline(true);
  await page.evaluate(() => scrollTo(0, 500));
  await getTabLink(page, "Manifest").click();
  await expect.poll(() => getScrollY(page)).toBe(0);
  await getTabLink(page, "Tools").dblclick();
  await expect(page.locator("h1")).toHaveText("Tools");
  await page.goBack();
  await expect(page.locator("h1")).toHaveText("Manifest");
  expect(await isFirstDocument(page)).toBe(true);
});

test("Back and Forward restore the page and its scroll position", async ({ page }) => {
  await openFirstDocument(page, "security/");
  await page.evaluate(() => scrollTo(0, 2500));
  await getTabLink(page, "Discovery").evaluate((link) => link.click());
  await expect(page.locator("h1")).toHaveText("Discovery");
  await page.evaluate(() => scrollTo(0, 300));
  await page.goBack();
  await expect(page.locator("h1")).toHaveText("Security");
  await expect.poll(() => getScrollY(page)).toBe(2500);
  await page.goForward();
  await expect(page.locator("h1")).toHaveText("Discovery");
  await expect.poll(() => getScrollY(page)).toBe(300);
  expect(await isFirstDocument(page)).toBe(true);
});

test("a link to a section of another tab scrolls to it, below the header", async ({ page }) => {
  await openFirstDocument(page, "manifest/");
  await page.locator('main a[href*="/security/#2"]').first().click();
  const heading = page.locator("h2:target");
  await expect(heading).toHaveText(/Protect tools/);
  await expect.poll(async () => Math.round((await heading.boundingBox()).y)).toBe(72);
  expect(await isFirstDocument(page)).toBe(true);
});

for (const delayedFile of ["tabs.json", "scripts/after-load.*"]) {
  test(`Back after a reload restores the previous page and its position, before ${delayedFile} has loaded`, async ({
    page,
  }) => {
    await openFirstDocument(page, "security/");
    await page.evaluate(() => scrollTo(0, 2500));
    await getTabLink(page, "Discovery").click();
    await expect(page.locator("h1")).toHaveText("Discovery");
    await page.route(`**/${delayedFile}`, () => {}, { times: 1 });
    const requestPromise = page.waitForRequest(`**/${delayedFile}`);
    await page.reload();
    await requestPromise;
    const isWrongPageVisible = await page.evaluate(() => {
      history.back();
      return new Promise((resolve) =>
        addEventListener("popstate", () => resolve(document.querySelector("h1").checkVisibility())),
      );
    });
    expect(isWrongPageVisible).toBe(false);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Security");
    await expect.poll(() => getScrollY(page)).toBe(2500);
  });
}

for (const [reason, files, routeHandler] of [
  [
    "the content is from another deploy",
    "**/*.json",
    (route) => route.fulfill({ json: { path: "/tools/", build: "other", main: "<main>Wrong</main>" } }),
  ],
  ["the content cannot be fetched", "**/*.json", (route) => route.abort()],
  ["the content never arrives", "**/*.json", () => {}],
  ["an update has removed the script", "**/after-load.*", (route) => route.fulfill({ status: 404 })],
]) {
  test(`the link falls back to a full load when ${reason}`, async ({ page }) => {
    await page.route(files, routeHandler);
    const requestPromise = page.waitForRequest(files);
    await page.goto("manifest/");
    await requestPromise;
    await page.evaluate(() => Object.assign(window, { isFirstDocument: true }));
    await getTabLink(page, "Tools").click();
    await expect(page.locator("h1")).toHaveText("Tools");
    expect(await isFirstDocument(page)).toBe(false);
  });
}

test("nothing is prefetched under Save-Data", async ({ page, context }) => {
  await (await context.newCDPSession(page)).send("Emulation.setDataSaverOverride", { dataSaverEnabled: true });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await openFirstDocument(page, "manifest/");
  await page.locator(".more a").first().hover();
  await getTabLink(page, "Tools").click();
  await expect(page.locator("h1")).toHaveText("Tools");
  expect(requests.filter((url) => url.endsWith(".json"))).toEqual([`${page.url()}content.json`]);
});

test.describe("the sidebar", () => {
  const findCurrentLink = (page) => page.locator(".sidebar [aria-current=page]");
  const getTop = async (locator) => Math.round((await locator.boundingBox()).y);

  test("preserves the clicked link's position and keyboard focus", async ({ page }) => {
    await page.setViewportSize({ width: 1280, height: 400 });
    await openFirstDocument(page, "rules/stand-in/");
    await expect(findCurrentLink(page)).toBeInViewport({ ratio: 1 });
    const link = page.locator(".sidebar").getByRole("link", { name: "removed-method" });
    await link.focus();
    const top = await getTop(link);
    await page.keyboard.press("Enter");
    await expect(findCurrentLink(page)).toHaveText("removed-method");
    await expect(findCurrentLink(page)).toBeFocused();
    expect(await getTop(findCurrentLink(page))).toBe(top);

    await page.locator(".sidebar").getByRole("link", { name: "stand-in" }).click();
    await expect(findCurrentLink(page)).toHaveText("stand-in");
    await page.keyboard.press("End");
    await expect.poll(() => getScrollY(page), "keys scroll the page after a mouse click").toBeGreaterThan(0);
    expect(await isFirstDocument(page)).toBe(true);
  });

  test("appears on leaving a tab, shows the current page, and is removed on return", async ({ page }) => {
    await page.setViewportSize({ width: 1280, height: 400 });
    await openFirstDocument(page, "manifest/");
    await page.locator('footer a[href$="/rules/"]').click();
    await page.locator(".rule-list a").last().click();
    await expect(findCurrentLink(page)).not.toHaveText("Rules");
    await expect(findCurrentLink(page)).toBeInViewport({ ratio: 1 });
    await getTabLink(page, "Tools").click();
    await expect(page.locator(".sidebar")).toHaveCount(0);
    expect(await isFirstDocument(page)).toBe(true);
  });

  test("is bypassed by the skip link", async ({ page }) => {
    await openFirstDocument(page, "reference/errors/");
    for (const key of ["Tab", "Enter", "Tab"]) await page.keyboard.press(key);
    await expect(page.locator("main :focus")).toHaveCount(1);
  });

  test("overlaps neither the text nor its labels, and causes no horizontal scrolling", async ({ page }) => {
    await page.goto("reference/changes/");
    for (const width of [960, 1024, 1152, 1280, 1440, 1600]) {
      await page.setViewportSize({ width, height: 800 });
      const { gap, overflow } = await page.evaluate(() => {
        const edges = [...document.querySelectorAll("main, .mark b")].map(
          (element) => element.getBoundingClientRect().left,
        );
        return {
          gap: Math.min(...edges) - document.querySelector(".sidebar").getBoundingClientRect().right,
          overflow: document.documentElement.scrollWidth - innerWidth,
        };
      });
      expect(gap, `at ${width} px`).toBeGreaterThan(0);
      expect(overflow, `at ${width} px`).toBeLessThanOrEqual(0);
    }
  });

  test.describe("without JavaScript", () => {
    test.use({ javaScriptEnabled: false, viewport: { width: 320, height: 600 } });

    test("opens by keyboard at 320 px, on the current page, and leads to another section", async ({ page }) => {
      await page.goto("rules/stand-in/");
      await expect(findCurrentLink(page)).toBeHidden();
      await page.locator(".sidebar summary").press("Enter");
      await expect(findCurrentLink(page)).toBeInViewport();
      await page.locator(".sidebar").getByRole("link", { name: "CLI" }).press("Enter");
      await expect(page).toHaveURL(/reference\/command\/$/);
    });
  });
});
