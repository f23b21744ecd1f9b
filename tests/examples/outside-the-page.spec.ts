// Tests the site's statements about Chromium that a probe cannot observe from inside a page.
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { PLAIN_HTTP_HOST } from "../support/browser.ts";
import { isNewerThanTested } from "../support/tested-chromium.ts";
import { expect, expectTools, openInStore, test, toModuleScript } from "./fixtures.ts";
import { describeInRuntimes, openMarkup } from "./runtimes.ts";

const FORM = '<form toolname="form" tooldescription="d"></form>';
const THROWING_TOOL = toModuleScript(`document.modelContext.registerTool({
  name: "thrower", description: "d", execute() { throw new Error("a secret"); } });`);

test.skip(({ browser }) => isNewerThanTested(browser), "These are claims about the tested version");

test("the browser does not fetch the manifest", async ({ page, store }) => {
  const requestedUrls = [];
  page.on("request", (request) => requestedUrls.push(request.url()));
  await page.goto(store.url, { waitUntil: "networkidle" });
  await expect(page.locator("link[rel=mcp-manifest]")).toBeAttached();
  expect(requestedUrls.filter((url) => url.includes("mcp.json"))).toEqual([]);
});

test("a thrown message reaches the console, and DevTools with its stack", async ({ context, store }) => {
  const page = await context.newPage(); // Not the fixture, which forbids uncaught errors.
  await openInStore(page, store, THROWING_TOOL);
  await expectTools(page, ["thrower"]);
  const devtools = await context.newCDPSession(page);
  const toolResponse = new Promise((resolve) => devtools.once("WebMCP.toolResponded", resolve));
  const consoleMessage = page.waitForEvent("console", (message) =>
    message.text().startsWith("WebMCP tool execution failed:"),
  );
  await devtools.send("WebMCP.enable");
  await expect(page.webmcp.callTool("thrower", {})).rejects.toThrow();
  expect((await consoleMessage).text()).toContain("a secret");
  expect((await toolResponse).exception.description).toMatch(/a secret\n\s+at /);
});

for (const [headers, names] of [
  [{}, ["form"]],
  [{ "Permissions-Policy": "tools=()" }, []],
  [{ "Origin-Agent-Cluster": "?0" }, []],
]) {
  test(`with the headers ${JSON.stringify(headers)}, a form registers ${names.length} tools`, async ({
    page,
    store,
  }) => {
    await openInStore(page, store, FORM, { headers });
    await page.waitForLoadState("networkidle");
    const devtools = await page.context().newCDPSession(page);
    const addedNames = [];
    devtools.on("WebMCP.toolsAdded", ({ tools }) => addedNames.push(...tools.map(({ name }) => name)));
    await devtools.send("WebMCP.enable");
    await expect.poll(() => addedNames).toEqual(names);
  });
}

test("the API works on a file: page", async ({ page }) => {
  const file = test.info().outputPath("page.html");
  writeFileSync(file, THROWING_TOOL);
  await page.goto(pathToFileURL(file).href);
  await expectTools(page, ["thrower"]);
});

test("agentInvoked exists where the API does not", async ({ page, store }) => {
  await openInStore(page, store, "", { host: PLAIN_HTTP_HOST });
  const detectMembers = () => ["agentInvoked" in SubmitEvent.prototype, "modelContext" in document];
  expect(await page.evaluate(detectMembers)).toEqual([true, false]);
});

describeInRuntimes(
  (_runtime, it) =>
    it("Playwright's page.webmcp does not see its tools", async ({ page, agent, store }) => {
      await openMarkup(page, store, THROWING_TOOL);
      await agent.expectTools(["thrower"]);
      expect(await page.webmcp.tools().catch(() => [])).toEqual([]);
    }),
  ["polyfill"],
);
