import { serveSite } from "../../src/node/server/site-server.ts";
import { createManifestWithTools } from "../support/builder.ts";
import { launchBrowser, openColdPage } from "./browser.ts";
import { formatRatio, getMedian, measureMedians, printTable } from "./report.ts";

const TOOL_COUNTS = [2, 30, 1000];

/** Runs in the page. Measures from each event to the end of the frame that shows its result. */
async function importAndType(editor: Element, text: string) {
  const measureUntilPaint = async (action: () => void) => {
    const start = performance.now();
    action();
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
  };
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
  await measureUntilPaint(() => editor.dispatchEvent(paste));
  const importMs = await measureUntilPaint(() => document.querySelector<HTMLElement>("#import .primary").click());
  document.querySelector<HTMLElement>(".tool-body textarea").focus();
  const keyTimesMs = [];
  for (const key of " Sorted by price.")
    keyTimesMs.push(await measureUntilPaint(() => document.execCommand("insertText", false, key)));
  return { importMs, keyTimesMs };
}

export async function run() {
  const server = await serveSite({ root: "dist", port: 0 });
  const browser = await launchBrowser();
  try {
    const results = await measureMedians(TOOL_COUNTS, async (count) => {
      await using session = await openColdPage(browser);
      await session.page.goto(`${server.url}builder/`);
      await session.page.getByRole("button", { name: "Manifest or OpenAPI" }).click();
      const text = JSON.stringify(createManifestWithTools(count), null, 2);
      const { importMs, keyTimesMs } = await session.page.locator(".cm-content").evaluate(importAndType, text);
      return { importMs, key: getMedian(keyTimesMs) };
    });
    printTable("Builder: from the event to the frame that shows it", [
      ["Tools", "Import (ms)", "Key press (ms)", `Key press against ${TOOL_COUNTS[0]} tools`],
      ...results.map(({ importMs, key }, index) => [
        String(TOOL_COUNTS[index]),
        importMs,
        key,
        formatRatio(key, results[0].key),
      ]),
    ]);
  } finally {
    await browser.close();
    server.close();
  }
}
