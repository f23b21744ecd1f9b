import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { connect, createServer as createTcpServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { brotliCompressSync, deflateRawSync, gzipSync } from "node:zlib";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { createCertificate } from "../../support/certificate.ts";
import { checkStrictly, runCheck } from "../../support/run-check.ts";
import { findFreePort } from "../../support/web-servers.ts";
import {
  createManifestRoute,
  createRedirectRoute,
  createRoute,
  MANIFEST,
  startSite,
  WELL_KNOWN,
} from "./sample-site.ts";

const directory = mkdtempSync(path.join(tmpdir(), "check-"));
afterAll(() => rmSync(directory, { recursive: true }));
const { cert, key } = createCertificate(directory);
const trustedCertOptions = { env: { NODE_EXTRA_CA_CERTS: cert } };

async function startSecureSite(routes) {
  const site = await startSite(routes, createHttpsServer({ cert: readFileSync(cert), key: readFileSync(key) }));
  return { ...site, url: `https://${site.host}` };
}

async function expectOneLineError(args, expectedMessage) {
  const { status, stdout, stderr } = await runCheck(args);
  expect({ status, stdout, lines: stderr.trimEnd().split("\n") }).toEqual({
    status: 2,
    stdout: "",
    lines: [expect.stringMatching(expectedMessage)],
  });
}

test("a refused connection", async () => {
  await expectOneLineError([`127.0.0.1:${await findFreePort()}`], /connection was refused/);
});

test("a certificate that is not trusted", async () => {
  await expectOneLineError([(await startSecureSite()).url], /certificate validation failed \(self.signed/);
});

test("HTTPS to a plain HTTP port", async () => {
  await expectOneLineError([`https://${(await startSite()).host}`], /uses plain HTTP, use http:/);
});

test.each([
  ["never responds", () => {}],
  ["never ends its response", (_request, response) => response.write("{")],
])("a server that %s", async (_name, route) => {
  await expectOneLineError(
    ["--timeout", "0.3", (await startSite({ [WELL_KNOWN]: route })).url],
    /timed out after 0.3 s/,
  );
});

test("a TLS handshake that never ends", async () => {
  const server = createTcpServer((socket) => socket.on("error", () => {}).resume());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  await expectOneLineError(["--timeout", "0.3", `https://127.0.0.1:${server.address().port}`], /timed out/);
});

test("a dropped connection", async () => {
  await expectOneLineError([(await startSite({ "/": (request) => request.destroy() })).url], /closed the connection/);
});

test("a password in the URL is neither sent nor printed", async () => {
  const { host, requests } = await startSite();
  await expectOneLineError(
    [`http://me:hunter2@${host}`],
    `http://${host}: The URL must not contain a user name and password`,
  );
  expect(requests).toEqual([]);
});

test("a redirect loop", async () => {
  const { url, requests } = await startSite({ "/": createRedirectRoute("/") });
  await expectOneLineError([url], /redirects more than 5 times/);
  expect(requests).toHaveLength(6);
});

function sendEndlessBody(_request, response) {
  const writeChunk = () => response.write(Buffer.alloc(1 << 20, " "));
  response.writeHead(200, { "Content-Type": "application/json", "Access-Control-Allow-Origin": "*" });
  response.on("drain", writeChunk);
  writeChunk();
}

test.each([
  ["has no end", sendEndlessBody],
  ["decompresses to 30 MB", createManifestRoute({ "Content-Encoding": "gzip" }, gzipSync(Buffer.alloc(30 << 20, " ")))],
])("a manifest that %s is rejected", async (_name, route) => {
  const { url } = await startSite({ [WELL_KNOWN]: route });
  expect(await checkStrictly(url)).toMatchObject({ status: 1, rules: ["file-too-large"] });
});

test("a redirect to the same host over HTTPS is followed, without a warning", async () => {
  const secure = await startSecureSite();
  const plain = await startSite({
    "/": createRedirectRoute(secure.url),
    [WELL_KNOWN]: createRedirectRoute(secure.url + WELL_KNOWN),
  });
  const { status, discovery } = await checkStrictly(plain.url, trustedCertOptions);
  expect(status).toBe(0);
  expect(discovery).toMatchObject({ agree: true, manifest: { https: true, redirects: [secure.url + WELL_KNOWN] } });
});

test("a redirect from HTTPS to HTTP is not followed", async () => {
  const plain = await startSite();
  const secure = await startSecureSite({ [WELL_KNOWN]: createRedirectRoute(plain.url + WELL_KNOWN) });
  expect((await checkStrictly(secure.url, trustedCertOptions)).rules).toEqual(["redirect-elsewhere"]);
  expect(plain.requests).toEqual([]);
});

test("control characters in a header are escaped", async () => {
  const { host } = await startSite({ [WELL_KNOWN]: createManifestRoute({ "Content-Type": "text/plain\u009b2J" }) });
  const { stdout } = await runCheck([host]);
  expect(stdout).toMatch(/Content type +text\/plain.*\\u009b2J/);
  expect(stdout).toContain(`http://${host}${WELL_KNOWN}: error: The manifest is served as`);
  expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
});

test.each([
  ["GZIP", gzipSync],
  ["deflate", deflateRawSync],
  ["gzip, br", (text) => brotliCompressSync(gzipSync(text))],
])("a manifest in the encoding %s is read", async (encoding, encode) => {
  const { url } = await startSite({
    [WELL_KNOWN]: createManifestRoute({ "Content-Encoding": encoding }, encode(MANIFEST)),
  });
  expect(await checkStrictly(url)).toMatchObject({ status: 0, rules: [] });
});

test("an empty gzip redirect to a page that was saved with a BOM", async () => {
  const html = `\uFEFF<!doctype html><head><link rel="mcp-manifest" href="${WELL_KNOWN}"></head>`;
  const { url } = await startSite({
    "/": createRoute(302, { Location: "/en", "Content-Encoding": "gzip" }),
    "/en": createRoute(200, { "Content-Type": "text/html" }, html),
  });
  expect(await checkStrictly(url)).toMatchObject({ status: 0, rules: [] });
});

test.each([
  ["HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n", /returned HTTP 101/],
  ["HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nContent-Length: 12\r\n\r\nplain as day", /Content-Encoding/],
  ["SSH-2.0-OpenSSH\r\n", /not valid HTTP/],
  [`HTTP/1.1 200 OK\r\nX: ${"x".repeat(70_000)}\r\n\r\n`, /headers are over 64 kB/],
])("the error for an invalid response names its cause (case %#)", async (rawResponse, expectedMessage) => {
  await expectOneLineError([(await startSite({ "/": ({ socket }) => socket.end(rawResponse) })).url], expectedMessage);
});

test("HTTPS_PROXY is used for all hosts except loopback", async () => {
  const site = await startSecureSite();
  const tunnels = [];
  const proxy = createServer().on("connect", ({ url }, client) => {
    tunnels.push(url);
    const server = connect(new URL(site.url).port, "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    client
      .on("error", () => {})
      .pipe(server.on("error", () => {}))
      .pipe(client);
  });
  const env = { ...trustedCertOptions.env, HTTPS_PROXY: (await startSite({}, proxy)).url };
  expect(await checkStrictly(site.url, { env })).toMatchObject({ status: 0 });
  expect(tunnels).toEqual([]);
  // Only the site behind the tunnel can have presented this certificate.
  expect((await checkStrictly("shop.example", { env })).error).toMatch(
    /certificate.*shop\.example.*sent through the proxy/,
  );
  expect(tunnels).toEqual(["shop.example:443"]);
});

test("HTTP_PROXY receives plain HTTP requests without a tunnel, which proxies allow only for HTTPS", async () => {
  const proxy = await startSite({ [`http://shop.example${WELL_KNOWN}`]: createManifestRoute() });
  const { kind } = await checkStrictly("http://shop.example", { env: { HTTP_PROXY: proxy.url } });
  expect([kind, proxy.requests[0]]).toEqual(["manifest", "GET http://shop.example/"]);
});
