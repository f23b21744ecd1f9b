// The requests that `inspect URL` causes, waits for and authenticates, in real Chromium.
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, test } from "vitest";
import { createLoopbackBrowser, createRegistration, runInspect } from "../../support/inspect.ts";
import { createJsonRoute, serveRoutes } from "../../support/loopback.ts";

const browser = createLoopbackBrowser();
afterAll(browser[Symbol.dispose]);
const inspectUrl = (url, ...args) => runInspect([url, ...args], browser);
const createPage = (code = "") => `<script type="module">${createRegistration("hours")}; ${code}</script>`;
const getRequestedPaths = ({ requests }) => requests.map(({ path }) => path).filter((path) => path !== "/favicon.ico");

test("timers run in real time, unload listeners do not run, and the watch time is reported", async () => {
  const code = `
    setInterval(() => fetch("/save?" + Date.now(), { method: "PUT" }), 5000);
    setTimeout(() => (location = "/sign-out"), 600_000);
    for (const type of ["pagehide", "beforeunload", "visibilitychange"]) addEventListener(type, () => navigator.sendBeacon("/leave"));`;
  using site = await serveRoutes({ "/": createPage(code) });
  const startMs = Date.now();
  const { status, notes, page } = await inspectUrl(site.url, "--cookie", "session=1");
  const paths = getRequestedPaths(site);
  expect(paths.filter((path) => path !== "/save")).toEqual(["/"]);
  expect(paths.length - 1).toBeLessThanOrEqual((Date.now() - startMs) / 5000);
  expect(notes.join()).toMatch(new RegExp(`Watched the page for ${(page.watchedMs / 1000).toFixed(1)} s.*--wait`));
  expect(status).toBe(0);
});

test("a dialog stays open, so the code after it sends nothing", async () => {
  using site = await serveRoutes({ "/": createPage('if (!confirm("Keep?")) fetch("/draft", { method: "DELETE" })') });
  expect(await inspectUrl(site.url)).toMatchObject({ status: 2, error: expect.stringContaining('confirm("Keep?")') });
  expect(getRequestedPaths(site)).toEqual(["/"]);
});

test("waits for repeated requests, a slow response and a slow body", async () => {
  const code = `for (let i = 0; i < 5; i++) await (await fetch("/graphql")).text();
    await (await fetch("/slow")).text();
    await (await fetch("/slow-body")).text();
    ${createRegistration("bad name")}`;
  using site = await serveRoutes({
    "/": createPage(code),
    "/graphql": () => sleep(100, "{}"),
    "/slow": () => sleep(2200, "{}"),
    "/slow-body": (_, response) => response.write(" ") && sleep(500, "{}"),
  });
  expect(await inspectUrl(site.url)).toMatchObject({ status: 1, rules: ["tool-name-invalid"] });
});

test("lists the open requests that it does not wait for", async () => {
  const code = 'fetch("/unread"); fetch("/events").then((it) => it.text()); fetch("/long-poll");';
  const createStream = (type) => (_, response) => void response.writeHead(200, { "Content-Type": type }).write(" ");
  using site = await serveRoutes({
    "/": createPage(code),
    "/unread": createStream("application/json"),
    "/events": createStream("text/event-stream"),
    "/long-poll": () => {},
  });
  const { status, notes } = await inspectUrl(site.url, "--ignore-request", "/long-poll");
  expect(notes.join()).toMatch(/not waited for.*\/unread, .*\/events, .*\/long-poll/);
  expect(status).toBe(0);
});

test("inspects a page with 100 frames", { timeout: 180_000 }, async () => {
  using site = await serveRoutes({ "/": createPage() + '<iframe src="/frame"></iframe>'.repeat(100), "/frame": "f" });
  expect(await inspectUrl(site.url, "--timeout", "150")).toMatchObject({ status: 0, names: ["hours"] });
});

test("a redirect to a sign-in page exits 2, although that page has a tool", async () => {
  using site = await serveRoutes({
    "/account": createJsonRoute(302, "", { Location: "/enter" }),
    "/enter": `${createPage()}<input type="password">`,
  });
  const { status, results } = await inspectUrl(`${site.url}/account`, `${site.url}/enter`);
  expect(results).toMatchObject([{ error: expect.stringMatching(/sign-in page.*--cookie/) }, { valid: true }]);
  expect(status).toBe(2);
});

test("keeps the tools and findings of a page that navigates away", async () => {
  const form = '<form toolname="find" tooldescription="Finds a product. Returns it."><button>Go</button></form>';
  using site = await serveRoutes({
    "/": form + createPage(`${createRegistration("bad name")}; setTimeout(() => (location = "/next"), 200)`),
    "/immediate": createPage('location = "/next"'),
    "/next": createPage(),
  });
  const { results, rules } = await inspectUrl(site.url, `${site.url}/immediate`);
  expect(results.map(({ tools }) => tools.map(({ name, previousPage }) => [name, previousPage]))).toEqual([
    [
      ["find", `${site.url}/`],
      ["hours", `${site.url}/`],
      ["hours", undefined],
    ],
    [
      ["hours", `${site.url}/immediate`],
      ["hours", undefined],
    ],
  ]);
  expect(rules).toEqual(["tool-name-invalid"]);
});

test("a frame that requires HTTP authentication does not block the page", async () => {
  using site = await serveRoutes({
    "/": `${createPage()}<iframe src="/private"></iframe>`,
    "/private": createJsonRoute(401, "Denied", { "WWW-Authenticate": 'Basic realm="private"' }),
  });
  expect(await inspectUrl(site.url)).toMatchObject({ status: 0, names: ["hours"] });
});

test("sends HTTP Basic credentials from the environment to the target's origin only", async () => {
  const authorization = `Basic ${Buffer.from("staging:pä:ss").toString("base64")}`;
  const challenge = createJsonRoute(401, "Denied", {
    "WWW-Authenticate": 'Basic realm="staging"',
    "Content-Type": "text/html",
  });
  const requireAuth = (body) => (request, response) =>
    request.headers.authorization === authorization ? body : challenge(request, response);
  using other = await serveRoutes({ "/": challenge });
  using site = await serveRoutes({
    "/": requireAuth(`<script src="/tools.js"></script><iframe src="${other.url}"></iframe><img src="/away">`),
    "/tools.js": requireAuth(createRegistration("hours")),
    "/away": createJsonRoute(302, "", { Location: other.url }),
  });
  const inspectWithPassword = (password) =>
    runInspect([site.url], { env: { ...browser.env, BASIC_AUTH_USERNAME: "staging", BASIC_AUTH_PASSWORD: password } });

  expect(await inspectWithPassword("pä:ss")).toMatchObject({ status: 0, names: ["hours"] });
  expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
  expect((await inspectWithPassword("wrong")).error).toMatch(/HTTP 401\. Check BASIC_AUTH_USERNAME/);
  expect((await inspectUrl(site.url)).error).toMatch(/HTTP 401\..* set BASIC_AUTH_USERNAME/);
});
