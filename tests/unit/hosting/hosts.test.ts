import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { canSkipHost, HOSTS, startHost } from "../../support/site-hosts.ts";
import { buildSampleSite, sendRawRequest } from "./sample-site.ts";

const IMMUTABLE = "public, max-age=31536000, immutable";
const FILES = [
  ["", "text/html; charset=utf-8", "no-cache"],
  ["manifest/", "text/html; charset=utf-8", "no-cache"],
  ["manifest.md", "text/markdown; charset=utf-8", "no-cache", "*"],
  ["reference/api.md", "text/markdown; charset=utf-8", "no-cache", "*"],
  ["llms.txt", "text/plain; charset=utf-8", "no-cache", "*"],
  ["llms-full.txt", "text/plain; charset=utf-8", "no-cache", "*"],
  [".well-known/mcp.json", "application/json", "no-cache", "*"],
  ["schema/mcp.json", "application/json", "no-cache", "*"],
  ["search.json", "application/json", "no-cache"],
  ["icon.svg", "image/svg+xml", "no-cache"],
  ["pagefind/pagefind.js", "text/javascript; charset=utf-8", "no-cache"],
  ["pagefind/wasm.en.pagefind", "application/octet-stream", "no-cache"],
  ["_astro/page.Ab12.js", "text/javascript; charset=utf-8", IMMUTABLE],
  ["pagefind/pagefind.en_1a.pf_meta", "application/octet-stream", IMMUTABLE],
  ["pagefind/index/en_1a.pf_index", "application/octet-stream", IMMUTABLE],
  ["pagefind/fragment/en_1a.pf_fragment", "application/octet-stream", IMMUTABLE],
];
const MISSING_PATHS = [
  "nope",
  "nope/",
  "nope.md",
  "_astro/old.js",
  "_astro/",
  "manifest.md/",
  ".well-known/mcp.json.gz",
];
const PRIVATE_PATHS = [".nojekyll", ".git/config", "manifest/.env", "_headers", "_hosting/nginx.conf", "index.html.gz"];

for (const host of HOSTS) {
  describe.skipIf(canSkipHost(host)).each(["/", "/a/b/", "/für alle/v1.0/"])(`${host} at %s`, (basePath) => {
    const base = encodeURI(basePath);
    let port = 0;
    let commonHeaders = {};
    const getFile = (file, headers) => sendRawRequest(port, base + file, { headers });

    beforeAll(async () => {
      const site = await buildSampleSite(basePath);
      const server = await startHost(host, site);
      port = server.port;
      commonHeaders = {
        "content-security-policy": expect.stringMatching(/frame-ancestors 'self'$/),
        link: `<${base}.well-known/mcp.json>; rel="mcp-manifest"`,
        "x-content-type-options": "nosniff",
      };
      return async () => {
        await server.close();
        site.remove();
      };
    });

    test.each(FILES)(
      "sends /%s with its type, caching and CORS",
      async (file, type, cacheControl, cors = undefined) => {
        const { status, headers } = await getFile(file, { "Accept-Encoding": "gzip, br" });
        expect(status).toBe(200);
        expect(headers).toMatchObject({ ...commonHeaders, "content-type": type, "cache-control": cacheControl });
        expect(headers["access-control-allow-origin"]).toBe(cors);
        const needsFullCsp = cacheControl === IMMUTABLE || file.endsWith(".svg");
        expect(headers["content-security-policy"].includes("script-src 'self'")).toBe(needsFullCsp);
      },
    );

    test.each([...MISSING_PATHS, ...PRIVATE_PATHS])(
      "responds to /%s with the 404 page, which is not cached",
      async (file) => {
        const { status, headers, text } = await getFile(file, { "If-Modified-Since": "Fri, 01 Jan 2100 00:00:00 GMT" });
        expect(status).toBe(404);
        expect(text).toContain("No such page");
        expect(headers).toMatchObject({
          ...commonHeaders,
          "content-type": "text/html; charset=utf-8",
          "cache-control": "no-cache",
        });
      },
    );

    test("sends the compressed copy that the client accepts", async () => {
      const uncompressed = await getFile("manifest/");
      expect(uncompressed.text).toContain("Manifest");
      // Stock nginx has no brotli.
      const decoders = { gzip: gunzipSync, ...(host !== "nginx" && { br: brotliDecompressSync }) };
      for (const [encoding, decode] of Object.entries(decoders)) {
        const { headers, body } = await getFile("manifest/", { "Accept-Encoding": encoding });
        expect(headers["content-encoding"]).toBe(encoding);
        expect(headers.vary).toContain("Accept-Encoding");
        expect(decode(body).toString()).toBe(uncompressed.text);
      }
    });

    test("returns 304 for a matching ETag", async () => {
      const { etag } = (await getFile("manifest.md")).headers;
      expect((await getFile("manifest.md", { "If-None-Match": etag })).status).toBe(304);
    });

    test("adds the slash to a directory URL, keeping the query", async () => {
      for (const target of [`${base}manifest`, base.slice(0, -1)].filter(Boolean)) {
        for (const query of ["", "?example=a%2Fb"]) {
          const { status, headers } = await sendRawRequest(port, target + query);
          expect([status, headers.location]).toEqual([301, `${target}/${query}`]);
        }
      }
    });

    test.each(["//host.test/..", "//host.test/%2e%2e", "/\\host.test/..", "/%5Chost.test/..", "/%2Fhost.test/..", "/"])(
      "never redirects %s/manifest to another host",
      async (prefix) => {
        const { headers } = await sendRawRequest(port, `${prefix}${base}manifest`);
        expect(new URL(headers.location ?? "/", "http://site.test").host).toBe("site.test");
      },
    );

    test.each(["../", "%2e%2e/", "..%2f", "..%5c"])("blocks path traversal with %s", async (segment) => {
      const { status, text } = await getFile(`${segment.repeat(base.split("/").length - 1)}outside.txt`);
      expect(text).not.toContain("secret");
      // Caddy passes paths outside the base path to the rest of the site block, which here returns an empty response.
      if (text) expect([400, 404]).toContain(status);
    });
  });
}
