// Finding, launching and closing the browser, and pages that never become idle.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { getBrowserFlags } from "../../../src/node/browser/driver/browser-session.ts";
import { getBrowserExecutablePaths } from "../../../src/node/browser/driver/find-browser.ts";
import { createLoopbackBrowser, createRegistration, createTempDirectory, runInspect } from "../../support/inspect.ts";
import { createJsonRoute, serveRoutes } from "../../support/loopback.ts";
import { runCommand, startCommand } from "../../support/run-command.ts";

/** Each browser process has the profile path, which is in `directory`, in its arguments. */
const listProcesses = ({ directory }) =>
  execFileSync("ps", ["-A", "-ww", "-o", "args"], { encoding: "utf8" })
    .split("\n")
    .filter((line) => line.includes(directory));

async function expectCleanedUp(browser) {
  await expect.poll(() => listProcesses(browser), { timeout: 20_000 }).toEqual([]);
  expect(readdirSync(browser.directory)).toEqual(["browser"]);
}

test.each([
  ["an infinite loop", "<script>for (;;);</script>", /Timed out after 5 s.*infinite loop/],
  ["a server that never responds", () => {}, /Timed out after 5 s. No response from/],
  ["an open fetch", `<script>${createRegistration("hours")}; fetch("/stuck")</script>`, /still open: \S+\/stuck\./],
  ["an open script on a page with no tools", '<script async src="/stuck"></script>', /still open: \S+\/stuck\./],
  ["an error status", createJsonRoute(503, "Down", { "Content-Type": "text/html" }), /returned HTTP 503/, "50"],
  ["a download", createJsonRoute(200, "x", { "Content-Disposition": "attachment" }), /not a page/, "50"],
])("%s exits 2 with the cause, and leaves no process or profile", async (_, page, message, seconds = "5") => {
  using browser = createLoopbackBrowser();
  using site = await serveRoutes({ "/": page, "/stuck": () => {} });
  expect(await runInspect([site.url, "--timeout", seconds], browser)).toMatchObject({
    status: 2,
    error: expect.stringMatching(message),
  });
  await expectCleanedUp(browser);
});

test("a renderer crash is one line and exit 2", async () => {
  using browser = createLoopbackBrowser("--js-flags=--max-old-space-size=32");
  using site = await serveRoutes({ "/": "<script>for (const all = []; ; ) all.push(Array(1e5).fill({}))</script>" });
  const { status, stdout, stderr } = await runCommand(["inspect", "--timeout", "50", site.url], browser);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(/^.*renderer process crashed.*\n$/);
  await expectCleanedUp(browser);
});

test.each(["SIGINT", "SIGTERM"])("%s also terminates the browser", async (signal) => {
  using browser = createLoopbackBrowser();
  const requested = Promise.withResolvers();
  using site = await serveRoutes({ "/": () => requested.resolve() });
  const { child, ended } = startCommand(["inspect", site.url, "--timeout", "300"], browser);
  await requested.promise;
  expect(listProcesses(browser)).not.toEqual([]);
  child.kill(signal);
  expect(await ended).toMatchObject({ signal });
  await expectCleanedUp(browser);
});

test("a missing or broken browser, or an invalid storage state, gets a message that names the cause", async () => {
  using site = await serveRoutes();
  using fixtures = createTempDirectory({
    broken: "#!/bin/sh\necho 'libnss3.so: not found' >&2\n",
    "state.json": '{"cookies": secret',
  });
  const getError = async (name, ...args) =>
    (await runInspect([site.url, ...args], { env: { CHROMIUM: fixtures.getPath(name) } })).error;
  expect(await getError("absent")).toMatch(/^CHROMIUM must name/);
  expect(await getError("broken")).toMatch(/exited unexpectedly \(libnss3.so: not found\)/);
  expect(await getError("broken", "--storage-state", fixtures.getPath("state.json"))).toMatch(
    /is not a storage state(?!.*secret)/,
  );
  expect(await getError("broken", "--cookie", "secret")).toMatch(/^Invalid --cookie value/);
});

test("the sandbox is off only for root", () => {
  expect(getBrowserFlags("profile", false).join(" ")).not.toContain("sandbox");
  expect(getBrowserFlags("profile", true)).toContain("--no-sandbox");
});

test.each([
  ["linux", { PATH: "/bin:/snap/bin" }, ["/bin/google-chrome", "/snap/bin/chromium", "/bin/microsoft-edge"]],
  [
    "darwin",
    { HOME: "/Users/a" },
    [
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
      "/Users/a/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    ],
  ],
  [
    "win32",
    { PROGRAMFILES: "C:\\P", "PROGRAMFILES(X86)": "C:\\P86" },
    ["C:\\P\\Google\\Chrome\\Application\\chrome.exe", "C:\\P86\\Microsoft\\Edge\\Application\\msedge.exe"],
  ],
])("prefers Chrome to Edge on %s", (platform, env, paths) => {
  expect(getBrowserExecutablePaths(platform, env).filter((path) => paths.includes(path))).toEqual(paths);
  expect(getBrowserExecutablePaths(platform, { ...env, CHROMIUM: "/my/browser" })).toEqual(["/my/browser"]);
});
