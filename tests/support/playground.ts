import { getLaunchOptions } from "./browser.ts";
import { test as base, expect } from "./site.ts";

/** Returns locators and actions for the playground's controls. */
export function getPlaygroundControls(page) {
  const tools = page.getByRole("region", { name: "Tools", exact: true });
  const button = (name) => page.locator("#playground").getByRole("button", { name, exact: true });
  const editor = page.getByRole("textbox", { name: "HTML or JavaScript" });
  const status = page.locator("#run-status");
  return {
    tools,
    button,
    editor,
    status,
    toolNames: tools.locator(".tool > summary code"),
    preview: page.frameLocator("#preview iframe"),
    findings: page.getByRole("region", { name: "Findings" }),
    menu: page.getByRole("combobox", { name: "Example" }),
    api: page.getByRole("combobox", { name: "API", exact: true }),
    store: page.getByRole("combobox", { name: "Demo store" }),
    log: page.getByRole("log"),
    json: tools.getByRole("textbox", { name: "Arguments as JSON" }),
    outcome: tools.locator(".outcome"),
    async open(url = "playground/") {
      await page.goto(url);
      await expect(status).toContainText("Running");
      await expect(page.locator(".cm-content")).toBeVisible();
    },
    async replaceCode(code) {
      await editor.press("ControlOrMeta+a");
      await page.keyboard.insertText(code);
    },
    async runCode(code) {
      await this.replaceCode(code);
      await button("Run").click();
    },
    async openExample(file) {
      await this.open(`playground/?example=${file}`);
    },
    async expectResult(value) {
      await expect.poll(async () => JSON.parse(await this.outcome.locator("pre").textContent())).toEqual(value);
    },
  };
}

export const test = base.extend({ playground: ({ page }, use) => use(getPlaygroundControls(page)) });

/** Runs in a browser without WebMCP, so that the playground uses the polyfill. */
export const polyfillTest = test.extend({ launchOptions: [getLaunchOptions({ webmcp: false }), { scope: "worker" }] });

/** Returns code that registers one tool, named `demo` unless `fields` overrides the name. */
export const createToolCode = (fields, options = "{}") =>
  `await document.modelContext?.registerTool({ name: "demo", description: "A demo.", execute() { return {}; }, ${fields} }, ${options});`;

export const RED_PRODUCTS = {
  products: [
    { sku: "SHOE-RED", name: "Red running shoes", price: 89 },
    { sku: "COAT-RED", name: "Red rain jacket", price: 129 },
  ],
};

/** Removes from `errors` the CSP violations that a test triggered deliberately. */
export function removeExpectedCspErrors(errors) {
  errors.push(...errors.splice(0).filter((error) => !/Content Security Policy|^Requested/.test(error)));
}
