import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { Agent, get } from "node:http";
import { buffer } from "node:stream/consumers";
import { listPublicFiles } from "../support/built-site.ts";
import { formatRatio, printTable } from "./report.ts";

const CONNECTION_COUNT = 200;
const DURATION_SECONDS = 10;

/** Requests `files` in a loop over one keep-alive connection, and compares each response with the file on disk. */
async function requestFiles(files, startIndex, deadlineMs, stats) {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  for (let index = startIndex; performance.now() < deadlineMs; index++) {
    const { url, expected } = files[index % files.length];
    const start = performance.now();
    try {
      const request = get(url, { agent, headers: { "Accept-Encoding": "br" }, timeout: 5000 });
      request.on("timeout", () => request.destroy(new Error(`GET ${url} timed out`)));
      const [response] = await once(request, "response");
      const body = await buffer(response);
      if (response.statusCode !== 200 || !body.equals(expected)) stats.errors++;
      if (!request.reusedSocket) stats.connections++;
    } catch {
      stats.errors++;
    }
    stats.latencies.push(performance.now() - start);
  }
  agent.destroy();
}

async function runLoadTest(files, connections, seconds) {
  const stats = { connections: 0, errors: 0, latencies: [] };
  const start = performance.now();
  await Promise.all(
    Array.from({ length: connections }, (_, startIndex) =>
      requestFiles(files, startIndex, start + seconds * 1000, stats),
    ),
  );
  const latencies = stats.latencies.toSorted((a, b) => a - b);
  return { ...stats, latencies, seconds, rate: (latencies.length * 1000) / (performance.now() - start) };
}

function listBuiltFiles(siteUrl) {
  return listPublicFiles("dist").map((file) => {
    const servedPath = existsSync(`dist/${file}.br`) ? `dist/${file}.br` : `dist/${file}`;
    return { url: new URL(file, siteUrl), expected: readFileSync(servedPath) };
  });
}

function printResults(results) {
  printTable("The server, on loopback", [
    [
      "Connections",
      "Seconds",
      "Requests",
      "Errors",
      "Per second",
      "Against one",
      "Median (ms)",
      "99th percentile (ms)",
    ],
    ...results.map(({ connections, seconds, latencies, errors, rate }) => [
      ...[connections, seconds, latencies.length, errors].map(String),
      rate,
      formatRatio(rate, results[0].rate),
      ...[0.5, 0.99].map((quantile) => latencies[Math.floor(latencies.length * quantile)]),
    ]),
  ]);
}

export async function run() {
  const server = spawn(process.execPath, ["lib/cli.js", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [line] = await once(server.stdout, "data");
    const files = listBuiltFiles(String(line).match(/http\S+/)[0]);
    await runLoadTest(files, 10, 1); // Warms up both ends.
    const results = [await runLoadTest(files, 1, 2), await runLoadTest(files, CONNECTION_COUNT, DURATION_SECONDS)];
    printResults(results);
    if (results.some(({ errors }) => errors > 0)) throw new Error("The server failed some requests.");
  } finally {
    server.kill();
  }
}
