import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { lintManifestOrResponse } from "../../../src/core/linter/lint-response.ts";
import { checkSite } from "../../../src/node/check/check-site.ts";
import {
  createLinkHeader,
  createManifestRoute,
  createPageRoute,
  createRedirectRoute,
  createRoute,
  MANIFEST,
  startSite,
  WELL_KNOWN,
} from "./sample-site.ts";

const SHOP_FILE = `/shop${WELL_KNOWN}`;
const OTHER_MANIFEST = createManifestRoute({}, MANIFEST.replace("1.2.0", "2.0.0"));
const NO_CORS = createRoute(200, { "Content-Type": "application/json" }, MANIFEST);
const SHOP = {
  "/shop": createRedirectRoute("/shop/"),
  "/shop/": createPageRoute(SHOP_FILE),
  [SHOP_FILE]: createManifestRoute(),
  [WELL_KNOWN]: null,
};

async function checkRoutes(routes, path = "/") {
  const site = await startSite(routes);
  const { result } = await checkSite(new URL(site.url + path), 30);
  return { ...site, ...result, rules: result.findings.map(({ rule }) => rule) };
}

test.each([
  ["a valid site", {}, []],
  ["a tag with a query string", { "/": createPageRoute(`${WELL_KNOWN}?v=2`) }, []],
  [
    "a page that redirects within the site",
    { "/": createRedirectRoute("/en/"), "/en/": createPageRoute(WELL_KNOWN) },
    [],
  ],
  [
    "a compressed file with a BOM",
    { [WELL_KNOWN]: createManifestRoute({ "Content-Encoding": "gzip" }, gzipSync(`\uFEFF${MANIFEST}`)) },
    [],
  ],
  [
    "CORS only for a named origin",
    {
      [WELL_KNOWN]: (request, response) =>
        (request.headers.origin ? createManifestRoute() : NO_CORS)(request, response),
    },
    [],
  ],
  [
    "a server that rejects other origins",
    { [WELL_KNOWN]: (request, response) => (request.headers.origin ? createRoute(403) : NO_CORS)(request, response) },
    ["cors-missing"],
  ],
  ["no file", { [WELL_KNOWN]: null }, ["manifest-status"]],
  ["a fallback page", { [WELL_KNOWN]: createPageRoute(WELL_KNOWN) }, ["html-page"]],
  [
    "an invalid file",
    { [WELL_KNOWN]: createManifestRoute({}, MANIFEST.replace("1.2.0", "1.2")) },
    ["version-not-semver"],
  ],
  [
    "a Latin-1 file",
    { [WELL_KNOWN]: createManifestRoute({}, Buffer.from(MANIFEST.replace("Store", "Café"), "latin1")) },
    ["not-utf8"],
  ],
  [
    "a redirected file",
    { [WELL_KNOWN]: createRedirectRoute("/m"), "/m": createManifestRoute() },
    ["manifest-redirect"],
  ],
  ["no tag", { "/": createPageRoute() }, ["link-tag-missing"]],
  [
    "a server card",
    { "/": createPageRoute(), [WELL_KNOWN]: createManifestRoute({}, '{"serverInfo":{"name":"a"}}') },
    ["mcp-server-card"],
  ],
  ["no home page", { "/": null }, ["link-tag-missing"]],
  ["a tag with a broken link", { "/": createPageRoute("/old.json") }, ["link-tag-target"]],
  [
    "a file elsewhere on the site",
    { "/": createPageRoute("/m"), "/m": createManifestRoute(), [WELL_KNOWN]: null },
    ["manifest-misplaced", "link-tag-target"],
  ],
  ["a stale header", { "/": createPageRoute(WELL_KNOWN, createLinkHeader("/old.json")) }, ["link-header-target"]],
])("%s", async (_name, routes, rules) => {
  expect((await checkRoutes(routes)).rules).toEqual(rules);
});

test.each([
  ["its directory", {}, "/shop", ["manifest-under-sub-path"]],
  ["its manifest", {}, SHOP_FILE, ["manifest-under-sub-path"]],
  [
    "a deep page",
    { "/shop/a/b": createPageRoute("../.well-known/mcp.json") },
    "/shop/a/b",
    ["manifest-under-sub-path"],
  ],
  ["the same file at the root", { [WELL_KNOWN]: createManifestRoute() }, "/shop/", []],
  ["another site's file at the root", { [WELL_KNOWN]: OTHER_MANIFEST }, "/shop/", ["manifest-under-sub-path"]],
  [
    "a tag that omits the sub-path",
    { "/shop/": createPageRoute(WELL_KNOWN) },
    "/shop/",
    ["manifest-under-sub-path", "link-tag-target"],
  ],
  ["no file", { [SHOP_FILE]: null }, "/shop/", ["manifest-status"]],
])("a site under a sub-path: %s", async (_name, overrides, path, rules) => {
  const result = await checkRoutes({ ...SHOP, ...overrides }, path);
  expect(result.rules).toEqual(rules);
  expect(result.discovery.manifest.url).toBe(result.url + SHOP_FILE);
});

