import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { strFromU8, unzipSync } from "fflate";
import { getLaunchOptions } from "../support/browser.ts";
import { downloadFromButton, getButton, getRegion, getTextbox, importText } from "../support/builder.ts";
import { fillHandlers, fillSession, INJECTION_TEXT, runCurl, startGeneratedSite } from "../support/generated-site.ts";
import { getPlaygroundControls } from "../support/playground.ts";
import { test as base, expect } from "../support/site.ts";
import { canSkipExecutable } from "../support/web-servers.ts";

const test = base.extend({
  /** Saves the zip, lets `edit` change the handlers as a user would, runs it, and opens its home page. */
  async runSavedServer({ page, browser }, use) {
    const visitor = await browser.newPage();
    let site = null;
    await page.goto("builder/");
    await use(async (edit) => {
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        getButton(page, "Save tool-server.zip").click(),
      ]);
      const entries = Object.entries(unzipSync(await readFile(await download.path())));
      const files = Object.fromEntries(entries.map(([name, bytes]) => [name.split("/")[1], strFromU8(bytes)]));
      site = await startGeneratedSite({ ...files, "handlers.mjs": edit(files["handlers.mjs"]) });
      await visitor.goto(site.url);
      const signIn = () => visitor.context().addCookies([{ name: "session", value: "ada", url: site.url }]);
      return { site, visitor, signIn, files };
    });
    await visitor.close();
    await site?.close();
  },
});

const toErrorResult = (error) => ({ isError: true, error });
const fillAll = (server) => fillSession(fillHandlers(server));

async function callTool(visitor, name, input) {
  const result = await visitor.evaluate(
    async ([toolName, argument]) => {
      const tool = (await document.modelContext.getTools()).find((entry) => entry.name === toolName);
      return document.modelContext.executeTool(tool, argument);
    },
    [name, input],
  );
  return JSON.parse(result);
}

test("from blank to a tool that passes check and responds to curl and Chromium", async ({ page, runSavedServer }) => {
  test.skip(canSkipExecutable("sh"));
  await getButton(page, "Blank").click();
  await page.keyboard.type("Corner Books");
  await getTextbox(getRegion(page, "Site"), "Description").fill(INJECTION_TEXT);
  await getTextbox(getRegion(page, "Tools"), "Name").fill("find_books");
  const description = `Find books. Use it when a reader asks. Returns the matches. ${INJECTION_TEXT}`;
  await getTextbox(getRegion(page, "Tools"), "Description").fill(description);
  await page.getByLabel("Read-only").check();
  await getButton(page, "Add parameter").click();
  await page.keyboard.type("section");
  await getTextbox(page.getByRole("group", { name: "Parameter section" }), "Description").fill("Where to look");
  await getButton(page, "Add choice").click();
  const section = INJECTION_TEXT.replace("\n", "");
  await getTextbox(page, "choice 1").fill(section);
  await expect(getRegion(page, "Status")).toContainText("Valid");

  const { site, visitor, signIn } = await runSavedServer(fillAll);
  const { stdout } = await promisify(execFile)(process.execPath, ["lib/cli.js", "check", "--strict", site.url]);
  expect(stdout).toContain("/.well-known/mcp.json");

  await page.getByRole("radio", { name: "curl" }).check();
  await getTextbox(page, "Site URL").fill(site.url);
  const response = { tool: "find_books", input: { section } };
  expect(await runCurl((await downloadFromButton(page, "Download find_books")).text, site)).toEqual(response);

  expect(await visitor.webmcp.tools()).toMatchObject([{ description, annotations: { readOnly: true } }]);
  expect(await callTool(visitor, "find_books", { section })).toEqual(
    toErrorResult("HTTP 401: Send a valid key in X-API-Key, or sign in."),
  );
  await signIn();
  expect(await callTool(visitor, "find_books", {})).toEqual(
    toErrorResult("HTTP 400: input must have required property 'section'."),
  );
  const consoleCall = await page.getByRole("figure", { name: "In the browser's console" }).locator("pre").textContent();
  const consoleScript = `(async () => { ${consoleCall.replace(/^await/m, "return")} })()`;
  expect(JSON.parse(await visitor.evaluate(consoleScript))).toEqual(response);
});

test("unusual names and GET work in Chromium, and errors are returned as results", async ({ page, runSavedServer }) => {
  const createTool = (name, method, properties) => ({
    name,
    description: "Does a thing. Returns it.",
    endpoint: `/api/${name}`,
    method,
    inputSchema: { type: "object", properties },
  });
  const properties = { constructor: { type: "string" }, "a.b-c": { type: "integer" } };
  const input = { constructor: INJECTION_TEXT, "a.b-c": 2 };
  const tools = [
    createTool("__proto__", "GET", properties),
    createTool("constructor", "POST", properties),
    createTool("a.b-c", "GET"),
  ];
  await importText(page, JSON.stringify({ name: "Odd", description: "Odd names.", version: "1.0.0", tools }));
  const { site, visitor, files } = await runSavedServer(fillAll);

  for (const name of ["__proto__", "constructor"]) {
    expect(JSON.stringify(await callTool(visitor, name, input))).toBe(JSON.stringify({ tool: name, input }));
  }

  await visitor.route("**/inline", (route) =>
    route.fulfill({
      contentType: "text/html; charset=utf-8",
      body: `<script type="module">${files["tools.js"]}</script>`,
    }),
  );
  await visitor.goto(`${site.url}/inline`);
  expect(await callTool(visitor, "a.b-c", {})).toEqual({ tool: "a.b-c", input: {} });
  for (const [respond, error] of [
    [(route) => route.fulfill({ status: 502, body: "<h1>Bad gateway" }), "HTTP 502: Bad gateway"],
    [(route) => route.fulfill({ body: "<h1>Fallback page" }), expect.stringContaining("a web page")],
    [(route) => route.abort(), expect.stringContaining("Network error")],
  ]) {
    await visitor.route("**/api/a.b-c", respond, { times: 1 });
    expect(await callTool(visitor, "a.b-c", {})).toEqual(toErrorResult(error));
  }
});

test("unedited, the store's files return 501, and do nothing without WebMCP", async ({
  runSavedServer,
  playwright,
}) => {
  const { site, visitor, signIn } = await runSavedServer(fillSession);
  await signIn();
  expect(await callTool(visitor, "check_stock", { sku: "A" })).toEqual(
    toErrorResult("HTTP 501: check_stock is not implemented."),
  );

  const browser = await playwright.chromium.launch(getLaunchOptions({ webmcp: false }));
  try {
    const plainPage = await browser.newPage();
    await plainPage.goto(site.url);
    // Importing a module again rejects if running it threw.
    expect(await plainPage.evaluate(() => import("/tools.js").then(() => "modelContext" in document))).toBe(false);
  } finally {
    await browser.close();
  }
});

test("the page code is available as TypeScript, and opens in the playground", async ({ page }) => {
  await page.goto("builder/");
  await page.getByRole("radio", { name: "Page" }).check();
  await page.getByRole("radio", { name: "TypeScript" }).check();
  expect((await downloadFromButton(page, "Download tools.ts")).text).toContain("interface PageTool");
  await getButton(page, "Open in playground").click();
  const playground = getPlaygroundControls(page);
  await expect(playground.editor).toContainText("csrfHeaders");
  await expect(playground.toolNames).toHaveText(["check_stock", "search_products"]);
  await playground.json.fill('{ "sku": "SHOE-RED" }');
  await playground.button("Call tool").click();
  await playground.expectResult({ sku: "SHOE-RED", quantity: 12 });
});
