import { readFileSync } from "node:fs";
import { getLaunchOptions } from "../support/browser.ts";
import { getDraftControls } from "../support/drafts.ts";
import { createToolCode, removeExpectedCspErrors, test } from "../support/playground.ts";
import { expect } from "../support/site.ts";

const readPage = (name) => readFileSync(`tests/e2e/playground-pages/${name}`, "utf8");

const backForwardCacheTest = test.extend({
  launchOptions: [getLaunchOptions({ webmcp: true, backForwardCache: true }), { scope: "worker" }],
});

test("examples, Back and Undo never replace a draft", async ({ page, playground }) => {
  const { editor, menu } = playground;
  const drafts = getDraftControls(page);
  await playground.open();
  await playground.replaceCode("<title>First</title>");
  await playground.openExample("in-page/check-stock.js");
  await expect(menu).toHaveValue("in-page/check-stock.js");
  await playground.replaceCode("<title>Second</title>");

  await page.goBack();
  await menu.selectOption("cart.html");
  await expect(playground.toolNames).toHaveText(["add_to_cart"]);
  await drafts.open("First");
  await expect(page.locator(".cm-content")).toBeVisible();
  await editor.press("ControlOrMeta+z");
  await expect(editor).toHaveText("<title>First</title>");
  await expect(playground.status).toHaveText("Draft restored. Press Run.");
  await drafts.expectTitles(["First", "Second"]);

  await page.goto("playground/?example=constructor");
  await expect(page.getByText("There is no example named constructor.")).toBeVisible();
  await expect(page.locator(".cm-content")).toHaveText("<title>First</title>");
});

test("a recipe opens in one click, and shows its confirmation dialog in the preview", async ({ page, playground }) => {
  await page.goto("reference/recipes/");
  await page.locator('a[href$="?example=recipes/confirm-order.html"]').click();
  await playground.button("Call tool").click();
  await playground.preview.getByRole("button", { name: "Place order" }).click();
  await playground.expectResult({ order: { id: expect.any(String), sku: "SHOE-RED", quantity: 1 } });
});

backForwardCacheTest(
  "tools can be called after a restore from the back/forward cache",
  async ({ page, playground }) => {
    await playground.open();
    await playground.button("Call tool").click();
    await playground.expectResult({ items: { Shoes: 1 }, total: 89 });
    await page.goto("manifest/");
    await page.goBack({ waitUntil: "commit" });
    const readResultAndCall = () =>
      page.evaluate(() => {
        const total = document.querySelector(".outcome pre")?.textContent;
        document.querySelector("#tools .primary")?.click();
        return total;
      });
    await expect.poll(readResultAndCall).toContain('"Shoes": 2');
  },
);

test("once loaded, the playground runs code offline", async ({ context, playground }) => {
  await playground.open();
  await playground.runCode(createToolCode('name: "online"'));
  await expect(playground.toolNames).toHaveText(["online"]);
  await context.setOffline(true);
  await playground.runCode(createToolCode('name: "offline"'));
  await expect(playground.toolNames).toHaveText(["offline"]);
});

test("outdated code is explained, in the editor too, and can be fixed", async ({ page, playground }) => {
  const { status, findings } = playground;
  await playground.open();
  await playground.runCode(readPage("old-entry-point-guarded.js"));
  await expect(status).toContainText(/No tools.*navigator.modelContext/);
  await expect(status).toHaveAttribute("data-status", "error");
  await expect(findings.getByRole("link").first()).toHaveAttribute("href", /rules\/[\w-]+\/$/);
  await expect(page.locator(".cm-lintRange-error").first()).toBeVisible();
  await expect(findings.locator("ins").first()).toBeVisible();

  await playground.button("Apply safe fixes and run").click();
  await expect(playground.toolNames).toHaveText(["opening_hours"]);
  await expect(status).toHaveText("Running.");
});

test("code that cannot run is reported with its cause and line", async ({ playground, pageErrors }) => {
  const { status, tools } = playground;
  await playground.open();
  for (const [code, message] of [
    ["await 1;\n}\nawait 2;", "SyntaxError: Unexpected token '}' Line 2"],
    ["function a() {\n}}\n\nawait a();", "SyntaxError: Unexpected token '}' Line 2"],
    ["<p>\n<script>\nawait a();</script>", /await is only valid in .* Line 3/],
    ['<p>\n<script>\nsetTimeout(() => {\nthrow new Error("late"); });</script>', "Uncaught Error: late Line 4"],
    ['\n\nimport a from "./a.js";', "./a.js was not loaded, so the script that imports it does not run. Line 3"],
    ['<p>\n<script src="js/app.js"></script>', "No tools. js/app.js was not loaded. Line 2"],
    [
      'document.head.append(Object.assign(document.createElement("script"), { src: "/tools.js" }));',
      "/tools.js was not loaded.",
    ],
    ["await 1;\nawait new Promise(() => {});", /An await has not settled after 3 s.* Line 2/],
  ]) {
    await playground.runCode(code);
    await expect(status).toContainText(message);
  }
  await playground.runCode("const api = navigator.modelContext;\napi.registerTool({});");
  await expect(status).toContainText(/Uncaught TypeError.*Chromium has no navigator.modelContext.*Line 2/);
  await playground.runCode('document.getElementById("buy").click();');
  await expect(tools).toContainText("paste their HTML too");
  await playground.runCode("const count: number = 1;");
  await expect(tools).toContainText("This is TypeScript or JSX");
  await playground.runCode('await fetch("/api/mine", { method: "POST" });');
  await expect(playground.log).toContainText("POST /api/mine → 404 Only the demo store is reachable");
  removeExpectedCspErrors(pageErrors);
});
