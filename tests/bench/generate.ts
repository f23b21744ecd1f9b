import { dump } from "js-yaml";
import { planSite } from "../../src/core/codegen/plan.ts";
import { generateServerFiles } from "../../src/core/codegen/server.ts";
import { toTree } from "../../src/core/json/tree.ts";
import { serveSite } from "../../src/node/server/site-server.ts";
import { createManifestWithTools, getButton } from "../support/builder.ts";
import { fillHandlers, startGeneratedSite } from "../support/generated-site.ts";
import { createOpenApiDocument } from "../support/openapi.ts";
import { launchBrowser, openColdPage } from "./browser.ts";
import { formatRatio, getMedian, measureMedians, printTable } from "./report.ts";

const CALL_COUNT = 300;

const BARE_ROUTE = `import express from "express";
const app = express().post("/{*any}", express.json(), (req, res) => res.json({ input: req.body }));
const server = app.listen(0, "127.0.0.1", () => console.log("http://127.0.0.1:" + server.address().port));`;

async function measureMs(callback: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await callback();
  return performance.now() - start;
}

async function benchmarkOpenApiImport() {
  const server = await serveSite({ root: "dist", port: 0 });
  const browser = await launchBrowser();
  const subjects = [10, 1000].flatMap((count) => ["JSON", "YAML"].map((format) => ({ count, format })));
  try {
    const results = await measureMedians(subjects, async ({ count, format }) => {
      await using session = await openColdPage(browser);
      const { page } = session;
      await page.goto(`${server.url}builder/#import`);
      await page.locator("#import .cm-content").waitFor();
      const buffer = Buffer.from((format === "JSON" ? JSON.stringify : dump)(createOpenApiDocument(count)));
      const listMs = await measureMs(async () => {
        await page.locator("#import [type=file]").setInputFiles({ name: "api", mimeType: "text/plain", buffer });
        await page.locator(".operations").waitFor();
      });
      await getButton(page, `Select all ${count.toLocaleString("en")}`).click();
      const importMs = await measureMs(async () => {
        await page.locator(".picker .primary").click();
        await page.locator(".picker").waitFor({ state: "detached" });
      });
      return { listMs, importMs };
    });
    printTable("Builder: starting from OpenAPI", [
      ["Operations", "Format", "File to list (ms)", "Against the first", "Import all (ms)"],
      ...results.map(({ listMs, importMs }, index) => {
        const { count, format } = subjects[index];
        return [String(count), format, listMs, formatRatio(listMs, results[0].listMs), importMs];
      }),
    ]);
  } finally {
    await browser.close();
    server.close();
  }
}

async function benchmarkServer() {
  const subjects = [
    { name: "A bare Express route", count: 1, overrides: { "server.mjs": BARE_ROUTE } },
    { name: "Generated, 2 tools", count: 2 },
    { name: "Generated, 1,000 tools", count: 1000 },
  ];
  const results = await measureMedians(subjects, async ({ count, overrides }) => {
    const manifest = createManifestWithTools(count);
    const files = generateServerFiles(JSON.stringify(manifest), planSite(toTree(manifest)));
    const handlers = fillHandlers(files["handlers.mjs"]).replace(
      "callsPerMinute = 60",
      `callsPerMinute = ${CALL_COUNT}`,
    );
    const startTime = performance.now();
    const site = await startGeneratedSite({ ...files, "handlers.mjs": handlers, ...overrides });
    const start = performance.now() - startTime;
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: '{"query":"red"}' };
    const calls = [];
    try {
      for (let call = 0; call < CALL_COUNT; call++) {
        calls.push(
          await measureMs(async () => {
            const response = await (await fetch(site.url + manifest.tools.at(-1).endpoint, request)).json();
            if (!response.input) throw new Error(response.error);
          }),
        );
      }
    } finally {
      await site.close();
    }
    return { start, call: getMedian(calls) };
  });
  printTable("The generated server", [
    ["Server", "Start (ms)", "Call (ms)", "Call against the bare route"],
    ...results.map(({ start, call }, index) => [subjects[index].name, start, call, formatRatio(call, results[0].call)]),
  ]);
}

export async function run() {
  await benchmarkOpenApiImport();
  await benchmarkServer();
}
