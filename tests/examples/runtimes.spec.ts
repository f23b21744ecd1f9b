import stripTypes from "ts-blank-space";
import { generateConsoleCall } from "../../src/core/codegen/example-calls.ts";
import { generatePageCode } from "../../src/core/codegen/page-code.ts";
import { planSite } from "../../src/core/codegen/plan.ts";
import { toTree } from "../../src/core/json/tree.ts";
import { readExample } from "../support/examples.ts";
import { createExpectedFailure, expect, toModuleScript } from "./fixtures.ts";
import { ALL_RUNTIMES, describeInRuntimes, expectText, openMarkup } from "./runtimes.ts";

const RED_SHOES = { sku: "SHOE-RED", name: "Red running shoes", price: 89 };
const SCRIPTS = [
  ["in-page/search-products.js", "search_products", { query: "red shoes" }, { products: [RED_SHOES] }],
  ["in-page/check-stock.js", "check_stock", { sku: "SHOE-RED" }, { sku: "SHOE-RED", quantity: 12 }],
  ["recipes/clear-tool.js", "find_products", { query: "shoes", max_price: 90 }, { products: [RED_SHOES], total: 1 }],
  ["recipes/vague-tool.js", "data", { q: "shoes", n: 90 }, [RED_SHOES]],
];

/** Returns `code` with a last statement that exposes its AbortController, which also shows that the module finished. */
const exposeController = (code) => `${code}\ncontrollers.push(${/(\w+) = new AbortController/.exec(code)[1]});`;
const toPage = (scripts) =>
  `<script>controllers = []</script>${scripts.map(exposeController).map(toModuleScript).join("")}`;

async function expectUnregistration(page, agent, names) {
  await page.evaluate(() => {
    for (const controller of window.controllers) controller.abort();
  });
  await agent.expectTools(agent.canUnregister ? [] : names);
}

describeInRuntimes((runtime, it) => {
  const canListTools = !["no API", "minimal host"].includes(runtime);

  it("each script registers its tool once, and unregisters it", async ({ page, agent, store }) => {
    await openMarkup(page, store, toPage(SCRIPTS.map(([file]) => readExample(file))));
    await expect.poll(() => page.evaluate(() => window.controllers.length)).toBe(SCRIPTS.length);
    const names = SCRIPTS.map(([, name]) => name).sort();
    await agent.expectTools(names);
    for (const [, name, input, result] of agent.hasApi ? SCRIPTS : []) {
      expect(await agent.call(name, input)).toEqual(result);
    }
    await expectUnregistration(page, agent, names);
  });

  it("the builder's page code and console call", async ({ page, agent, store }) => {
    const plan = planSite(toTree(JSON.parse(readExample("store/mcp.json"))));
    await openMarkup(page, store, toPage([generatePageCode(plan)]));
    const names = ["check_stock", "search_products"];
    await agent.expectTools(names);
    if (agent.hasApi)
      expect(await agent.call("search_products", { query: "red shoes" })).toEqual({ products: [RED_SHOES] });
    const consoleCall = generateConsoleCall(plan.tools[0]).replace(/^await/m, "return");
    const result = await page.evaluate(`(async () => { ${consoleCall} })()`);
    expect(typeof result === "string" ? result : JSON.stringify(result)).toMatch(
      canListTools ? /^{"products":/ : /has no API/,
    );
    await expectUnregistration(page, agent, names);
  });

  it("in-page/call-tool.js, on the store's page", async ({ page, agent, store }) => {
    await openMarkup(page, store, readExample("store/index.html"));
    await agent.expectTools(["check_stock", "search_products"]);
    const logs = await page.evaluate(`(async () => {
      const logs = [];
      const console = { ...window.console, log: (...values) => logs.push(values) };
      ${readExample("in-page/call-tool.js")}
      return JSON.stringify(logs);
    })()`);
    expect(JSON.parse(logs)).toEqual(
      canListTools
        ? [["Tools:", expect.stringContaining("search_products")], [{ products: [RED_SHOES] }]]
        : [["Tools:", "none"]],
    );
  });

  it("recipes/app/register-tool.ts converts undefined and thrown values to results", async ({ page, agent, store }) => {
    const code = `${stripTypes(readExample("recipes/app/register-tool.ts"))}
      registerPageTool({ name: "returns_nothing", description: "d", execute() {} });
      registerPageTool({ name: "throws_string", description: "d", execute() { throw "No."; } });
      // As React's Strict Mode does: register, abort at once, and register again.
      const first = new AbortController();
      registerPageTool({ name: "remounted", description: "d", execute: () => ({ mount: 1 }) }, first.signal);
      first.abort();
      registerPageTool({ name: "remounted", description: "d", execute: () => ({ mount: 2 }) });`;
    await openMarkup(page, store, toModuleScript(code));
    await agent.expectTools(["remounted", "returns_nothing", "throws_string"]);
    if (!agent.hasApi) return;
    expect(await agent.call("returns_nothing")).toEqual({ done: true });
    expect(await agent.call("throws_string")).toEqual(createExpectedFailure("No."));
    expect(await agent.call("remounted")).toEqual({ mount: 2 });
  });

  it("recipes/confirm-order.html", async ({ page, agent, store }) => {
    const markup = readExample("recipes/confirm-order.html").replace(
      "</script>",
      "window.controllers = [controller];$&",
    );
    await openMarkup(page, store, markup);
    await agent.expectTools(["place_order"]);
    if (!agent.hasApi) return;
    const order = agent.call("place_order", { sku: "COAT-RED", quantity: 2 });
    await expectText(page, "dialog[open]", "Buy 2 of COAT-RED?");
    await page.click("[value=yes]");
    expect(await order).toMatchObject({ order: { sku: "COAT-RED", quantity: 2 } });
    await expectUnregistration(page, agent, ["place_order"]);
  });

  it("in-page/search-form.html is a tool in Chromium alone, and a form everywhere", async ({ page, agent, store }) => {
    await openMarkup(page, store, readExample("in-page/search-form.html"));
    await agent.expectTools(runtime === "Chromium" ? ["search_catalog"] : []);
    await page.type("input", "socks");
    await page.click("button");
    await expectText(page, "body", "Wool hiking socks: $14");
  });
}, ALL_RUNTIMES);
