import { PLAIN_HTTP_HOST } from "../support/browser.ts";
import { expect, test } from "../support/site.ts";

test("WebMCP works under the site's headers", async ({ page }) => {
  await page.goto("manifest/");
  const names = await page.evaluate(async () => {
    await document.modelContext.registerTool({
      name: "probe",
      description: "Returns a constant.",
      execute: () => "here",
    });
    return (await document.modelContext.getTools()).map((tool) => tool.name);
  });
  expect(names).toContain("probe");
});

test("on plain HTTP, a page loads without console messages or failed requests", async ({ page, siteUrl }) => {
  const messages = [];
  page.on("console", (message) => messages.push(message.text()));
  page.on("requestfailed", (request) => messages.push(request.url()));
  await page.goto(`${siteUrl.replace("127.0.0.1", PLAIN_HTTP_HOST)}manifest/`);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  expect(messages).toEqual([]);
});

test("on a host that sends no headers, a page's own policy still blocks injected code", async ({
  page,
  pageErrors,
}) => {
  await page.route("**/manifest/", async (route) => {
    await route.fulfill({ body: await (await route.fetch()).body(), contentType: "text/html" });
  });
  const response = await page.goto("manifest/");
  expect(response.headers()).not.toHaveProperty("content-security-policy");
  expect(pageErrors).toEqual([]);

  const wasExecuted = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { textContent: "window.injected = true" }));
    return "injected" in window;
  });
  expect(wasExecuted).toBe(false);
  await expect.poll(() => pageErrors.length).toBe(1);
  pageErrors.length = 0;
});
