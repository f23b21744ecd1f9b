import { createToolCode, test as nativeTest, polyfillTest, RED_PRODUCTS } from "../support/playground.ts";
import { expect } from "../support/site.ts";

const IMPLEMENTATIONS = [
  { test: nativeTest, name: "your browser's own API", thrownErrorLink: /#(invocation|execution)-failed$/ },
  { test: polyfillTest, name: "@w3c/webmcp-polyfill", thrownErrorLink: /#execution-failed$/ },
];

for (const { test, name, thrownErrorLink } of IMPLEMENTATIONS) {
  test.describe(`with ${name}`, () => {
    test("opens on a tool that changes the page", async ({ page, playground }) => {
      await playground.open();
      await expect(page.locator(".implementation:visible")).toContainText(`Using ${name}`);
      await playground.button("Call tool").dblclick();
      await playground.expectResult({ items: { Shoes: 1 }, total: 89 });
      await expect(playground.preview.getByRole("listitem")).toHaveText("1 × Shoes");
      await expect(playground.outcome.locator(".notice")).toHaveCount(0);
    });

    test("a tool returns a result, reports store errors, and can be cancelled and unregistered", async ({
      page,
      playground,
    }) => {
      const { button, store, tools, log, outcome } = playground;
      await playground.openExample("in-page/search-products.js");
      await expect(tools.locator("summary").first()).toHaveText("search_products readOnlyHint");
      await tools.getByText("Schema and annotations").click();
      expect(JSON.parse(await tools.locator(".listing pre").innerText())).toMatchObject({
        inputSchema: { required: ["query"] },
        annotations: { readOnlyHint: true, consequentialHint: false },
      });
      await button("Call tool").click();
      await playground.expectResult(RED_PRODUCTS);
      await expect(log).toContainText("POST /api/mcp/search_products → 200");
      await expect(log).toContainText("toolactivated search_products");

      for (const [condition, error] of [
        ["failing", "The store failed. Try again."],
        ["gateway", "502"],
        ["offline", "Failed to fetch"],
      ]) {
        await store.selectOption(condition);
        await button("Call tool").click();
        await playground.expectResult({ isError: true, error: expect.stringContaining(error) });
        await expect(outcome.locator(".failure")).toHaveText("The tool reported an error.");
      }

      await store.selectOption("slow");
      await button("Clear").click();
      await button("Call tool").click();
      await expect(log).toContainText("toolactivated");
      await expect(outcome).toContainText("No result after 3 s.");
      await button("Cancel").click();
      await expect(outcome).toContainText("AbortError");
      await expect(outcome.getByRole("link")).toHaveAttribute("href", /reference\/errors\/#signal-aborted$/);
      await expect(log).toContainText("toolcancel search_products");
      await expect(log).toContainText("→ aborted");

      await button("Unregister").click();
      await expect(page.getByText("No tools are registered.")).toBeVisible();
      await expect(log).toContainText("toolchange");
      const names = await page.evaluate(async () => (await document.modelContext.getTools()).map((tool) => tool.name));
      expect(names).not.toContain("search_products");
    });

    test("runs the tabs' other script examples", async ({ playground }) => {
      await playground.openExample("in-page/check-stock.js");
      await playground.button("Call tool").click();
      await playground.expectResult({ sku: "SHOE-RED", quantity: 12 });

      await playground.menu.selectOption("call-tool.js");
      await expect(playground.log.locator(".entry-log")).toHaveText([
        "log Tools: search_products",
        /sku: "SHOE-RED", name: "Red running shoes"/,
      ]);
    });

    test("explains errors, with their line and a link", async ({ playground }) => {
      const { log, outcome } = playground;
      await playground.open();
      await playground.runCode(`\n${createToolCode('execute() { throw new RangeError("<b>Too far</b>"); }')}`);
      await expect(playground.tools).toContainText("A demo.");
      await playground.button("Call tool").click();
      await expect(outcome.getByRole("link").first()).toHaveAttribute("href", thrownErrorLink);
      await expect(outcome).toContainText("The tool threw RangeError: <b>Too far</b> Line 2");
      await expect(log).toContainText("RangeError: <b>Too far</b>");
      await log.getByRole("button", { name: "Line 2" }).click();
      await expect(playground.editor).toBeFocused();

      const codeByErrorId = {
        "duplicate-tool-name": createToolCode('name: "twice"').repeat(2),
        "invalid-tool-name": createToolCode('name: "two words"'),
        "description-required": createToolCode('description: ""'),
        "required-member": createToolCode("execute: undefined"),
        "execute-not-a-function": createToolCode("execute: 7"),
        "schema-not-an-object": createToolCode('inputSchema: "{}"'),
        "circular-structure": `const circular = {}; circular.self = circular; ${createToolCode("inputSchema: circular")}`,
      };
      await playground.runCode(
        Object.values(codeByErrorId)
          .map((code) => `try { ${code} } catch {}`)
          .join("\n"),
      );
      await expect
        .poll(() => log.getByRole("link").evaluateAll((links) => links.map(({ hash }) => hash.slice(1))))
        .toEqual(Object.keys(codeByErrorId));
    });

    test("a tool that unregisters or replaces itself still shows its result", async ({ playground }) => {
      await playground.open();
      await playground.runCode(`let step = 0;
        function registerStep() {
          const registration = new AbortController();
          const execute = () => { registration.abort(); if (++step < 2) registerStep(); return { step }; };
          document.modelContext?.registerTool({ name: "next", description: "Steps.", execute }, { signal: registration.signal });
        }
        registerStep();`);
      await expect(playground.toolNames).toHaveText(["next"]);
      for (const step of [1, 2]) {
        await playground.button("Call tool").click();
        await playground.expectResult({ step });
        await expect(playground.tools.locator(".tool > summary")).toHaveText(step < 2 ? "next" : "next unregistered");
      }
    });

    test("exposes the API's events, signals and getTools() to user code", async ({ playground }) => {
      await playground.open();
      await playground.runCode(`const context = document.modelContext;
        const getToolNames = async () => JSON.stringify((await context.getTools()).map(({ name }) => name));
        const registration = new AbortController();
        const execute = (input, { signal }) => new Promise((resolve) => signal.onabort = () => resolve(console.log("aborted")));
        context.registerTool({ name: "wait", description: "Waits.", execute }, { signal: registration.signal });
        await new Promise((resolve) => context.addEventListener("toolchange", resolve));
        console.log(await getToolNames());
        const call = new AbortController();
        context.ontoolactivated = ({ toolName }) => call.abort(toolName + " is too slow");
        const cancelled = new Promise((resolve) => context.ontoolcancel = resolve);
        await context.executeTool((await context.getTools())[0], {}, { signal: call.signal }).catch(console.log);
        await cancelled;
        registration.abort();
        context.waitForToolsUntil?.(Promise.resolve());
        console.log(await getToolNames());`);
      await expect(playground.log.locator(".entry-log span")).toHaveText([
        '["wait"]',
        "wait is too slow",
        "aborted",
        "[]",
      ]);
    });
  });
}

nativeTest("the browser's own agent can call a tool that user code registered", async ({ page, playground }) => {
  await playground.openExample("in-page/search-products.js");
  expect(await page.webmcp.callTool("search_products", { query: "red" })).toEqual(RED_PRODUCTS);
});
