// What `inspect` reports about a page in real Chromium.
import { generateKeyPairSync, sign } from "node:crypto";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "esbuild";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { createLoopbackBrowser, createRegistration, createTempDirectory, runInspect } from "../../support/inspect.ts";
import { createJsonRoute, serveRoutes } from "../../support/loopback.ts";
import { runCommand } from "../../support/run-command.ts";
import { startStore } from "../../support/store.ts";

const browser = createLoopbackBrowser();
afterAll(browser[Symbol.dispose]);
const inspectUrl = (url, ...args) => runInspect([url, ...args], browser);
const toScriptTag = (code) => `<script>${code}</script>`;
const createHtmlRoute = (headers, body) => createJsonRoute(200, body, { "Content-Type": "text/html", ...headers });

test("the example store passes --strict, with its tools printed as an agent sees them", async () => {
  const store = await startStore();
  onTestFinished(store.close);
  const { status, stdout } = await runCommand(["inspect", "--strict", "--timeout", "50", store.url], browser);
  expect(stdout).toMatch(/lists 3 tools:\n {2}check_stock\(sku: string\)\n/);
  expect(stdout).toMatch(/script at http:\S+\/in-page\/search-products\.js:\d+:\d+, readOnlyHint/);
  expect(stdout).toMatch(/note: The page has no origin-trial token.*\nValid\./);
  expect(status).toBe(0);
});

test("reports the old entry point in a feature test, and the code that the test skips", async () => {
  using site = await serveRoutes({
    "/": '<script src="/old.js"></script><script src="/hidden.js"></script><script src="/gone.js"></script>',
    "/old.js": 'if ("modelContext" in navigator) {\n  navigator.modelContext.provideContext({ tools: [] });\n}',
    "/hidden.js": '\n\nwindow[atob("bmF2aWdhdG9y")][["model", "Context"].join("")]?.anything();',
  });
  const { status, locations, notes } = await inspectUrl(site.url);
  expect(locations).toEqual([
    ":0 no-page-tools",
    "hidden.js:3 old-entry-point",
    "old.js:1 old-entry-point",
    "old.js:2 removed-method",
  ]);
  expect(notes).toContain(`Scripts that did not load: ${site.url}/gone.js (404)`);
  expect(status).toBe(1);
});

test("explains rejections that the page catches, and allows a tool to be unregistered and registered again", async () => {
  const code = `const register = (tool, options) => document.modelContext?.registerTool(tool, options).catch(() => {});
    const tool = (name) => JSON.parse(JSON.stringify({ name, description: "Looks up the opening hours. Returns them by day." }));
    const withExecute = (name) => Object.assign(tool(name), { execute() {} });
    const first = new AbortController();
    register(withExecute("again"), { signal: first.signal });
    first.abort("unmounted");
    register(withExecute("again"));
    register(withExecute("twice"));
    register(withExecute("twice"));
    register(withExecute("two" + String.fromCharCode(32) + "words"));
    register(tool("idle"));
    class Tool { name = "instance"; get description() { return "Returns the opening hours."; } execute() {} }
    register(new Tool());`;
  using site = await serveRoutes({ "/": toScriptTag(code) });
  const { names, rules } = await inspectUrl(site.url);
  expect(names).toEqual(["again", "instance", "twice"]);
  expect(rules).toEqual(["tool-field-missing", "tool-name-duplicate", "tool-name-invalid"]);
});

test("instrumentation does not change feature tests, and no tool is called and no form submitted", async () => {
  const code = `const observations = { inNavigator: "modelContext" in navigator, old: typeof navigator.modelContext,
      inApi: "provideContext" in document.modelContext, isObject: navigator instanceof Object,
      isNative: /native code/.test(document.modelContext.registerTool), reads: 0, unhandled: 0 };
    addEventListener("unhandledrejection", () => observations.unhandled++);
    const tool = { name: "a", get description() { return "Read " + ++observations.reads; }, execute: () => fetch("/called") };
    document.modelContext.registerTool(tool);
    document.modelContext.registerTool({ name: "ignored rejection", description: "d", execute() {} });
    document.modelContext.registerTool({ name: "caught rejection", description: "d", execute() {} }).catch(() => {});
    setTimeout(() => fetch("/observations", { method: "POST", body: JSON.stringify(observations) }), 300);`;
  const form = '<form action="/submitted" toolname="f" tooldescription="d" toolautosubmit></form>';
  using site = await serveRoutes({ "/": form + toScriptTag(code) });
  await inspectUrl(site.url);
  const requests = site.requests.filter(({ path }) => path !== "/favicon.ico");
  expect(requests.map(({ path }) => path)).toEqual(["/", "/observations"]);
  const expected = { inNavigator: false, old: "undefined", inApi: false, isObject: true, isNative: true };
  expect(JSON.parse(requests[1].body)).toEqual({ ...expected, reads: 1, unhandled: 1 });
});

