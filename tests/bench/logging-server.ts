import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { brotliCompressSync } from "node:zlib";
import { CONTENT_TYPES, DEFAULT_CONTENT_TYPE } from "../../src/core/hosting/headers.ts";

/** Lighthouse's nominal mobile profile. Throughput is in bytes per second. */
export const NETWORK = { offline: false, latency: 150, downloadThroughput: 204_800, uploadThroughput: 96_000 };
export const CPU_SLOWDOWN = 4;

function loadFiles(directory: string, transformHtml: (html: string) => string) {
  const names = readdirSync(directory, { recursive: true, encoding: "utf8" });
  const fileNames = names.filter((name) => !/\.(br|gz)$/.test(name) && statSync(path.join(directory, name)).isFile());
  return new Map(
    fileNames.map((name) => {
      const type = CONTENT_TYPES[path.extname(name).slice(1)];
      const bytes = readFileSync(path.join(directory, name));
      const raw = name.endsWith(".html") ? Buffer.from(transformHtml(bytes.toString())) : bytes;
      const headers = { "content-type": type ?? DEFAULT_CONTENT_TYPE, ...(type && { "content-encoding": "br" }) };
      return [`/${name}`, { headers, body: type ? brotliCompressSync(raw) : raw }];
    }),
  );
}

/**
 * Serves `directory` and logs response sizes on the server, so that worker and prefetch requests are counted. While
 * `isThrottled` is set it applies `NETWORK` with shared bandwidth, since browser throttling excludes workers.
 */
export async function serveLogged(directory: string, transformHtml = (html: string) => html) {
  const files = loadFiles(directory, transformHtml);
  const site = { origin: "", isThrottled: false, log: [] as { url: string; bytes: number; timeMs: number }[] };
  let transferEndMs = 0;

  const server = createServer(async (request, response) => {
    const [url] = (request.url ?? "").split("?");
    const file = files.get(url) ?? files.get(`${url}.html`) ?? files.get(path.posix.join(url, "index.html"));
    const bytes = file?.body.length ?? 0;
    site.log.push({ url, bytes, timeMs: Date.now() });
    if (site.isThrottled) {
      await sleep(NETWORK.latency);
      transferEndMs = Math.max(transferEndMs, Date.now()) + (1000 * bytes) / NETWORK.downloadThroughput;
      await sleep(transferEndMs - Date.now());
    }
    const headers = { ...file?.headers, "cache-control": "max-age=600", "content-length": bytes };
    response.writeHead(file ? 200 : 404, headers).end(file?.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  site.origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return Object.assign(site, { close: () => server.close().closeAllConnections() });
}

export type LoggedServer = Awaited<ReturnType<typeof serveLogged>>;
