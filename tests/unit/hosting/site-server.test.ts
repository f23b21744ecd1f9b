import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { existsSync, readdirSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import path from "node:path";
import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { serveSite } from "../../../src/node/server/site-server.ts";
import { findFreePort } from "../../support/web-servers.ts";
import { buildSampleSite, SAMPLE_FILES, sendRawRequest } from "./sample-site.ts";

const site = await buildSampleSite("/docs/");
symlinkSync(path.join(site.scratch, "outside.txt"), path.join(site.root, "link.txt"));
const server = await serveSite({ root: site.root, port: 0 });
const sendRequest = (target, options) => sendRawRequest(new URL(server.url).port, target, options);

afterAll(() => {
  server.close();
  site.remove();
});

test("listens on loopback, under the build's base path, and redirects there from the root", async () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/docs\/$/);
  expect((await sendRequest("/")).headers.location).toBe("/docs/");
  expect((await sendRequest("/manifest/")).status).toBe(404);
});

test("rejects when there is no build", async () => {
  await expect(serveSite({ root: site.scratch, port: 0 })).rejects.toThrow(/no built site.*npm run build/);
});

test.each(["/docs/%", "/docs/%E0%A4%A", "/docs/%c0%ae", "*"])(
  "returns 400 for the malformed target %s",
  async (target) => {
    expect((await sendRequest(target)).status).toBe(400);
  },
);

test("does not follow a symbolic link", async () => {
  expect((await sendRequest("/docs/link.txt")).status).toBe(404);
});

test("responds to HEAD without a body, and rejects other methods", async () => {
  const head = await sendRequest("/docs/llms.txt", { method: "HEAD" });
  expect(head).toMatchObject({ status: 200, text: "", headers: { "content-length": "5" } });
  expect(await sendRequest("/docs/", { method: "POST" })).toMatchObject({
    status: 405,
    headers: { allow: "GET, HEAD" },
  });
});

test.each(["bytes=4-2", "bytes=-2", "bytes=x", "bytes=0-1,3-4"])("sends the whole file for %s", async (range) => {
  expect(await sendRequest("/docs/llms.txt", { headers: { range } })).toMatchObject({ status: 200, text: "Index" });
});

test.each([
  ["gzip, deflate, br, zstd", "br"],
  ["br;q=0, gzip;q=0.5", "gzip"],
  ["br; q=0.0,gzip;q=0", undefined],
  ["identity", undefined],
])("given Accept-Encoding: %s, uses %s", async (accepted, encoding) => {
  const { headers } = await sendRequest("/docs/", { headers: { "Accept-Encoding": accepted } });
  expect(headers["content-encoding"]).toBe(encoding);
});

test("serves the current files after a rebuild changes and removes some", async () => {
  writeFileSync(path.join(site.root, "search.json"), '["longer than before"]');
  rmSync(path.join(site.root, "_astro"), { recursive: true });
  expect((await sendRequest("/docs/search.json")).text).toBe('["longer than before"]');
  expect(await sendRequest("/docs/_astro/page.Ab12.js")).toMatchObject({
    status: 404,
    headers: { "cache-control": "no-cache" },
  });
});

test.runIf(existsSync("/proc/self/fd"))(
  "closes its files when a connection with pipelined requests drops",
  async () => {
    const largeFile = path.join(site.root, "large.png");
    writeFileSync(largeFile, Buffer.alloc(20_000_000));
    const isLargeFile = (link) => existsSync(link) && readlinkSync(link) === largeFile;
    const countOpenDescriptors = () =>
      readdirSync("/proc/self/fd").filter((fd) => isLargeFile(`/proc/self/fd/${fd}`)).length;

    const socket = connect(new URL(server.url).port, "127.0.0.1");
    socket.write("GET /docs/large.png HTTP/1.1\r\nHost: site\r\n\r\n".repeat(50));
    await once(socket, "readable");
    expect(countOpenDescriptors()).toBe(1);
    socket.destroy();
    await expect.poll(countOpenDescriptors, { timeout: 10_000 }).toBe(0);
  },
);

test("responds to pipelined requests in order", async () => {
  const socket = connect(new URL(server.url).port, "127.0.0.1");
  const formatRequest = (file, isLast) =>
    `GET /docs/${file} HTTP/1.1\r\nHost: site\r\n${isLast ? "Connection: close\r\n" : ""}\r\n`;
  socket.write(formatRequest("llms.txt") + formatRequest("missing") + formatRequest("llms-full.txt", true));
  expect((await socket.toArray()).join("")).toMatch(/Index.*No such page.*Everything$/s);
});

test("no path gets a server error, a private file or a redirect out of the site", async () => {
  const segments = ["/", "/", "..", "%2e", "%2f", "\\", "%5c", "%00", "%", "?", "#", "docs", "manifest", "outside.txt"];
  const paths = fc.array(fc.constantFrom(...segments, ...Object.keys(SAMPLE_FILES)), { maxLength: 8 });
  const property = fc.asyncProperty(fc.constantFrom("/", "/docs/"), paths, async (start, rest) => {
    const { status, headers, text } = await sendRequest(start + rest.join(""));
    expect([200, 301, 400, 404]).toContain(status);
    expect(text).not.toContain("secret");
    if (status === 301) expect(headers.location).toMatch(/^\/docs\//);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a request that arrives while the site is being unpacked is queued", async () => {
  const port = await findFreePort();
  const response = Promise.withResolvers();
  const unpackingServer = await serveSite({
    port,
    async root() {
      const received = Promise.withResolvers();
      subscribe("http.server.request.start", received.resolve);
      response.resolve(fetch(`http://127.0.0.1:${port}/docs/`));
      await received.promise;
      unsubscribe("http.server.request.start", received.resolve);
      return site.root;
    },
  });
  expect((await response.promise).status).toBe(200);
  unpackingServer.close();
});
