// The generated page code, in an existing app with cookie sessions, a CSRF token and ids in paths.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import express from "express";
import { generatePageCode } from "../../src/core/codegen/page-code.ts";
import { planSite } from "../../src/core/codegen/plan.ts";
import { toTree } from "../../src/core/json/tree.ts";
import { readOpenApi } from "../../src/core/openapi/api.ts";
import { getLaunchOptions } from "../support/browser.ts";
import { withEngine } from "../support/engines.ts";
import { createJsonRoute, serveRoutes } from "../support/loopback.ts";
import { BOOKINGS_OPENAPI } from "../support/openapi.ts";

const api = readOpenApi(BOOKINGS_OPENAPI);
const CODE = generatePageCode(planSite(toTree(api.convert(api.operations, api.base).manifest)));
const POLYFILL = readFileSync("node_modules/@w3c/webmcp-polyfill/dist/polyfill.js", "utf8");

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  async app({}, use) {
    const cancelledIds = [];
    const app = express().use(express.json());
    app.get("/", (req, res) => {
      res.cookie("sid", "ada").set("Content-Security-Policy", "default-src 'self'");
      const polyfill = "polyfill" in req.query ? '<script src="/polyfill.js"></script>' : "";
      res.send(
        `<!doctype html><meta name="csrf-token" content="t0">${polyfill}<script type="module" src="/tools.js"></script>`,
      );
    });
    app.get("/tools.js", (_req, res) => res.type("js").send(CODE));
    app.get("/polyfill.js", (_req, res) => res.type("js").send(POLYFILL));
    app.use("/api", (req, res, next) => {
      if (req.get("Cookie") === "sid=ada" && req.get("X-CSRF-Token") === "t0") next();
      else res.status(403).json({ reason: "Bad token." });
    });
    app.get("/api/bookings", (req, res) => res.json({ from: req.query.from }));
    app.patch("/api/bookings/:id", (req, res) => res.json({ ...req.params, query: req.query, body: req.body }));
    app.delete("/api/bookings/:id", (req, res) => {
      cancelledIds.push(req.params.id);
      res.status(204).end();
    });
    const server = app.listen(0, "127.0.0.1");
    await once(server, "listening");
    await use({ url: `http://127.0.0.1:${server.address().port}/`, cancelledIds });
    server.close().closeAllConnections();
  },
});

/** Runs in the page, on the draft's API or on Firefox's prototype. */
async function callTool(name, input) {
  if (!document.modelContext) return JSON.parse(JSON.stringify(await navigator.modelContext.invokeTool(name, input)));
  const tool = (await document.modelContext.getTools()).find((entry) => entry.name === name);
  window.callController = new AbortController();
  return JSON.parse(await document.modelContext.executeTool(tool, input, { signal: window.callController.signal }));
}
const createCaller = (page) => (name, input) => page.evaluate(`(${callTool})(...${JSON.stringify([name, input])})`);

async function expectToolResults(page, call, app) {
  expect(await call("listBookings", { from: "2027-03-01" })).toEqual({ from: "2027-03-01" });
  expect(await call("changeBooking", { id: "a/b?c", notify: true, guests: 2 })).toEqual({
    id: "a/b?c",
    query: { notify: "true" },
    body: { guests: 2 },
  });
  expect(await call("changeBooking", { guests: 2 })).toEqual({ isError: true, error: expect.stringMatching(/\bid\b/) });
  const pendingCancellation = call("cancelBooking", { id: "7" });
  await expect.poll(() => page.evaluate(() => document.querySelector("dialog")?.open)).toBe(true);
  await page.click("dialog button:last-of-type");
  expect([await pendingCancellation, app.cancelledIds]).toEqual([{ done: true }, ["7"]]);

  await page.evaluate(() => document.querySelector("meta").remove());
  expect(await call("listBookings", {})).toEqual({ isError: true, error: 'HTTP 403: {"reason":"Bad token."}' });
}

test("the tools work in Chromium @root-only", async ({ page, app }) => {
  await page.goto(app.url);
  await expectToolResults(page, createCaller(page), app);
});

test("the tools work on the polyfill, and the code does nothing without the API @root-only", async ({
  playwright,
  app,
}) => {
  await using browser = await playwright.chromium.launch(getLaunchOptions({ webmcp: false }));
  const page = await browser.newPage();
  const warnings = [];
  page.on("pageerror", (error) => warnings.push(error.message));
  page.on("console", (message) => message.type() === "warning" && warnings.push(message.text()));
  await page.goto(app.url);
  expect([await page.evaluate(() => "modelContext" in document), warnings]).toEqual([false, []]);
  await page.goto(`${app.url}?polyfill`);
  await expectToolResults(page, createCaller(page), app);
});

test("the tools work in Firefox with its preferences @root-only", ({ app }) =>
  withEngine("Firefox", { webmcp: true, baseURL: app.url }, async (tab) => {
    await tab.goto("/");
    await expectToolResults(tab, (name, input) => tab.evaluate(callTool, name, input), app);
  }));

