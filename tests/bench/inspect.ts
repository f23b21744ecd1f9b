// Compares `inspect` with Lighthouse on live pages, and with its own startup time on source files.
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { createLoopbackBrowser, createRegistration, createTempDirectory } from "../support/inspect.ts";
import { serveRoutes } from "../support/loopback.ts";
import { CLI } from "../support/run-command.ts";
import { startStore } from "../support/store.ts";
import { PEERS_DIRECTORY } from "./peers.ts";
import { formatRatio, measureMedians, printTable } from "./report.ts";

/** Makes a process print its peak memory, in kB, on exit. */
const REPORT_MEMORY = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

async function measureProcess(args: string[], env = {}) {
  const start = performance.now();
  const child = spawn(process.execPath, ["--import", REPORT_MEMORY, ...args], { env });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  if (status > 1 || !stdout) throw new Error(`${args.join(" ")} could not run: ${stderr}`);
  return { ms: performance.now() - start, mb: Number(stderr.trim().split("\n").at(-1)) / 1024, stdout };
}

function installLighthouse(): string {
  const cwd = path.resolve(PEERS_DIRECTORY, "Lighthouse");
  const executable = path.join(cwd, "node_modules/lighthouse/cli/index.js");
  if (!existsSync(executable)) {
    mkdirSync(cwd, { recursive: true });
    writeFileSync(path.join(cwd, "package.json"), '{"private":true}');
    execSync("npm install lighthouse@13.8", { cwd, stdio: ["ignore", 2, 2] });
  }
  return executable;
}

const createForm = (
  fields: string,
  attributes = 'toolname="find" tooldescription="Finds a product. Returns the matches."',
) => `<form ${attributes}>${fields}<button>Go</button></form>`;
const FIELD = '<label>Words <input name="q"></label>';
const createTools = (count: number) =>
  Array.from({ length: count }, (_, index) => createRegistration(`tool_${index}`)).join(";\n");
const toScriptTag = (code: string) => `<script>${code}</script>`;
const createPage = (body: string) => `<!doctype html><title>Shop</title><h1>Shop</h1>${body}`;

/** Lighthouse's three WebMCP audits cover only the first seven defects. */
const DEFECTIVE_PAGES = {
  "Form with no toolname": createForm(FIELD, 'tooldescription="Finds a product. Returns the matches."'),
  "Form with no tooldescription": createForm(FIELD, 'toolname="find"'),
  "Required field with no name": createForm("<label>Words <input required></label>"),
  "Optional field with no name": createForm("<label>Words <input></label>"),
  "Field with no description": createForm('<input name="q">'),
  "Form that is no tool": createForm(FIELD, ""),
  "Over 40 tools": toScriptTag(createTools(41)),
  "Old entry point": toScriptTag(createRegistration("old").replace("document", "navigator")),
  "Duplicate name": toScriptTag(`${createRegistration("twice")};${createRegistration("twice")}`),
  "Bad schema": toScriptTag(createRegistration("typed", 'inputSchema: { type: "banana" }')),
  "Form that cannot be submitted": createForm(FIELD).replace("<button>Go</button>", ""),
  "None (a correct page)": createForm(FIELD),
};

function summarizeLighthouse({ audits }): string {
  const failedAudits = Object.values(audits).filter(
    ({ id, score, warnings, displayValue }) =>
      id.startsWith("webmcp") && ((score ?? 1) < 1 || warnings?.length || displayValue),
  );
  return failedAudits.map(({ id }) => id).join(", ") || "nothing";
}

function summarizeInspect({ results: [{ findings, notes }] }): string {
  const noteLabels = notes.filter((note) => note.startsWith("Not registered")).map(() => "a note");
  return [...findings.map(({ rule }) => rule), ...noteLabels].join(", ") || "nothing";
}

