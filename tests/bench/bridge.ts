// Compares a tool call through the bridge, made with the official MCP client, with the same HTTP request made directly.
import { createJsonRoute } from "../support/loopback.ts";
import { connectBridge } from "../support/mcp-client.ts";
import { createTool, KEY_AUTH, serveToolSite } from "../unit/bridge/site.ts";
import { formatRatio, measureMedians, printTable, RUN_COUNT } from "./report.ts";

const API_KEY = "key-for-benchmarks";
const createProducts = (count: number) => ({
  products: Array.from({ length: count }, (_, index) => ({
    sku: `SKU-${index}`,
    name: `Product "${index}"`,
    price: index % 97,
  })),
});

const measureTime = async (callback: () => Promise<unknown>) => {
  const start = performance.now();
  await callback();
  return { ms: performance.now() - start };
};

async function benchmarkCalls() {
  const bodies = { small: createProducts(2), medium: createProducts(400), large: createProducts(15_000) };
  const bodyTexts = Object.entries(bodies).map(([name, value]) => [name, JSON.stringify(value)]);
  const routes = Object.fromEntries(bodyTexts.map(([name, text]) => [name, createJsonRoute(200, text)]));
  using site = await serveToolSite(routes, { auth: () => KEY_AUTH });
  await using agent = await connectBridge([site.url], { API_KEY });
  const input = { query: "red shoes" };
  const headers = { "Content-Type": "application/json", "X-API-Key": API_KEY };

  const rows = [];
  for (const [name, text] of bodyTexts) {
    const callers = [
      async () => (await fetch(`${site.url}/${name}`, { method: "POST", headers, body: JSON.stringify(input) })).text(),
      async () => (await agent.call(name, input)).text,
    ];
    const measureCall = (caller) =>
      measureTime(async () => {
        if ((await caller()) !== text) throw new Error(`The ${name} response was altered`);
      });
    const [direct, bridged] = await measureMedians(callers, measureCall, RUN_COUNT * 30);
    rows.push([text.length / 1000, direct.ms, bridged.ms, bridged.ms - direct.ms, formatRatio(bridged.ms, direct.ms)]);
  }
  printTable("A call through the bridge", [
    ["Response (kB)", "Direct (ms)", "Bridged (ms)", "Added (ms)", "Ratio"],
    ...rows,
  ]);
}

async function benchmarkStartup() {
  const sizes = [2, 1000];
  const createTools = (count: number) => Array.from({ length: count }, (_, index) => createTool(`tool_${index}`));
  const sites = await Promise.all(sizes.map((count) => serveToolSite({}, { tools: createTools(count) })));
  const results = await measureMedians(sites, async ({ url }) => {
    const start = performance.now();
    await using agent = await connectBridge([url]);
    await agent.toolNames();
    return { ms: performance.now() - start };
  });
  printTable("From starting the bridge to its list of tools", [
    ["Tools", "Time (ms)", "Against the smallest"],
    ...results.map(({ ms }, index) => [sizes[index].toLocaleString("en"), ms, formatRatio(ms, results[0].ms)]),
  ]);
  for (const site of sites) site[Symbol.dispose]();
}

export async function run() {
  await benchmarkCalls();
  await benchmarkStartup();
}
