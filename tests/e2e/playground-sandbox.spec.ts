import { createSocket } from "node:dgram";
import { once } from "node:events";
import { globSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import sirv from "sirv";
import { testInOtherEngines } from "../support/engines.ts";
import { createToolCode, removeExpectedCspErrors, test } from "../support/playground.ts";
import { expect } from "../support/site.ts";

/** Serves the site without its response headers, and records each HTTP request and UDP packet. */
async function serveWithoutHeaders(siteRoot) {
  const { base } = JSON.parse(readFileSync(`${siteRoot}/_hosting/site.json`, "utf8"));
  const serveFile = sirv(siteRoot);
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    request.url = request.url.slice(base.length - 1);
    serveFile(request, response);
  }).on("upgrade", ({ url }) => requests.push(url));
  const socket = createSocket("udp4").on("message", () => requests.push("probe by UDP"));
  await Promise.all([once(server.listen(0, "127.0.0.1"), "listening"), once(socket.bind(0, "127.0.0.1"), "listening")]);
  return {
    url: `http://127.0.0.1:${server.address().port}${base}`,
    udpPort: socket.address().port,
    getProbeRequests: () => requests.filter((url) => url.includes("probe")),
    [Symbol.dispose]() {
      server.close().closeAllConnections();
      socket.close();
    },
  };
}

/** Returns a page that tries each way to leave the sandbox, and logs the names of those that did not throw. */
function createIsolationTestPage({ url: siteUrl, udpPort }) {
  const url = `${siteUrl}probe`;
  const promisifyCode = (expression, event = "onload") =>
    `new Promise((${event}, onerror) => Object.assign(${expression}, { ${event}, onerror }))`;
  const webRtcCode = `const connection = new RTCPeerConnection({ iceServers: [{ urls: 'stun:127.0.0.1:${udpPort}' }] }); connection.createDataChannel(''); connection.setLocalDescription()`;
  const attempts = {
    nothing: "0",
    xhr: promisifyCode(
      `(() => { const x = new XMLHttpRequest(); x.open("GET", "${url}"); setTimeout(() => x.send()); return x; })()`,
    ),
    webSocket: promisifyCode(`new WebSocket("${url}")`, "onopen"),
    eventSource: promisifyCode(`new EventSource("${url}")`, "onopen"),
    image: promisifyCode(`Object.assign(new Image(), { src: "${url}" })`),
    dynamicImport: `import("${url}" + "")`,
    font: `new FontFace("x", "url(${url})").load()`,
    worker: `new Promise((resolve, reject) => {
      const code = 'fetch("${url}", { mode: "no-cors" }).then(() => true, () => false).then(postMessage)';
      new Worker(URL.createObjectURL(new Blob([code]))).onmessage = ({ data }) => (data ? resolve() : reject());
    })`,
    webRtc: `(() => { ${webRtcCode} })()`,
    popUp: `window.open("${url}").closed`,
    siteDocument: "top.document",
    siteStorage: "top.localStorage",
    siteDrafts: "localStorage.key(0).length",
    files: "navigator.storage.getDirectory()",
  };
  return `<link rel="stylesheet" href="${url}"><link rel="prefetch" href="${url}"><script src="${url}"></script>
<iframe src="${url}"></iframe><iframe srcdoc="<script>${webRtcCode}</script>"></iframe>
<a href="${url}" ping="${url}">Link</a><form action="${url}"></form>
<script type="module">
  const succeeded = [];
  await fetch("${url}");
  navigator.sendBeacon("${url}");
  document.links[0].click();
  document.forms[0].submit();
  ${Object.entries(attempts)
    .map(([name, code]) => `try { await (${code}); succeeded.push("${name}"); } catch {}`)
    .join("\n")}
  console.log("Reached:", succeeded.join(), "from", origin);
</script>`;
}

test("without response headers, the sandbox still blocks every request, including to the site's host", async ({
  playground,
  siteRoot,
  pageErrors,
}) => {
  using host = await serveWithoutHeaders(siteRoot);
  await playground.open(`${host.url}playground/`);
  await playground.runCode(createIsolationTestPage(host));
  await expect(playground.log.locator(".entry-log span")).toHaveText("Reached: nothing from null");
  await expect(playground.log).toContainText("was not followed");
  await expect(playground.log).toContainText("The form was not submitted");

  await playground.runCode(`location.href = "${host.url}manifest/?probe";`);
  await expect(playground.status).toContainText("which unregistered its tools");
  expect(host.getProbeRequests()).toEqual([]);
  removeExpectedCspErrors(pageErrors);
});

