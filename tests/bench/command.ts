// Compares the CLI's time from start to exit with that of an empty Node process.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { startStore } from "../support/store.ts";
import { formatRatio, measureMedians, printTable, RUN_COUNT } from "./report.ts";
import { createManifestText } from "./validator.ts";

export async function run() {
  const directory = mkdtempSync(path.join(tmpdir(), "webmcp-bench-"));
  const store = await startStore();
  const createCheckJob = (toolCount: number, isBroken: boolean) => {
    const file = path.join(directory, `${toolCount}-${isBroken}.json`);
    writeFileSync(file, createManifestText(toolCount, isBroken));
    const name = `check, ${toolCount.toLocaleString("en")} ${isBroken ? "broken" : "valid"} tools`;
    return { name, args: ["lib/cli.js", "check", file], status: Number(isBroken) };
  };
  const jobs = [
    { name: "Bare Node", args: ["--input-type=module", "-e", ""], status: 0 },
    { name: "--version", args: ["lib/cli.js", "--version"], status: 0 },
    createCheckJob(2, false),
    createCheckJob(10_000, false),
    createCheckJob(10_000, true),
    { name: "check, the store's URL", args: ["lib/cli.js", "check", store.url], status: 0 },
  ];

  const measureJob = async ({ name, args, status }) => {
    const start = performance.now();
    if (spawnSync(process.execPath, args).status !== status)
      throw new Error(`${name} did not exit with status ${status}`);
    return { ms: performance.now() - start };
  };
  const results = await measureMedians(jobs, measureJob, RUN_COUNT * 2);
  printTable(`The CLI, on Node ${process.versions.node}`, [
    ["Run", "Time (ms)", "Against bare Node"],
    ...results.map(({ ms }, index) => [jobs[index].name, ms, formatRatio(ms, results[0].ms)]),
  ]);
  await store.close();
  rmSync(directory, { recursive: true });
}
