// The main user flows in Firefox and WebKit. The other specs run them in Chromium.
import { readFileSync } from "node:fs";
import { testInOtherEngines } from "../support/engines.ts";
import { FIRST_RESULTS } from "../support/first-results.ts";
import { expect } from "../support/site.ts";

const getScrollY = (tab) => tab.evaluate(() => Math.round(scrollY)).catch(String);

/** Waits for the request for tabs.json, which shows that the client router is active. */
async function openWithRouter(tab, url) {
  await tab.goto(url);
  const hasFetchedTabs = () => performance.getEntriesByType("resource").some(({ name }) => name.endsWith("tabs.json"));
  await expect.poll(() => tab.evaluate(hasFetchedTabs)).toBe(true);
}

async function pasteClipboard(tab) {
  await tab.evaluate(() =>
    document.body.appendChild(document.createElement("textarea")).focus({ preventScroll: true }),
  );
  await tab.press("Control", "v");
  const readValue = () => tab.evaluate(() => document.querySelector("body > textarea:last-child").value);
  await expect.poll(readValue).not.toBe("");
  return readValue();
}

testInOtherEngines("read, switch tab, follow a link and go back", async ({ tab }) => {
  await openWithRouter(tab, "security/");
  await tab.evaluate(() => {
    window.isFirstDocument = true;
    scrollTo(0, 2000);
    document.querySelector(".brand").focus({ preventScroll: true });
  });
  await tab.press("Tab");
  await expect.poll(() => tab.text(".top :focus")).toBe("Discovery");
  await expect.poll(() => tab.text(".outline [aria-current]")).not.toBe("");
  expect(await getScrollY(tab)).toBe(2000);

  await tab.press("Enter");
  await expect.poll(() => tab.text("h1")).toBe("Discovery");
  expect(await getScrollY(tab)).toBe(0);
  await tab.back();
  await expect.poll(() => tab.text("h1")).toBe("Security");
  await expect.poll(() => getScrollY(tab)).toBe(2000);

  await tab.click('.tabs a[href$="/manifest/"]');
  await expect.poll(() => tab.text("h1")).toBe("Manifest");
  await tab.click('main a[href*="/security/#"]');
  await expect
    .poll(() => tab.evaluate(() => Math.round(document.querySelector(":target")?.getBoundingClientRect().top)))
    .toBe(72);
  await tab.back();
  await expect.poll(() => tab.text("h1")).toBe("Manifest");
  expect(await tab.evaluate(() => window.isFirstDocument)).toBe(true);

  await tab.click(".more a");
  await tab.click('.cards a[href$="/errors/"]');
  await expect.poll(() => tab.text("h1")).toMatch(/Errors/);
  await tab.press("Shift");
  await tab.evaluate(() => {
    scrollTo(0, 3000);
    document.querySelector('.sidebar a[href$="/hosting/"]').click();
  });
  await expect.poll(() => tab.text("main")).toContain("Caddyfile");
  await tab.evaluate(() => void setTimeout(() => location.reload()));
  await expect
    .poll(() => tab.evaluate(() => document.readyState === "complete" && !window.isFirstDocument).catch(String))
    .toBe(true);
  await tab.back();
  await expect.poll(() => tab.text("h1")).toMatch(/Errors/);
  await expect.poll(() => getScrollY(tab)).toBe(3000);
});

testInOtherEngines("copy an example and a page", async ({ tab }) => {
  await tab.goto("manifest/");
  await tab.click(".code button");
  await expect.poll(() => tab.text("#announcer")).toBe("Copied");
  expect(await pasteClipboard(tab)).toBe(await tab.text("pre"));

  await tab.goto("tools/");
  await tab.click(".byline button");
  await expect.poll(() => tab.text("#announcer")).toBe("Copied");
  expect(await pasteClipboard(tab)).toBe(readFileSync("dist/tools.md", "utf8"));
});

testInOtherEngines("search, and open the first hit", async ({ tab }) => {
  await tab.goto("manifest/");
  await tab.press("Control", "k");
  await tab.type("apiKey");
  await expect.poll(() => tab.text("#search li")).toContain("apiKey");
  await expect.poll(() => tab.text("#search [role=status]")).toMatch(/^\d+ results$/);
  await tab.press("Enter");
  await expect.poll(() => tab.text("h1")).toBe("Security");
});

for (const [name, { control, text, output, expected }] of Object.entries(FIRST_RESULTS)) {
  testInOtherEngines(`the ${name} shows its first result`, async ({ tab }) => {
    await tab.goto(`${name}/`);
    // Waits for the editor to replace the textarea, so that the click does not hit the element being removed.
    await expect
      .poll(() => tab.evaluate(() => document.querySelectorAll("textarea.editor:not([hidden])").length))
      .toBe(0);
    expect(await tab.text(output)).not.toMatch(expected);
    await tab.click(control);
    if (text) await tab.type(text);
    await expect.poll(() => tab.text(output)).toMatch(expected);
  });
}