test("the frame's file runs nothing when it is not sandboxed", async ({ page, siteRoot }) => {
  const [file] = globSync("sandbox-*.html", { cwd: `${siteRoot}/playground` });
  await page.goto(`playground/${file}`);
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement("iframe"), { srcdoc: document.head.innerHTML })),
  );
  await expect.poll(() => page.frames()[1]?.evaluate(() => document.scripts.length)).toBe(1);
  for (const frame of page.frames()) expect(await frame.evaluate(() => onmessage)).toBeNull();
});

test("an endless loop is stopped with its line, and does not restart on reload @root-only", async ({
  page,
  playground,
}) => {
  const { status, log } = playground;
  const code =
    'for (let i = 0; i < 2; i++)\nwhile (true) try {\nfor (const j of [1, 2]) console.log("line", j); } catch {}';
  await playground.open();
  await playground.runCode(code);
  await expect(status).toHaveText("Execution stopped: the loop at line 2 blocked the event loop for 3 s. Line 2");
  await expect(log).toContainText("Console output over 100 lines per second is dropped.");
  expect(await log.locator("p").count()).toBeLessThanOrEqual(300);

  await page.reload();
  await expect(status).toHaveText("Draft restored. Press Run.");
  await expect(page.locator(".cm-content")).toContainText("while (true)");
  await expect(log).toBeEmpty();
});

test("other hangs leave the playground usable @root-only", async ({ playground }) => {
  const { status, button } = playground;
  await playground.open();
  await playground.runCode(`\n${createToolCode("async execute() { for (;;) await 0; }")}`);
  await expect(playground.tools).toContainText("A demo.");
  await button("Call tool").click();
  await expect(status).toContainText("the loop at line 2 blocked the event loop for 3 s. Line 2");

  await playground.runCode(
    'for (;;) document.modelContext.registerTool({ name: "n" + Math.random(), description: "Many.", execute() {} });',
  );
  await expect(status).toContainText("at most 1,000 tools. Line 1");

  // Code passed to `eval` is not instrumented. Stop works because Chromium runs the frame in its own process.
  await playground.runCode('eval("for (;;);")');
  await expect(status).toContainText("Not responding");
  await button("Stop").click();
  await expect(status).toHaveText("Stopped.");

  await playground.menu.selectOption("cart.html");
  await button("Call tool").click();
  await playground.expectResult({ items: { Shoes: 1 }, total: 89 });
});

testInOtherEngines(
  "the playground calls a tool, reports an error's line, stops a loop and blocks requests",
  async ({ tab }) => {
    using host = await serveWithoutHeaders("dist");
    async function runCode(code) {
      await tab.click(".editor:not([hidden])");
      await tab.press("Control", "a");
      await tab.evaluate((text) => document.execCommand("insertText", false, text), code);
      await tab.click("#run");
    }
    const expectText = (selector, text) => expect.poll(() => tab.text(selector), { timeout: 30_000 }).toMatch(text);

    await tab.goto(`${host.url}playground/`);
    await tab.click("#tools .primary");
    await expectText(".outcome", /"total": 89/);
    await expect.poll(() => tab.evaluate(() => document.querySelector("#script").hidden)).toBe(true);

    await runCode("<p>\n<script type=module>\n}\nawait 1;</script>");
    await expectText("#run-status", /SyntaxError.*(Unexpected token|'}').*Line 3/);
    await runCode("<p>\n<script>\nmissing();</script>");
    await expectText("#run-status", /ReferenceError.*missing.*Line 3/);
    await runCode("\nwhile (true) {}");
    await expectText("#run-status", /the loop at line 2 blocked the event loop for 3 s.*Line 2/);
    await runCode(`location.href = "${host.url}manifest/?probe";`);
    await expectText("#run-status", /unregistered its tools/);
    await runCode(createIsolationTestPage(host));
    await expectText("#activity", /Reached: nothing from null/);
    expect(host.getProbeRequests()).toEqual([]);
  },
);