test("a wrong Link header on both the page and the manifest is one finding without repeats", async () => {
  const header = createLinkHeader("/old.json");
  const { findings } = await checkRoutes({
    "/": createPageRoute(WELL_KNOWN, header),
    [WELL_KNOWN]: createManifestRoute(header),
  });
  expect(findings).toMatchObject([{ rule: "link-header-target", count: 1, repeats: [] }]);
});

test("a relative tag is wrong on a deep page", async () => {
  expect((await checkRoutes({ "/a/b": createPageRoute(".well-known/mcp.json") }, "/a/b")).rules).toEqual([
    "link-tag-target",
  ]);
});

test.each(["/", WELL_KNOWN])(
  "from %s it reports the signals, and requests only the page and the file",
  async (path) => {
    const { url, discovery, requests } = await checkRoutes(
      { "/": createPageRoute(WELL_KNOWN, createLinkHeader(WELL_KNOWN)) },
      path,
    );
    const file = url + WELL_KNOWN;
    expect(discovery).toEqual({
      page: { url: `${url}/`, status: 200, redirects: [] },
      manifest: {
        url: file,
        status: 200,
        redirects: [],
        https: false,
        contentType: "application/json",
        allowOrigin: "*",
      },
      signals: { wellKnown: file, linkTag: file, linkHeader: file },
      agree: true,
    });
    expect(requests).toEqual(["GET /", `GET ${WELL_KNOWN}`]);
  },
);

test("agree is false for conflicting signals, and null for a single signal", async () => {
  expect((await checkRoutes({ "/": createPageRoute("/m"), "/m": OTHER_MANIFEST })).discovery.agree).toBe(false);
  expect((await checkRoutes({ "/": createPageRoute() })).discovery.agree).toBe(null);
});

test.each([
  ["a tag", (targetUrl) => ({ "/": createPageRoute(targetUrl) }), "link-elsewhere"],
  [
    "a tag without a scheme",
    (targetUrl) => ({ "/": createPageRoute(targetUrl.replace("http:", "")) }),
    "link-elsewhere",
  ],
  [
    "a header",
    (targetUrl) => ({ "/": createPageRoute(WELL_KNOWN, createLinkHeader(targetUrl)), [WELL_KNOWN]: null }),
    "link-elsewhere",
  ],
  ["the page's redirect", (targetUrl) => ({ "/": createRedirectRoute(targetUrl) }), "redirect-elsewhere"],
  ["the file's redirect", (targetUrl) => ({ [WELL_KNOWN]: createRedirectRoute(targetUrl) }), "redirect-elsewhere"],
  [
    "a second redirect",
    (targetUrl) => ({ [WELL_KNOWN]: createRedirectRoute("/m"), "/m": createRedirectRoute(targetUrl) }),
    "redirect-elsewhere",
  ],
])("%s to another origin is reported and not followed", async (_name, createRoutes, rule) => {
  const other = await startSite();
  const { findings } = await checkRoutes(createRoutes(other.url + WELL_KNOWN));
  expect(findings).toContainEqual(expect.objectContaining({ rule, message: expect.stringContaining(other.host) }));
  expect(other.requests).toEqual([]);
});

test.each([
  [{ "Content-Type": "text/plain" }, "content-type"],
  [{ "Access-Control-Allow-Origin": ["*", "*"] }, "cors-invalid"],
  [createLinkHeader("/old.json"), "link-header-target"],
  [{ Link: `${WELL_KNOWN}; rel=mcp-manifest` }, "link-header-syntax"],
])("%j gives the same finding live as pasted", async (headers, rule) => {
  const { url, findings } = await checkRoutes({ [WELL_KNOWN]: createManifestRoute(headers) });
  const { stdout } = await promisify(execFile)("curl", ["-si", "--noproxy", "*", url + WELL_KNOWN]);
  expect(findings).toMatchObject([{ rule }]);
  expect(lintManifestOrResponse(stdout).findings).toMatchObject([{ rule, message: findings[0].message }]);
});
