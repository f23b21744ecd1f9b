import { PLAIN_HTTP_HOST } from "../support/browser.ts";
import { createToolCode, test } from "../support/playground.ts";
import { expect, expectAccessible } from "../support/site.ts";

test("a form tool shows the browser's schema, returns a result, and can wait for the user to submit", async ({
  page,
}) => {
  await page.goto("playground/");
  const demo = page.getByRole("region", { name: "Form tools" });
  await expect(demo.getByText("Schema derived by your browser")).toBeVisible();
  const derivedTool = await page.webmcp.tools().then((tools) => tools.find(({ name }) => name === "demo_search_form"));
  expect(JSON.parse(await demo.locator("#form-schema pre").innerText())).toEqual(derivedTool.inputSchema);

  const outcome = demo.locator(".outcome");
  await demo.getByRole("button", { name: "Call tool" }).click();
  expect(JSON.parse(await outcome.locator("pre").innerText())).toEqual({
    products: ["Red running shoes", "Red rain jacket"],
  });
  // The displayed script is the one that ran.
  await expect(demo.locator("pre").first()).toContainText(await demo.locator("script").textContent());

  await demo.getByLabel("Arguments as JSON").fill('{"color": "red"}');
  await demo.getByRole("button", { name: "Call tool" }).click();
  await expect(outcome.getByRole("link")).toHaveAttribute("href", /#unknown-parameter$/);
  await expect(demo.getByText("These arguments do not match the schema.")).toBeVisible();
  await expect(demo).not.toContainText("do not validate");

  await demo.getByRole("checkbox").uncheck();
  await expect(outcome).toBeEmpty();
  await demo.getByLabel("Arguments as JSON").fill('{"query": "socks"}');
  await demo.getByRole("button", { name: "Call tool" }).click();
  await expect(demo.getByRole("textbox", { name: "Keywords" })).toHaveValue("socks");
  await expect(outcome).toContainText("Press its Search button.");
  await demo.getByRole("button", { name: "Search" }).click();
  await expect(outcome).toContainText("Wool hiking socks");
});

test("on plain HTTP a notice explains the secure context requirement", async ({ page, playground, siteUrl }) => {
  await page.goto(`${siteUrl.replace("127.0.0.1", PLAIN_HTTP_HOST)}playground/`);
  await expect(page.getByText("because it was loaded over plain HTTP")).toBeVisible();
  await expect(page.getByText("Open the site over https://")).toBeVisible();
  await expect(playground.button("Run")).toBeDisabled();
  await expect(playground.editor).toBeEditable();
  await expect(page.locator("#demo-form")).toBeHidden();
});

test("running, calling, canceling and unregistering work by keyboard", async ({ page, playground }) => {
  const { button, tools } = playground;
  async function tabToElement(target) {
    for (let pressCount = 0; pressCount < 12; pressCount++) {
      await page.keyboard.press("Tab");
      if (await target.evaluate((node) => node.matches(":focus"))) return;
    }
    await expect(target).toBeFocused();
  }
  await playground.open();
  await playground.replaceCode(createToolCode("execute: () => new Promise(() => {})"));
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(tools).toContainText("A demo.");
  await expect(page.locator(".cm-line")).toHaveCount(1);
  for (const name of ["Call tool", "Cancel"]) {
    await tabToElement(button(name));
    await page.keyboard.press("Enter");
  }
  await expect(playground.outcome).toContainText("AbortError");
  await expect(button("Cancel")).toBeFocused();
  await tabToElement(button("Unregister"));
  await page.keyboard.press("Enter");
  await expect(playground.toolNames).toHaveCount(0);
  await expect(tools).toBeFocused();
  await tabToElement(playground.log);
});

test("it is accessible with results, warnings and errors showing @root-only", async ({ page, playground }) => {
  await playground.open();
  const name = "n".repeat(128);
  await playground.runCode(`console.warn("${name}");
    ${createToolCode(`name: "${name}", annotations: { readOnlyHint: true }, inputSchema: { properties: { ${name}: { type: "integer" } } }`)}
    ${createToolCode('name: "no good"')}`);
  await playground.tools.getByRole("textbox", { name }).fill("x");
  await playground.tools.getByText("Schema and annotations").click();
  await playground.button("Call tool").click();
  await playground.expectResult({});
  await expect(page.getByText("These arguments do not match the schema.")).toBeVisible();
  await expectAccessible(page);
});

test("on a phone the error message is in the viewport", async ({ page, playground }) => {
  await page.setViewportSize({ width: 360, height: 560 });
  await playground.open();
  await playground.runCode("\nmissing();");
  await expect(playground.status).toContainText("missing is not defined Line 2");
  await expect(playground.status).toBeInViewport({ ratio: 1 });

  await playground.runCode(createToolCode('execute() { throw new Error("Sold out"); }'));
  await playground.button("Call tool").evaluate((button) => button.scrollIntoView({ block: "end" }));
  await playground.button("Call tool").click();
  await expect(playground.outcome.getByText("Sold out")).toBeInViewport({ ratio: 0.9 });
});

test("a tool that awaits an animation frame returns while the preview is off screen", async ({ page, playground }) => {
  await page.setViewportSize({ width: 360, height: 400 });
  await playground.open();
  await playground.runCode(
    createToolCode(
      "async execute() { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame); return {}; }",
    ),
  );
  await playground.button("Call tool").evaluate((button) => button.scrollIntoView({ block: "center" }));
  await page.mouse.wheel(0, 60);
  await expect(page.locator("#preview")).not.toBeInViewport();
  await playground.button("Call tool").click();
  await playground.expectResult({});
});