test("detects tools registered after timers, slow data, imports and a navigation, though a stream stays open", async () => {
  const code = `new EventSource("/stream");
    fetch("/slow").then(() => ${createRegistration("after_data")});
    setTimeout(() => import("/late.js"), 400);
    setTimeout(() => ${createRegistration("after_timer")}, 800);`;
  using site = await serveRoutes({
    "/": toScriptTag('location.replace("/app" + location.hash)'),
    "/app": toScriptTag(`if (location.hash === "#/shop") { ${code} }`),
    "/stream": () => {},
    "/slow": () => sleep(700, "{}"),
    "/late.js": createRegistration("after_import"),
  });
  const { names, rules, notes } = await inspectUrl(`${site.url}/#/shop`);
  expect({ names, rules }).toEqual({ names: ["after_data", "after_import", "after_timer"], rules: [] });
  expect(notes).toContain(`The page navigated to ${site.url}/app`);
});

test("lets workers run, and is not blocked by polling or by a page that stops its own loading", async () => {
  const code = `new Worker("/worker.js").onmessage = () => ${createRegistration("after_worker")};
    setInterval(() => fetch("/poll?" + Date.now()), 100);`;
  using site = await serveRoutes({
    "/": toScriptTag(code),
    "/worker.js": "postMessage(1)",
    "/poll": () => sleep(300, "{}"),
    "/stopped": `${toScriptTag(`${createRegistration("hours")}; stop()`)}<p>Never parsed`,
  });
  const { names, results } = await inspectUrl(site.url, `${site.url}/stopped`, "--wait", "2");
  expect(names).toEqual(["after_worker", "hours"]);
  expect(results.map(({ valid }) => valid)).toEqual([true, true]);
});

test("--wait keeps watching in real time", async () => {
  const code = `${createRegistration("first")}; new EventSource("/stream").onmessage = () => ${createRegistration("pushed")};`;
  using site = await serveRoutes({
    "/": toScriptTag(code),
    "/stream": async (_, response) =>
      void response.writeHead(200, { "Content-Type": "text/event-stream" }).write(await sleep(1000, "data: 1\n\n")),
  });
  expect((await inspectUrl(site.url, "--wait", "4")).names).toEqual(["first", "pushed"]);
});

test("inspects frames of any origin, scopes tool names per frame, and reports why one is rejected", async () => {
  using site = await serveRoutes({
    "/same": toScriptTag(createRegistration("hours")),
    "/allowed": toScriptTag(`setTimeout(() => ${createRegistration("hours")}, 300)`),
    "/rejected": toScriptTag(createRegistration("rejected")),
    "/video": createHtmlRoute({ "Permissions-Policy": "tools=()" }, "A video"),
  });
  const other = `http://localhost:${site.port}`;
  site.routes["/"] = `<iframe src="/same"></iframe><iframe allow="tools" src="${other}/allowed"></iframe>
    <iframe src="${other}/rejected"></iframe><iframe src="${other}/video"></iframe>${toScriptTag(createRegistration("hours"))}`;
  const { tools, locations } = await inspectUrl(site.url);
  expect(tools.map(({ frame }) => frame)).toEqual([undefined, `${site.url}/same`, `${other}/allowed`]);
  expect(locations).toEqual(["rejected:1 registration-failed"]);
});

test("checks forms in the live DOM, at their lines in the source", async () => {
  const page = `<!doctype html><style>.trap { position: absolute; left: -9999px }</style>
    <form toolname="send_note" tooldescription="Sends a note to the shop. Returns a receipt.">
      <label>Note <input name="elements"></label> <label hidden>Next step <input name="attributes"></label>
      <label class="trap">Fax <input name="fax"></label>
      <input name="undescribed">
      <button>Send</button>
    </form>
    <form id="newsletter"><input name="email"></form>
    <div id="host"></div><script src="/made.js"></script>`;
  const shadowFormScript = `\nhost.attachShadow({ mode: "open" }).innerHTML = '<form toolname="made" tooldescription="Finds a product. Returns it."></form>';`;
  using site = await serveRoutes({ "/page": page, "/made.js": shadowFormScript });
  const { tools, locations, notes } = await inspectUrl(`${site.url}/page`);
  expect(tools).toMatchObject([
    { name: "made", kind: "form" },
    { name: "send_note", line: 2, inputSchema: { properties: { fax: { type: "string" } } } },
  ]);
  expect(locations).toEqual(["made.js:2 form-cannot-submit", "page:4 spam-trap-exposed", "page:5 control-undescribed"]);
  expect(notes).toContain('Not registered as a tool: 1 form, <form id="newsletter">');
});

