import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { readSiteUrl } from "../../../src/node/publish/site-url.ts";
import { writeSite } from "../../../src/node/publish/write-site.ts";

export const createPageHtml = (body) =>
  `<!DOCTYPE html><html><head><meta charset="utf-8"></head><body>${body}</body></html>`;

export const SAMPLE_FILES = {
  "index.html": createPageHtml("<script>home()</script>Home"),
  "manifest/index.html": createPageHtml("<style>p{}</style>Manifest"),
  "404.html": createPageHtml("No such page"),
  "manifest.md": "# Café →",
  "reference/api.md": "# API",
  "llms.txt": "Index",
  "llms-full.txt": "Everything",
  "search.json": "[]",
  "icon.svg": "<svg/>",
  "schema/mcp.json": "{}",
  ".well-known/mcp.json": "{}",
  "_astro/page.Ab12.js": "start()",
  "pagefind/pagefind.js": "search()",
  "pagefind/wasm.en.pagefind": "wasm",
  "pagefind/pagefind.en_1a.pf_meta": "meta",
  "pagefind/index/en_1a.pf_index": "index",
  "pagefind/fragment/en_1a.pf_fragment": "fragment",
  ".git/config": "secret",
  "manifest/.env": "secret",
};

/** Publishes `files` for the base path `base`. They are written to `root`, which is `webRoot` joined with `base`. */
export async function buildSampleSite(base, files = SAMPLE_FILES) {
  const scratch = mkdtempSync(path.join(tmpdir(), "sample-site-"));
  const webRoot = path.join(scratch, "www");
  const root = path.join(webRoot, base);
  const renderedFiles = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]));
  await writeSite(renderedFiles, readSiteUrl(`https://example.com${base}`), root);
  writeFileSync(path.join(scratch, "outside.txt"), "secret");
  return { scratch, webRoot, root, remove: () => rmSync(scratch, { recursive: true }) };
}

/** Unlike fetch, sends the target as written and leaves the body compressed. */
export async function sendRawRequest(port, target, options = {}) {
  const [response] = await once(request({ host: "127.0.0.1", port, path: target, ...options }).end(), "response");
  const body = await buffer(response);
  return { status: response.statusCode, headers: response.headers, body, text: body.toString() };
}