async function benchmarkLivePages() {
  using browser = createLoopbackBrowser();
  const store = await startStore();
  const library = readFileSync("node_modules/vue/dist/vue.global.js", "utf8");
  const delayedScript = `fetch("/data.json").then(() => setTimeout(() => { ${createTools(20)} }, 300))`;
  using site = await serveRoutes({
    "/library.js": library,
    "/data.json": "{}",
    "/app": createPage(
      `${"<p>A product</p>".repeat(2000)}${createForm(FIELD)}<script src="/library.js"></script>${toScriptTag(delayedScript)}`,
    ),
    ...Object.fromEntries(
      Object.values(DEFECTIVE_PAGES).map((body, index) => [
        `/${index}`,
        createPage(toScriptTag(createRegistration("hours")) + body),
      ]),
    ),
  });

  const flags = `--headless --enable-features=WebMCP${process.getuid?.() === 0 ? " --no-sandbox" : ""}`;
  const options = ["--only-categories=agentic-browsing", "--output=json", "--quiet", "--no-enable-error-reporting"];
  const executable = installLighthouse();
  const runLighthouse = (url: string) =>
    measureProcess([executable, url, ...options, `--chrome-flags=${flags}`], {
      ...browser.env,
      CHROME_PATH: browser.env.CHROMIUM,
    });
  const runInspect = (url: string) => measureProcess([CLI, "inspect", "--json", url], browser.env);

  const times = [];
  for (const [name, url] of [
    ["The example store", store.url],
    ["An app with late tools", `${site.url}/app`],
  ]) {
    const [inspectResult, lighthouseResult] = await measureMedians([runInspect, runLighthouse], async (checker) => ({
      ms: (await checker(url)).ms,
    }));
    times.push([name, inspectResult.ms, lighthouseResult.ms, formatRatio(lighthouseResult.ms, inspectResult.ms)]);
  }
  printTable("inspect URL, against Lighthouse", [["Page", "inspect (ms)", "Lighthouse (ms)", "Faster by"], ...times]);
  await store.close();

  const detectionRows = [];
  for (const [index, name] of Object.keys(DEFECTIVE_PAGES).entries()) {
    const getOutput = async (checker) => JSON.parse((await checker(`${site.url}/${index}`)).stdout);
    detectionRows.push([
      name,
      summarizeInspect(await getOutput(runInspect)),
      summarizeLighthouse(await getOutput(runLighthouse)),
    ]);
  }
  printTable("What each reports", [["Defect", "inspect", "Lighthouse"], ...detectionRows]);
}

/** Creates `count` files of about 4 kB of real code. One in every `toolInterval` also registers a tool. */
function createProjectFiles(count: number, toolInterval: number) {
  const modules = ["src/cli/arguments.ts", "src/core/json/tree.ts", "src/core/manifest/auth.ts"];
  const texts = modules.map((file) => readFileSync(file, "utf8"));
  const createSource = (index: number) =>
    `${texts[index % texts.length]}\n${index % toolInterval === 0 ? createRegistration(`tool_${index}`) : ""}`;
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`src/${index % 30}/${index}.ts`, createSource(index)]),
  );
}

function createBundleFiles(megabytes: number) {
  const library = `(() => {${readFileSync("node_modules/vue/dist/vue.global.prod.js", "utf8")}})();\n`;
  return { "bundle.js": library.repeat(Math.round((megabytes * 1e6) / library.length)) + createTools(3) };
}

async function benchmarkSource() {
  const inputs = {
    "One small file (start-up)": { "tool.js": createRegistration("hours") },
    "1,000 files, 20 with tools": createProjectFiles(1000, 50),
    "1,000 files, all with tools": createProjectFiles(1000, 1),
    "A 1.25 MB bundle": createBundleFiles(1.25),
    "A 2.5 MB bundle": createBundleFiles(2.5),
    "A 5 MB bundle": createBundleFiles(5),
  };
  const directories = Object.values(inputs).map(createTempDirectory);
  const results = await measureMedians(directories, async ({ directory }) => {
    const { ms, mb, stdout } = await measureProcess([CLI, "inspect", "--json", directory]);
    if (!JSON.parse(stdout).results[0].tools.length) throw new Error(`No tool was found in ${directory}`);
    return { ms, mb };
  });
  printTable("inspect on source", [
    ["Input", "Time (ms)", "Against start-up", "Peak memory (MB)"],
    ...Object.keys(inputs).map((name, index) => [
      name,
      results[index].ms,
      formatRatio(results[index].ms, results[0].ms),
      results[index].mb,
    ]),
  ]);
  for (const directory of directories) directory[Symbol.dispose]();
}

export async function run() {
  await benchmarkSource();
  await benchmarkLivePages();
}
