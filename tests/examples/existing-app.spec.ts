import { execFile } from "node:child_process";
import { symlinkSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { getExamplePath } from "../support/examples.ts";
import { createLoopbackBrowser } from "../support/inspect.ts";
import { CLI } from "../support/run-command.ts";
import { PASSWORD, startStore } from "../support/store.ts";
import { canSkipExecutable } from "../support/web-servers.ts";
import { createExpectedFailure, expect, expectTools, test } from "./fixtures.ts";
import { ALL_RUNTIMES, describeInRuntimes, expectText } from "./runtimes.ts";

const TOOLS = ["list_bookings", "set_guests"];

let app = null;
test.beforeEach(async () => {
  for (const name of ["bookings.html", "bookings.js", "register-tool.js"]) getExamplePath(`recipes/app/${name}`);
  app = await startStore({}, getExamplePath("recipes/app/server.mjs"));
});
test.afterEach(() => app.close());

async function signIn(page) {
  await page.type("[name=password]", PASSWORD);
  await page.click("#sign-in button");
  await expectText(page, "ul", "Guests on 2027-03-10");
}

describeInRuntimes(
  (_runtime, it) =>
    it("the booking app's tools act as the visitor, and follow the route and the session", async ({ page, agent }) => {
      await page.goto(app.url);
      await agent.expectTools([]);
      await signIn(page);
      await agent.expectTools(TOOLS);

      if (agent.hasApi) {
        const firstPage = await agent.call("list_bookings");
        const secondPage = await agent.call("list_bookings", { cursor: firstPage.next_cursor });
        expect(firstPage.bookings).toHaveLength(10);
        expect(secondPage).toEqual({ bookings: ["bk-11", "bk-12"].map((id) => expect.objectContaining({ id })) });
        expect(await agent.call("set_guests", { id: "bk-2", guests: 5 })).toMatchObject({ id: "bk-2", guests: 5 });
        expect(await page.evaluate(() => document.getElementById("bk-2").value)).toBe("5");
        expect(await agent.call("set_guests", { id: "bk-2", guests: 9 })).toEqual(
          createExpectedFailure(/422.*from 1 to 8/),
        );
      }

      async function expectUnregistered() {
        if (agent.canUnregister) return agent.expectTools([]);
        await expect.poll(() => agent.call("list_bookings")).toEqual(createExpectedFailure(/no longer available/));
      }
      await page.click("[href='#/help']");
      await expectUnregistered();
      await page.click("[href='#/']");
      await expectText(page, "ul", "Guests on");
      await agent.expectTools(TOOLS);
      if (agent.hasApi) expect((await agent.call("list_bookings")).bookings).toHaveLength(10);
      await page.click("#sign-out");
      await expectUnregistered();
    }),
  ALL_RUNTIMES,
);

test("the CI script passes with both tools, and fails when it cannot sign in", async () => {
  const script = getExamplePath("recipes/app/inspect.sh");
  test.skip(canSkipExecutable("sh"));
  using fixture = createLoopbackBrowser();
  symlinkSync(CLI, fixture.getPath("webmcp-spec-browser"));
  const env = { ...fixture.env, PATH: fixture.directory + path.delimiter + process.env.PATH, APP_URL: app.url };
  const runScript = (PASSWORD) => promisify(execFile)("sh", [script], { env: { ...env, PASSWORD } });
  expect((await runScript(PASSWORD)).stdout).toMatch(/list_bookings.*set_guests/s);
  await expect(runScript("wrong")).rejects.toMatchObject({ code: expect.any(Number) });
});

test.describe("the booking app, signed in", () => {
  const setGuests = (page, id = "bk-1") => page.webmcp.callTool("set_guests", { id, guests: 3 });

  test.beforeEach(async ({ page }) => {
    await page.goto(app.url);
    await signIn(page);
    await expectTools(page, TOOLS);
  });

  test("an id that would name another path sends no request", async ({ page }) => {
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    for (const id of ["..", "", "../sign-out", "bk-1?x", "%2e%2e", 7, null]) {
      expect(await setGuests(page, id)).toEqual(createExpectedFailure(/^Send id/));
    }
    expect(requests.filter((url) => url.includes("/api"))).toEqual([]);
  });

  test("a change without the CSRF token is rejected", async ({ page }) => {
    await page.locator("[name=csrf-token]").evaluate((meta) => meta.setAttribute("content", "stale"));
    expect(await setGuests(page)).toEqual(createExpectedFailure(/^HTTP 403/));
  });

  test("an expired session unregisters the tools, and the call still returns the cause", async ({ page }) => {
    await page.context().clearCookies();
    expect(await setGuests(page)).toEqual(createExpectedFailure(/401.*sign in/));
    await expectTools(page, []);
  });

  test("a redirected change is not repeated at the new URL", async ({ page }) => {
    const headers = { Location: "/api/bookings/bk-2" };
    await page.route("**/api/bookings/bk-1", (route) => route.fulfill({ status: 302, headers }));
    expect(await setGuests(page)).toEqual(createExpectedFailure(/may have been made/));
    expect((await page.webmcp.callTool("list_bookings", {})).bookings[1]).toMatchObject({ id: "bk-2", guests: 2 });
  });

  test("a 2xx response need not be JSON, but HTML is an error", async ({ page }) => {
    for (const [response, expected] of [
      [{ status: 204 }, { done: true }],
      [{ contentType: "text/plain", body: "OK" }, { done: true }],
      [{ contentType: "text/html", body: "<h1>Sign in</h1>" }, createExpectedFailure("Expected JSON, got HTML.")],
    ]) {
      await page.route("**/api/**", (route) => route.fulfill(response), { times: 1 });
      expect(await page.webmcp.callTool("list_bookings", {})).toEqual(expected);
    }
  });

  test("the page's input makes the same change as the tool", async ({ page }) => {
    await page.getByLabel("Guests on 2027-03-10").fill("4");
    await page.keyboard.press("Tab");
    await expect.poll(async () => (await page.webmcp.callTool("list_bookings", {})).bookings[0].guests).toBe(4);
  });
});

test("a key authorizes only the booking endpoints, and none does while API_KEY is unset", async () => {
  const getStatus = async ({ url }, method, path, key) => {
    const headers = { "Content-Type": "application/json", ...(key !== undefined && { "X-API-Key": key }) };
    return (await fetch(new URL(path, url), { method, headers, body: '{"guests":3}' })).status;
  };
  const startApp = (API_KEY) => startStore({ API_KEY }, getExamplePath("recipes/app/server.mjs"));
  const [appWithKey, appWithoutKey] = [await startApp("right"), await startApp("")];
  const statuses = [
    await getStatus(appWithKey, "PATCH", "/api/bookings/bk-1", "right"),
    await getStatus(appWithKey, "PATCH", "/api/bookings/bk-1", "wrong"),
    await getStatus(appWithKey, "PATCH", "/api/bookings/bk-1"),
    await getStatus(appWithKey, "POST", "/api/sign-out", "right"),
    await getStatus(appWithoutKey, "PATCH", "/api/bookings/bk-1", ""),
  ];
  await Promise.all([appWithKey.close(), appWithoutKey.close()]);
  expect(statuses).toEqual([200, 401, 401, 403, 401]);
});