test("the dialog shows the call as text, and only Allow lets one call through @root-only", async ({ page, app }) => {
  await page.clock.install();
  await page.goto(app.url);
  const cancelBooking = () => createCaller(page)("cancelBooking", { id: "<b>7" });
  const dialog = page.getByRole("dialog", { name: "Let the agent do this: Cancel a booking?" });
  const dismissals = [
    [() => page.getByRole("button", { name: "Cancel" }).click(), "declined"],
    [() => page.keyboard.press("Escape"), "declined"],
    [() => page.keyboard.press("Enter"), "declined"],
    [() => page.clock.fastForward("00:26"), "did not respond"],
  ];
  for (const [dismissDialog, reason] of dismissals) {
    const pendingCall = cancelBooking();
    await expect(dialog).toContainText("id: <b>7");
    expect((await cancelBooking()).error).toContain("Another call is waiting");
    await dismissDialog();
    expect((await pendingCall).error).toContain(reason);
  }
  const aborted = cancelBooking().catch(() => "aborted");
  await expect(dialog).toBeVisible();
  await page.evaluate(() => window.callController.abort());
  await expect(dialog).toHaveCount(0);
  expect([await aborted, app.cancelledIds]).toEqual(["aborted", []]);
});

test("showChange runs after writes only, and its error does not fail the call @root-only", async ({ page, app }) => {
  const editedCode = CODE.replace("function showChange() {", '$& document.title += "x"; throw new Error("No list");');
  await page.route("**/tools.js", (route) => route.fulfill({ body: editedCode, contentType: "text/javascript" }));
  await page.goto(app.url);
  await createCaller(page)("listBookings", {});
  expect(await createCaller(page)("changeBooking", { id: "1", guests: 2 })).toMatchObject({ id: "1" });
  await expect(page).toHaveTitle("x");
});

test.describe("against a server's redirects and responses @root-only", () => {
  const inputSchema = { type: "object", properties: { path: { type: "string" } } };
  const tools = ["GET", "POST", "PUT", "DELETE"].map((method) => ({
    name: method,
    description: "Sends a request.",
    endpoint: "/{path}",
    annotations: { consequentialHint: false },
    method,
    inputSchema,
  }));
  const redirectTo = (status, Location) => createJsonRoute(status, "", { Location });
  const toError = (pattern) => ({ isError: true, error: expect.stringMatching(pattern) });

  async function openSite(page, routes) {
    const site = await serveRoutes({
      "/": '<!doctype html><meta name="csrf-token" content="t0"><script type="module" src="/tools.js"></script>',
      "/tools.js": generatePageCode(planSite(toTree({ tools }))),
      ...routes,
    });
    await page.goto(site.url);
    return { ...site, call: (method, path) => createCaller(page)(method, { path }) };
  }

  test("a redirected write is neither repeated nor reported as a success", async ({ page }) => {
    using site = await openSite(page, {
      "/301": redirectTo(301, "/target"),
      "/302": redirectTo(302, "/target"),
      "/308": redirectTo(308, "/created"),
      "/target": createJsonRoute(200, { ok: true }),
      "/created": createJsonRoute(201, { id: 1 }),
    });
    for (const status of ["301", "302"]) {
      for (const method of ["POST", "PUT", "DELETE"]) {
        expect(await site.call(method, status)).toMatchObject(toError(/redirected.*may have processed the request/));
      }
      expect(await site.call("GET", status)).toEqual({ ok: true });
    }
    expect(site.requests.filter(({ path, method }) => path === "/target" && method !== "GET")).toEqual([]);
    expect(await site.call("POST", "308")).toEqual({ id: 1 });
  });

  test("the CSRF token does not follow a redirect to another origin", async ({ page }) => {
    const cors = { "Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "*" };
    using other = await serveRoutes({ "/target": createJsonRoute(200, {}, cors) });
    using site = await openSite(page, { "/away": redirectTo(307, `${other.url}/target`) });
    for (const { name } of tools) expect(await site.call(name, "away")).toMatchObject(toError(/redirect/));
    expect(other.requests).toEqual([]);
  });

  test("a response reaches the agent unchanged, or as an error that names the cause", async ({ page }) => {
    const latin1 = Buffer.from("Müller", "latin1");
    const cases = {
      id: [createJsonRoute(200, '{"id":1234567890123456789}'), { id: "1234567890123456789" }],
      latin1: [createJsonRoute(200, latin1, { "Content-Type": "text/csv; charset=ISO-8859-1" }), { result: "Müller" }],
      undeclared: [createJsonRoute(200, latin1, { "Content-Type": "text/csv" }), toError(/wrong charset/)],
      large: [createJsonRoute(200, `"${"x".repeat(3_000_000)}"`), toError(/succeeded.*over 1 MB/)],
      job: [redirectTo(202, "/jobs/1"), { accepted: true, _http: { status: 202, location: "/jobs/1" } }],
      scope: [createJsonRoute(403, "", { "WWW-Authenticate": "Bearer scope=write" }), toError(/Bearer scope=write/)],
      reset: [(_, response) => void response.destroy(), toError(/may have processed the request/)],
      truncated: [
        (_, response) => void response.write("{", () => response.destroy()),
        toError(/may have processed the request/),
      ],
    };
    const routes = Object.entries(cases).map(([path, [route]]) => [`/${path}`, route]);
    using site = await openSite(page, Object.fromEntries(routes));
    for (const [path, [, expected]] of Object.entries(cases)) expect(await site.call("POST", path)).toEqual(expected);
  });
});
