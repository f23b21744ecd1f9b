import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { matchesAnyPattern } from "../../../src/core/hosting/file-patterns.ts";
import { getFileHeaders } from "../../../src/core/hosting/headers.ts";
import { readSiteUrl } from "../../../src/node/publish/site-url.ts";
import { readSiteMetadata } from "../../../src/node/server/built-site.ts";
import { listPublicFiles } from "../../support/built-site.ts";
import { buildSampleSite, createPageHtml } from "./sample-site.ts";

async function createSampleRoot(...args) {
  const site = await buildSampleSite(...args);
  onTestFinished(site.remove);
  return site.root;
}

/** Returns the name and value of each header that `_headers` declares for `target`, including duplicates. */
function getDeclaredHeaders(root, target) {
  const rules = readFileSync(`${root}_headers`, "utf8")
    .trim()
    .split(/\n(?=\/)/);
  return rules.flatMap((rule) => {
    const [pattern, ...lines] = rule.split("\n");
    return matchesAnyPattern([pattern], target) ? lines.map((line) => line.match(/^ +(.+?): (.*)/).slice(1)) : [];
  });
}

function expectSameHeadersAsServer(root) {
  const site = readSiteMetadata(root);
  for (const file of listPublicFiles(root)) {
    const declared = getDeclaredHeaders(root, site.base + file);
    const expected = getFileHeaders(site, file);
    const hostDefaults = { "Cache-Control": "no-cache", "Content-Type": expected["Content-Type"] };
    expect({ ...hostDefaults, ...Object.fromEntries(declared) }, file).toEqual(expected);
    const singleValueHeaders = declared.filter(([name]) => name !== "Content-Security-Policy");
    expect(new Map(singleValueHeaders).size, `${file} gets a header twice`).toBe(singleValueHeaders.length);
  }
}

test.each(["/", "/a/b/"])("_headers at %s gives each file the server's headers, once each", async (base) => {
  const root = await createSampleRoot(base);
  expectSameHeadersAsServer(root);
  expect(getDeclaredHeaders(root, `${base}manifest.md`)).toContainEqual([
    "Content-Type",
    "text/markdown; charset=utf-8",
  ]);
});

test("the real site's _headers declares the server's headers, and its files all have a known type", () => {
  expectSameHeadersAsServer("dist/");
  const site = readSiteMetadata("dist");
  const untypedFiles = listPublicFiles("dist").filter((file) =>
    /octet/.test(getFileHeaders(site, file)["Content-Type"]),
  );
  expect(untypedFiles.filter((file) => !file.startsWith("pagefind/"))).toEqual([]);
});

test("the hosting configuration is the same for every build", async () => {
  const roots = [
    await createSampleRoot("/"),
    await createSampleRoot("/", { "index.html": createPageHtml("<script>other()</script>") }),
  ];
  for (const file of ["_headers", "_hosting/nginx.conf", "_hosting/Caddyfile", "_hosting/site.json"]) {
    expect(readFileSync(roots[1] + file, "utf8")).toBe(readFileSync(roots[0] + file, "utf8"));
  }
});

test("every built file that can run code has a CSP that allows only same-origin and hashed scripts", () => {
  const site = readSiteMetadata("dist");
  const activeFiles = listPublicFiles("dist").filter((file) => /\.(html|svg)$|^_astro\/.*\.js$/.test(file));
  expect(activeFiles.length).toBeGreaterThan(100);
  // The playground's frame exists to run the reader's code, and separate tests cover its isolation.
  for (const file of activeFiles.filter((name) => !/^playground\/(?!index)/.test(name))) {
    const policy = file.endsWith(".html")
      ? readFileSync(`dist/${file}`, "utf8").match(/<meta charset="utf-8"><meta http-equiv=.*? content="(.*?)">/)[1]
      : getFileHeaders(site, file)["Content-Security-Policy"];
    expect(policy, file).toMatch(/^default-src 'self'; script-src 'self'/);
    expect(policy, file).not.toMatch(/'unsafe-/);
  }
});

test("no header disables WebMCP or requires HTTPS", () => {
  const headers = JSON.stringify(getFileHeaders(readSiteMetadata("dist"), "index.html"));
  expect(headers).not.toMatch(/tools=|Origin-Agent-Cluster|Strict-Transport|Opener-Policy|upgrade-insecure|'unsafe-/i);
});

test.each(["//host/", "/$uri/", "/a*/", "/{path}/", "/a%22b/", "/a%2Fb/", "/100%/"])(
  "rejects the base path %s, which a web server would misinterpret",
  (base) => expect(() => readSiteUrl(`https://example.com${base}`)).toThrow(/path segments in SITE_URL/),
);

test("other origins may read every endpoint in the site's own manifest", () => {
  const { tools } = JSON.parse(readFileSync("dist/.well-known/mcp.json", "utf8"));
  expect(tools.length).toBeGreaterThan(0);
  for (const { endpoint } of tools) {
    expect(getDeclaredHeaders("dist/", endpoint), endpoint).toContainEqual(["Access-Control-Allow-Origin", "*"]);
  }
});
