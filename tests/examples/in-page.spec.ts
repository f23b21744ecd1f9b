import { PLAIN_HTTP_HOST } from "../support/browser.ts";
import { getExamplePath, readExample } from "../support/examples.ts";
import { signIn } from "../support/store.ts";
import { createExpectedFailure, expect, expectTools, openInStore, test, toModuleScript } from "./fixtures.ts";

const RED_SHOES = { products: [{ sku: "SHOE-RED", name: "Red running shoes", price: 89 }] };
const TOOLS = [
  {
    name: "search_products",
    file: "in-page/search-products.js",
    input: { query: "red shoes" },
    result: RED_SHOES,
    rejected: [{ query: "x".repeat(20_000) }, /^HTTP 413.*at most 10 kB/],
  },
  {
    name: "check_stock",
    file: "in-page/check-stock.js",
    input: { sku: "SHOE-RED" },
    result: { sku: "SHOE-RED", quantity: 12 },
    rejected: [{ sku: "NOPE" }, /^HTTP 404.*No such SKU/],
  },
  {
    name: "search_catalog",
    file: "in-page/search-form.html",
    input: { query: "red shoes" },
    result: RED_SHOES,
    rejected: [{ query: " " }, /^HTTP 400.*Send query as a non-empty string/],
  },
];
const ALL_NAMES = TOOLS.map(({ name }) => name).sort();
const getMarkup = (file) => (file.endsWith(".js") ? toModuleScript(readExample(file)) : readExample(file));
const getAllMarkup = () => [...TOOLS.map(({ file }) => file), "in-page/call-tool.js"].map(getMarkup).join("");

for (const { name, file, input, result, rejected } of TOOLS) {
  test(`${file} returns its result, and every error as data`, async ({ page, store }) => {
    await openInStore(page, store, getMarkup(file));
    await expectTools(page, [name]);
    const callTool = (args = input) => page.webmcp.callTool(name, args);
    expect(await callTool()).toEqual(result);
    expect(await callTool(rejected[0])).toEqual(createExpectedFailure(rejected[1]));

    for (const [status, body, outcome] of [
      [500, "<h1>Oops</h1>", createExpectedFailure(/^HTTP 500/)],
      [422, '{"detail":"Too vague."}', createExpectedFailure(/Too vague/)],
      [200, "<h1>A single-page app's fallback</h1>", createExpectedFailure(/not valid JSON/)],
      // Responses that this code receives when copied into a tool that deletes.
      [204, "", { done: true }],
      [200, "", { done: true }],
    ]) {
      await page.route("**/api/**", (route) => route.fulfill({ status, body }), { times: 1 });
      expect(await callTool()).toEqual(outcome);
    }

    const headers = { Location: "/.well-known/mcp.json" };
    await page.route("**/api/**", (route) => route.fulfill({ status: 301, headers }), { times: 1 });
    expect(await callTool()).toEqual(createExpectedFailure("Failed to fetch"));

    await page.context().clearCookies();
    expect(await callTool()).toEqual(createExpectedFailure(/^HTTP 401/));
    await store.close();
    expect(await callTool()).toEqual(createExpectedFailure("Failed to fetch"));
  });
}

for (const { name, file, input } of TOOLS.filter((tool) => tool.file.endsWith(".js"))) {
  test(`${file} is read-only, checks its input, and stops its request when cancelled`, async ({ page, store }) => {
    await openInStore(page, store, getMarkup(file));
    await expectTools(page, [name]);
    expect(await page.webmcp.tools()).toMatchObject([{ annotations: { readOnly: true } }]);

    // Requests now get no response, so any error comes from the tool's own validation.
    await page.route("**/api/**", () => {});
    const [field] = Object.keys(input);
    for (const value of [undefined, " ", 7, null, ["x"]]) {
      expect(await page.webmcp.callTool(name, { [field]: value })).toEqual(
        createExpectedFailure(`Send ${field} as a non-empty string.`),
      );
    }

    const controller = await page.evaluateHandle(() => new AbortController());
    const [requestStarted, requestFailed] = [page.waitForEvent("request"), page.waitForEvent("requestfailed")];
    const outcome = controller.evaluate(async ({ signal }, args) => {
      const [tool] = await document.modelContext.getTools();
      return document.modelContext.executeTool(tool, args, { signal }).catch((error) => error.name);
    }, input);
    await requestStarted;
    await controller.evaluate((abortController) => abortController.abort());
    expect(await outcome).toBe("AbortError");
    expect((await requestFailed).url()).toBe(`${store.url}/api/mcp/${name}`);
  });
}

test("all examples share one page, where call-tool.js lists and calls", async ({ page, store }) => {
  const resultMessage = page.waitForEvent("console", (message) => message.text().includes("products:"));
  await openInStore(page, store, getAllMarkup() + getMarkup("recipes/confirm-order.html"));
  expect(await (await resultMessage).args()[0].jsonValue()).toEqual(RED_SHOES);
  await expectTools(page, [...ALL_NAMES, "place_order"].sort());
  for (const { name, input, result } of TOOLS) expect(await page.webmcp.callTool(name, input)).toEqual(result);
});

test("the script examples share one module", async ({ page, store }) => {
  const files = ["search-products", "check-stock", "call-tool"];
  await openInStore(page, store, toModuleScript(files.map((name) => readExample(`in-page/${name}.js`)).join("")));
  await expectTools(page, ["check_stock", "search_products"]);
});

test("the store's own page registers the three tools", async ({ page, store }) => {
  getExamplePath("store/index.html");
  await signIn(page, store);
  await page.goto(store.url);
  await expectTools(page, ALL_NAMES);
  for (const { name, input, result } of TOOLS) expect(await page.webmcp.callTool(name, input)).toEqual(result);
});

for (const [scenario, host, headers, hasApi] of [
  ["with the API", "127.0.0.1", {}, true],
  ["without the API", PLAIN_HTTP_HOST, {}, false],
  ["where a policy forbids tools", "127.0.0.1", { "Permissions-Policy": "tools=()" }, true],
]) {
  test(`${scenario}, nothing throws and users can still search`, async ({ page, store }) => {
    const toolListMessage = page.waitForEvent("console", (message) => /^(Tools|The call failed):/.test(message.text()));
    const markup = getAllMarkup() + getMarkup("recipes/confirm-order.html");
    await openInStore(page, store, markup, { headers, host });
    await toolListMessage;
    expect(await page.evaluate(() => "modelContext" in document)).toBe(hasApi);
    await page.getByLabel("Keywords").fill("socks");
    await page.getByRole("button", { name: "Search" }).click();
    await expect(page.getByText("Wool hiking socks: $14")).toBeVisible();
  });
}