test.each(["inline", "linked"])("maps locations in a bundle through its %s source map", async (sourcemap) => {
  using project = createTempDirectory({
    "hook.ts": "export const use = (tool: object) => [tool].forEach((it) => document.modelContext?.registerTool(it));",
    "app.ts": `import { use } from "./hook.ts";\n\nuse({ name: "two words", description: "Returns the opening hours.", execute() {} });`,
  });
  const options = { entryPoints: ["app.ts"], absWorkingDir: project.directory, outdir: ".", write: false };
  const { outputFiles } = await build({ ...options, bundle: true, minify: true, sourcemap });
  const bundleRoutes = Object.fromEntries(outputFiles.map(({ path, text }) => [`/${basename(path)}`, text]));
  using site = await serveRoutes({ "/": '<script src="/app.js"></script>', ...bundleRoutes });
  const { locations, notes } = await inspectUrl(site.url);
  expect(site.requests.map(({ path }) => path)).not.toContain("/app.js.map");
  expect(notes.join().includes("--source-maps")).toBe(sourcemap === "linked");
  const mapped = sourcemap === "linked" ? (await inspectUrl(site.url, "--source-maps")).locations : locations;
  expect(mapped).toEqual([":0 no-page-tools", "app.ts:3 tool-name-invalid"]);
});

test("distinguishes a shim from an alias of the browser's own object", async () => {
  using site = await serveRoutes({
    "/tools.js": createRegistration("hours").replace("document", "navigator"),
    "/shim": `${toScriptTag("navigator.modelContext = { registerTool() {} }")}<script src="/tools.js"></script>`,
    "/alias": `${toScriptTag("navigator.modelContext ??= document.modelContext")}<script src="/tools.js"></script>`,
  });
  expect((await inspectUrl(`${site.url}/shim`)).locations).toContain("tools.js:1 stand-in");
  expect(await inspectUrl(`${site.url}/alias`)).toMatchObject({ names: ["hours"], rules: [] });
});

test.each([
  ["insecure-page", "intranet.test", {}],
  ["tools-policy-off", "127.0.0.1", { "Permissions-Policy": "tools=(), tool-composition=()" }],
  ["agent-cluster-off", "127.0.0.1", { "Origin-Agent-Cluster": "?0" }],
])("finds %s", async (rule, host, headers) => {
  using site = await serveRoutes({ "/": createHtmlRoute(headers, toScriptTag(createRegistration("hours"))) });
  expect((await inspectUrl(`http://${host}:${site.port}/`)).rules).toEqual([rule, "no-page-tools"].sort());
});

test("opens a page signed in, by cookie or by Playwright's storage state, and prints neither", async () => {
  const code = `${createRegistration("by_cookie")}; if (localStorage.token === "stored secret") ${createRegistration("by_storage")};`;
  using site = await serveRoutes({
    "/in/app": ({ headers }) =>
      headers.cookie?.includes("session=a=secret") ? toScriptTag(code) : '<form><input type="password">',
  });
  const cookie = {
    name: "session",
    value: "a=secret",
    domain: "127.0.0.1",
    path: "/",
    expires: -1,
    httpOnly: true,
    secure: false,
    sameSite: "Lax",
  };
  const origins = [{ origin: site.url, localStorage: [{ name: "token", value: "stored secret" }] }];
  using stateDirectory = createTempDirectory({
    "state.json": `\uFEFF${JSON.stringify({ cookies: [cookie], origins })}`,
  });

  const restored = await inspectUrl(`${site.url}/in/app`, "--storage-state", stateDirectory.getPath("state.json"));
  expect(restored.names).toEqual(["by_cookie", "by_storage"]);
  expect(JSON.stringify(restored)).not.toContain("secret");
  expect(site.requests.map(({ path }) => path)).not.toContain("/");
  expect((await inspectUrl(`${site.url}/in/app`, "--cookie", "Cookie: theme=dark; session=a=secret")).names).toEqual([
    "by_cookie",
  ]);
  expect(await inspectUrl(`${site.url}/in/app`)).toMatchObject({
    status: 1,
    rules: ["no-page-tools"],
    notes: expect.arrayContaining([expect.stringContaining("--cookie")]),
  });
});

test("notes an origin-trial token only when the browser does not accept it", async () => {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const key = Buffer.from(publicKey.export({ format: "jwk" }).x, "base64url").toString("base64");
  using trialBrowser = createLoopbackBrowser(`--origin-trial-public-key=${key}`);
  using site = await serveRoutes();
  function createPageWithToken(expiry) {
    const payload = Buffer.from(JSON.stringify({ origin: site.url, feature: "WebMCP", expiry }));
    const [version, length] = [Buffer.of(3), Buffer.alloc(4)];
    length.writeUInt32BE(payload.length);
    const signature = sign(null, Buffer.concat([version, length, payload]), privateKey);
    const token = Buffer.concat([version, signature, length, payload]).toString("base64");
    return `<meta http-equiv="origin-trial" content="${token}">${toScriptTag(createRegistration("hours"))}`;
  }
  Object.assign(site.routes, { "/good": createPageWithToken(2 ** 31 - 1), "/expired": createPageWithToken(1e9) });
  const { status, results } = await runInspect([`${site.url}/good`, `${site.url}/expired`, "--strict"], trialBrowser);
  expect(results.map(({ notes }) => notes.filter((note) => note.includes("token")))).toEqual([
    [],
    [expect.stringContaining("token (Expired)")],
  ]);
  expect(status).toBe(0);
});
