import { serveSite } from "../../src/node/server/site-server.ts";
import { launchBrowser, openColdPage } from "./browser.ts";
import { formatRatio, measureMedians, printTable } from "./report.ts";

const CASES = [
  { toolCount: 2, paddingKb: 0 },
  { toolCount: 50, paddingKb: 0 },
  { toolCount: 500, paddingKb: 0 },
  { toolCount: 2, paddingKb: 100 },
  { toolCount: 2, paddingKb: 1000 },
];

/** Generates a page that registers `toolCount` tools, padded with functions of about 100 bytes to `paddingKb`. */
function generatePage({ toolCount, paddingKb }) {
  const generateFunction = (index) =>
    `function sum${index}(list) { let sum = 0; for (const item of list) sum += item.price * ${index}; return sum; }`;
  return `<script>
${Array.from({ length: paddingKb * 10 }, (_, index) => generateFunction(index)).join("\n")}
for (let n = 0; n < ${toolCount}; n++) {
  document.modelContext?.registerTool({ name: "tool_" + n, description: "Echoes.", execute: (input) => input });
}
</script>`;
}

/** Clicks `button`, and returns the milliseconds until `selector` matches `count` elements. */
const measureClick = (page, button, selector, count) =>
  page.evaluate(
    async ([button, selector, count]) => {
      const start = performance.now();
      document.querySelector(button).click();
      while (document.querySelectorAll(selector).length !== count) await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - start;
    },
    [button, selector, count],
  );

async function measureRun(browser, url, size) {
  await using coldPage = await openColdPage(browser);
  const { page } = coldPage;
  await page.goto(`${url}playground/`);
  // The parsers load after the first run, which the page benchmark measures.
  await coldPage.idle();
  await page.locator(".cm-content").press("ControlOrMeta+a");
  await page.locator(".cm-content").evaluate((editor, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, generatePage(size));
  const listMs = await measureClick(page, "#run", ".tool", size.toolCount);
  const callMs = await measureClick(page, "#tools .primary", ".outcome .code", 1);
  return { listMs, callMs };
}

export async function run() {
  const site = await serveSite({ root: "dist", port: 0 });
  const browser = await launchBrowser();
  try {
    const results = await measureMedians(CASES, (size) => measureRun(browser, site.url, size));
    printTable("Playground, with the polyfill (ms)", [
      ["Pasted page", "Run to tools listed", "Against the smallest", "Call to result"],
      ...results.map(({ listMs, callMs }, index) => [
        `${CASES[index].toolCount} tools, ${CASES[index].paddingKb} kB of other script`,
        listMs,
        formatRatio(listMs, results[0].listMs),
        callMs,
      ]),
    ]);
  } finally {
    await browser.close();
    site.close();
  }
}
