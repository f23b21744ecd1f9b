// Holds our model of the current draft to the draft's IDL, to its probes and to the order of its checks.
import { globSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { build } from "esbuild";
import { matchesExpected } from "../../src/features/probes/probe.ts";
import { allProbes } from "../../src/features/probes/table.ts";
import { API_MODEL } from "../../src/render/api-model.ts";
import { HINT_VALUES } from "../../src/ui/draft-model/convert.ts";
import { getLaunchOptions } from "../support/browser.ts";
import { EXAMPLES_DIRECTORY, readExample } from "../support/examples.ts";
import { DRAFT_MODEL } from "../support/hosts.ts";
import { listExpectedLogs, serveExample } from "../support/logging-example.ts";
import { openSource } from "../support/native-page.ts";

const DECLARATIONS = API_MODEL.declarations.draft;
const listMembers = (owner) => DECLARATIONS.filter((member) => member.owner === owner && member.id !== owner);
const listNames = (owner) =>
  listMembers(owner)
    .map(({ name }) => name)
    .sort();

test.use({ launchOptions: getLaunchOptions({ webmcp: false }) });
test.beforeEach(async ({ page }) => {
  await page.addInitScript(DRAFT_MODEL);
  await openSource(page, "<body>");
});

test("each interface has the members and the constructor of its IDL", async ({ page }) => {
  for (const { id } of DECLARATIONS.filter(({ kind, isPartial }) => kind === "interface" && !isPartial)) {
    const names = await page.evaluate((id) => {
      const names = Object.getOwnPropertyNames(window[id].prototype);
      try {
        new window[id](window);
        return names;
      } catch {
        return names.filter((name) => name !== "constructor");
      }
    }, id);
    expect(names.sort(), id).toEqual(listNames(id));
  }
});

test("each dictionary's members are read, and each hint has the values of its enum", async ({ page }) => {
  const readNames = await page.evaluate(async () => {
    const readNames = {};
    const record = (dictionary, target) => {
      readNames[dictionary] = [];
      return new Proxy(target, { get: (_, name) => readNames[dictionary].push(name) && target[name] });
    };
    const annotations = record("ToolAnnotations", {});
    const properties = { description: "A tool.", inputSchema: {}, outputSchema: {}, annotations };
    const source = new ToolSource(window, record("ToolSourceOptions", {}));
    const execute = (_input, options) => Object.keys(options);
    const naturalLanguageProperties = record("NaturalLanguageProperties", properties);
    await toolManager.registerTool(record("ToolManagerTool", { name: "a", execute, naturalLanguageProperties }));
    readNames.ToolExecuteCallbackOptions = await source.tools[0].execute({}, record("ToolExecuteOptions", {}));
    return readNames;
  });
  for (const { id } of DECLARATIONS.filter(({ kind }) => kind === "dictionary")) {
    expect(readNames[id]?.sort(), id).toEqual(listNames(id));
  }
  const hints = listMembers("ToolAnnotations").map(({ name, type }) => [
    name,
    listMembers(type).map((value) => value.name),
  ]);
  expect(HINT_VALUES).toEqual(Object.fromEntries(hints));
});

test("each probe of the draft returns the result that the draft specifies", async ({ page }) => {
  const contents = `import { runProbe } from "./probe.ts"; import { allProbes } from "./table.ts";
    window.runProbeAt = (index) => runProbe(allProbes[index], 20000);`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: "src/features/probes" },
    bundle: true,
    write: false,
  });
  await page.addScriptTag({ content: outputFiles[0].text });
  for (const [index, { draft, title }] of allProbes.entries()) {
    if (!draft) continue;
    const actual = await page.evaluate((index) => runProbeAt(index), index);
    expect.soft(matchesExpected(actual, draft), `${title} returned "${actual}", expected "${draft}"`).toBe(true);
  }
});

test("registerTool() makes its checks in the draft's order", async ({ page }) => {
  const errors = await page.evaluate(async () => {
    await toolManager.registerTool({ name: "taken", execute() {} });
    const properties = { description: "", inputSchema: { toJSON: () => 1 }, outputSchema: { toJSON: () => 1 } };
    const origins = { exposedToOrigins: ["*"], composedUnderAncestorOrigins: ["http://shop.example"] };
    const tool = { name: "taken", naturalLanguageProperties: properties, signal: AbortSignal.abort(), ...origins };
    // Each step removes the defect that the previous call reported.
    const steps = [
      [tool, { execute() {} }],
      [tool, { name: "two words" }],
      [tool, { name: "free" }],
      [properties, { description: "A tool." }],
      [properties, { inputSchema: {} }],
      [properties, { outputSchema: {} }],
      [tool, { signal: undefined }],
      [tool, { exposedToOrigins: [] }],
      [tool, { composedUnderAncestorOrigins: ["*"] }],
    ];
    const errors = [];
    for (const [target, fields] of steps) {
      errors.push(await toolManager.registerTool(tool).catch(String));
      Object.assign(target, fields);
    }
    await toolManager.registerTool(tool);
    return errors;
  });
  expect(errors).toEqual(
    [
      /^TypeError.*execute/,
      /^InvalidStateError.*exists/,
      /^InvalidStateError.*valid tool name/,
      /^InvalidStateError.*description/,
      /^TypeError: inputSchema/,
      /^TypeError: outputSchema/,
      /^AbortError/,
      /^SecurityError: "\*"/,
      /^SecurityError: "http:/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("execute() makes its checks in the draft's order", async ({ page }) => {
  const errors = await page.evaluate(async () => {
    const controller = new AbortController();
    const source = new ToolSource(window);
    const execute = ({ shouldThrow }) => (shouldThrow ? Promise.reject(new Error("Expected")) : () => {});
    await toolManager.registerTool({ name: "kept", execute });
    await toolManager.registerTool({ name: "removed", execute, signal: controller.signal });
    const [registeredTool, removedTool] = source.tools;
    controller.abort();
    const aborted = { signal: AbortSignal.abort() };
    const calls = [
      removedTool.execute("{}", aborted),
      removedTool.execute({ execute }, aborted),
      removedTool.execute({}, aborted),
      removedTool.execute({ shouldThrow: true }),
      registeredTool.execute({ shouldThrow: true }),
      registeredTool.execute(),
    ];
    return Promise.all(calls.map((call) => call.catch(({ name }) => name)));
  });
  expect(errors).toEqual([
    "TypeError",
    "DataCloneError",
    "AbortError",
    "NotFoundError",
    "ToolExecutionError",
    "OperationError",
  ]);
});

test("each example of the draft registers without an error, and logs what its comments say", async ({ page }) => {
  const logs = [];
  page.on("console", (message) => message.type() === "log" && logs.push(message.text()));
  page.on("pageerror", (error) => logs.push(String(error)));
  await page.unrouteAll();
  const files = globSync("api/draft/*.js", { cwd: EXAMPLES_DIRECTORY });
  expect(files).not.toEqual([]);
  for (const file of files) {
    const code = readExample(file);
    logs.length = 0;
    await using server = await serveExample(code);
    await page.goto(server.url);
    await page.waitForFunction(() => window.isFinished);
    await expect.poll(() => logs, file).toEqual(listExpectedLogs(code));
  }
});
