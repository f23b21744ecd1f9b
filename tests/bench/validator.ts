// The core against warm plain Ajv: JSON.parse, then the published schema with all errors and no positions.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { lintManifest } from "../../src/core/linter/lint-manifest.ts";
import { createManifestJsonSchema } from "../../src/core/manifest/json-schema.ts";
import { serveSite } from "../../src/node/server/site-server.ts";
import { launchBrowser } from "./browser.ts";
import { formatRatio, getMedian, printTable } from "./report.ts";

const store = JSON.parse(readFileSync("content/examples/store/mcp.json", "utf8"));

const breakTool = ({ name, description, endpoint, inputSchema }) => ({
  name: name.replace("_", " "),
  description,
  url: endpoint,
  method: "post",
  inputSchema: { ...inputSchema, properties: { query: { type: "str", required: true } }, required: ["q"] },
});

export function createManifestText(toolCount, isBroken = false) {
  const tools = Array.from({ length: toolCount }, (_, index) => {
    const tool = store.tools[index % store.tools.length];
    return { ...tool, name: `${tool.name}_${index}`, endpoint: `${tool.endpoint}/${index}` };
  });
  return JSON.stringify({ ...store, tools: isBroken ? tools.map(breakTool) : tools }, null, 2);
}

const formatLabel = (toolCount, isBroken) => `${toolCount.toLocaleString("en")} ${isBroken ? "broken" : "valid"}`;

/** Returns the median duration of each job in ms. The jobs alternate, so that background load affects them equally. */
function measureInterleaved(jobs, roundCount) {
  const times = jobs.map(() => []);
  for (let round = 0; round < roundCount * 2; round++) {
    jobs.forEach((job, index) => {
      const start = performance.now();
      job();
      if (round >= roundCount) times[index].push(performance.now() - start);
    });
  }
  return times.map(getMedian);
}

/** Returns the duration in ms and the peak memory in MB of one call in a new process, as in the CLI. */
function measureFirstCall(text) {
  const script = `
    import { readFileSync } from "node:fs";
    import { lintManifest } from "./src/core/linter/lint-manifest.ts";
    const text = readFileSync(0, "utf8");
    const start = performance.now();
    lintManifest(text);
    console.log(JSON.stringify([performance.now() - start, process.resourceUsage().maxRSS / 1024]));`;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", script], { input: text }));
}

function compareWithAjv() {
  const validateWithAjv = new Ajv2020({ allErrors: true }).compile(
    JSON.parse(JSON.stringify(createManifestJsonSchema())),
  );
  const rows = [];
  for (const [toolCount, roundCount] of [
    [2, 2000],
    [1000, 30],
    [10_000, 5],
  ]) {
    for (const isBroken of [false, true]) {
      const text = createManifestText(toolCount, isBroken);
      const jobs = [() => lintManifest(text).valid, () => validateWithAjv(JSON.parse(text))];
      if (jobs.some((job) => job() === isBroken))
        throw new Error(`Expected valid to be ${!isBroken} for ${toolCount} tools`);
      const [core, ajv] = measureInterleaved(jobs, roundCount);
      rows.push([
        formatLabel(toolCount, isBroken),
        core.toFixed(2),
        ajv.toFixed(2),
        formatRatio(core, ajv),
        ...measureFirstCall(text),
      ]);
    }
  }
  printTable("The validator's core", [
    ["Tools", "Core (ms)", "Ajv (ms)", "Against Ajv", "First call (ms)", "Peak process memory (MB)"],
    ...rows,
  ]);
}

/** Opens a file in the built page, then types with pauses long enough for it to be checked in between. */
async function measureOpenAndType(page, text) {
  const start = performance.now();
  await page
    .locator("#file")
    .setInputFiles({ name: "mcp.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await page.locator("#results:not([data-status=idle])").waitFor();
  const openDurationMs = performance.now() - start;

  await page.locator(".cm-content").focus();
  const gaps = await page.evaluateHandle(() => {
    const intervals = [];
    let last = performance.now();
    setInterval(() => {
      intervals.push(performance.now() - last);
      last = performance.now();
    });
    return intervals;
  });
  await page.keyboard.type(" ".repeat(20), { delay: 50 });
  await page.keyboard.type(" ".repeat(4), { delay: 700 });
  return [openDurationMs, await gaps.evaluate((intervals) => Math.max(...intervals))];
}

async function benchmarkPage() {
  const server = await serveSite({ root: "dist", port: 0 });
  const browser = await launchBrowser();
  const rows = [];
  try {
    for (const [toolCount, isBroken] of [
      [2, false],
      [10_000, false],
      [10_000, true],
    ]) {
      const page = await browser.newPage();
      await page.goto(`${server.url}validator/`);
      await page.locator(".cm-content").waitFor();
      rows.push([
        formatLabel(toolCount, isBroken),
        ...(await measureOpenAndType(page, createManifestText(toolCount, isBroken))),
      ]);
      await page.close();
    }
    printTable("The validator's page", [["Tools", "Open to result (ms)", "Longest stall while typing (ms)"], ...rows]);
  } finally {
    await browser.close();
    server.close();
  }
}

export async function run() {
  compareWithAjv();
  await benchmarkPage();
}
