// The examples and the order of exceptions on the generated API pages.
import { globSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { API_MODEL } from "../../src/render/api-model.ts";
import { EXAMPLES_DIRECTORY, readExample } from "../support/examples.ts";
import { listExpectedLogs, serveExample } from "../support/logging-example.ts";
import { openSource } from "../support/native-page.ts";
import { ALL_RUNTIMES, describeInRuntimes } from "./runtimes.ts";

const SCRIPTS = { Chromium: "api/*.js", Firefox: "api/firefox/*.js", polyfill: "api/polyfill/*.js" };

describeInRuntimes((runtime, it) => {
  const hasApi = runtime !== "no API";
  it(hasApi ? "each API example logs the values in its comments" : "no API example throws", async ({ page }) => {
    const logs = [];
    page.on("console", (message) => message.type() === "log" && logs.push(message.text()));
    page.on("dialog", (dialog) => dialog.accept());
    const files = globSync(SCRIPTS[runtime] ?? "api/**/*.js", { cwd: EXAMPLES_DIRECTORY });
    expect(files).not.toEqual([]);
    for (const file of files) {
      const code = readExample(file);
      logs.length = 0;
      await using server = await serveExample(code);
      await page.goto(server.url);
      await page.waitForFunction(() => window.isFinished);
      if (hasApi) await expect.poll(() => logs, file).toEqual(listExpectedLogs(code));
    }
  });
});

describeInRuntimes((runtime, it) => {
  it("the migration guide's script registers and unregisters its tool", async ({ page, agent }) => {
    const files = ["api/migration/every-api.js", ...(/Firefox|draft/.test(runtime) ? [] : ["api/migration/chrome.js"])];
    for (const file of files) {
      // An element with this id is not the API.
      const markup = '<title>Shop</title><p id="toolManager"></p>';
      await using server = await serveExample(`${readExample(file)}window.controller = controller;`, markup);
      await page.goto(server.url);
      await page.waitForFunction(() => window.isFinished);
      await agent.expectTools(["get_page_title"]);
      if (agent.hasApi) expect(await agent.call("get_page_title")).toEqual({ title: "Shop" });
      await page.evaluate(() => window.controller.abort());
      if (runtime !== "minimal host") await agent.expectTools([]);
    }
  });
}, ALL_RUNTIMES);

const listTools = (page) =>
  page.evaluate(async () => (await document.modelContext.getTools()).map(({ window, origin, ...tool }) => tool));
const waitForTool = (page) => expect.poll(() => listTools(page)).toHaveLength(1);

test("the form attributes example registers the tool that it describes", async ({ page }) => {
  await openSource(page, readExample("api/form-attributes.html"));
  await waitForTool(page);
  expect(await listTools(page)).toMatchObject([
    {
      name: "search_catalog",
      title: "Search",
      description: "Find catalog products by keyword.",
      inputSchema: { properties: { query: { description: "Words to look for" } }, required: ["query"] },
    },
  ]);
});

test("the respondWith example handles both an agent and a user", async ({ page }) => {
  const errors = await openSource(page, readExample("api/respond-with.html"));
  await waitForTool(page);
  expect(await page.webmcp.callTool("count_words", { text: "red running shoes" })).toEqual({ count: 3 });
  await expect(page.getByLabel("Text")).toHaveValue("");
  await page.getByLabel("Text").fill("red shoes");
  await page.getByRole("button").click();
  await expect(page.locator("output")).toHaveText("2");
  expect(errors).toEqual([]);
});

test("the pseudo-classes style a form while a call waits", async ({ page }) => {
  await openSource(page, readExample("api/pseudo-classes.html"));
  await waitForTool(page);
  await expect(page.locator("form")).toHaveCSS("outline-style", "none");
  await page.evaluate(async () => {
    const [tool] = await document.modelContext.getTools();
    document.modelContext.executeTool(tool, { email: "reader@shop.example" });
  });
  await expect(page.locator("form")).toHaveCSS("outline-style", "dashed");
  await expect(page.getByRole("button")).toHaveCSS("font-weight", "700");
});

test("the migration guide's pitfalls occur in Chromium", async ({ page }) => {
  const registerDraftTool = (extraMembers) =>
    page.evaluate(async (extraMembers) => {
      const controller = new AbortController();
      const naturalLanguageProperties = { description: "A tool.", inputSchema: {}, outputSchema: {} };
      const tool = { name: "a", execute() {}, naturalLanguageProperties, signal: controller.signal, ...extraMembers };
      const error = await document.modelContext.registerTool(tool).catch(({ name }) => name);
      controller.abort();
      return error ?? (await document.modelContext.getTools()).map(({ annotations }) => annotations.readOnlyHint);
    }, extraMembers);
  const flatMembers = { description: "A tool.", annotations: { effectHint: "none" } };

  await openSource(page, "<p>", { headers: { "Permissions-Policy": "tool-composition=()" } });
  expect(await registerDraftTool({})).toBe("TypeError");
  expect(await registerDraftTool(flatMembers)).toEqual([false]);
  await openSource(page, "<p>", { headers: { "Permissions-Policy": "tools=(), tool-composition=()" } });
  expect(await registerDraftTool(flatMembers)).toBe("NotAllowedError");
});

/** Runs in the page. Calls `method` with every defect in `ids` at once, and returns the error. */
async function callWithDefects([method, ids]) {
  const hasDefect = (id) => ids.includes(id);
  const frame = document.body.appendChild(document.createElement("iframe"));
  const api = frame.contentDocument.modelContext;
  const circular = {};
  circular.self = circular;
  const execute = () => Promise.reject(new Error("Expected failure"));
  await api.registerTool({ name: "taken", description: "A tool.", execute }).catch(() => {});
  const entry = { name: "taken", description: "A tool.", origin: location.origin, window: frame.contentWindow };
  if (hasDefect("document-not-active")) frame.remove();
  const signal = hasDefect("signal-aborted") ? AbortSignal.abort() : undefined;
  const argumentsByMethod = {
    getTools: [{ fromOrigins: ["*"] }],
    registerTool: [
      {
        name: hasDefect("duplicate-tool-name") ? "taken" : hasDefect("invalid-tool-name") ? "two words" : "free",
        description: hasDefect("description-required") ? "" : "A tool.",
        inputSchema: hasDefect("circular-structure") ? circular : {},
        execute: hasDefect("required-member") ? undefined : execute,
      },
      { signal, exposedTo: ["*"] },
    ],
    executeTool: [
      hasDefect("not-a-registered-tool")
        ? "taken"
        : {
            ...entry,
            ...(hasDefect("invalid-origin") && { origin: "null" }),
            ...(hasDefect("unknown-transient-reason") && { name: "gone" }),
          },
      hasDefect("input-not-an-object") ? "{}" : {},
      { signal },
    ],
  };
  return api[method](...argumentsByMethod[method]).then(String, String);
}

const MESSAGES = new Map(JSON.parse(readFileSync("content/errors.json", "utf8")).map((error) => [error.id, error]));

for (const method of ["registerTool", "getTools", "executeTool"]) {
  test(`Chromium runs the checks of ${method}() in the order that its page lists them`, async ({ browser }) => {
    const { exceptions } = API_MODEL.pages.find(({ slug }) => slug === `modelcontext/${method.toLowerCase()}`);
    const ids = exceptions.checks.map(({ messageIds }) => messageIds[0]);
    for (const [index, id] of ids.entries()) {
      const remainingIds = ids.slice(index);
      const headers = {
        ...(remainingIds.includes("document-domain") && { "Origin-Agent-Cluster": "?0" }),
        ...(remainingIds.includes("permissions-policy") && { "Permissions-Policy": "tools=()" }),
      };
      // An origin keeps its agent cluster setting within a browsing context group.
      await using page = await browser.newPage();
      await openSource(page, "<body>", { headers });
      const { name, message } = MESSAGES.get(id);
      const error = await page.evaluate(callWithDefects, [method, remainingIds]);
      expect.soft(error).toContain(message);
      expect.soft(error).toMatch(new RegExp(`^${exceptions.checks[index].name ?? name}:`));
    }
  });
}
