// Compares src/core/webmcp/shipped.ts with each runtime, in both directions.
import { chromium } from "@playwright/test";
import { FORM_ATTRIBUTES, FORM_PSEUDO_CLASSES, SHIPPED_MEMBERS } from "../../src/core/webmcp/shipped.ts";
import { getLaunchOptions } from "../support/browser.ts";
import { reportNote } from "../support/examples.ts";
import { launchFirefox } from "../support/firefox.ts";
import { isNewerThanTested } from "../support/tested-chromium.ts";
import { expect } from "./fixtures.ts";
import { describeInRuntimes, openMarkup } from "./runtimes.ts";

/** Runs in the page. Lists every global, and each member of each global interface as `Interface.member`. */
function listInterfaceMembers() {
  return Object.getOwnPropertyNames(window).flatMap((name) => {
    const members = Object.getOwnPropertyNames(Object.getOwnPropertyDescriptor(window, name).value?.prototype ?? {});
    return [name, ...members.filter((member) => member !== "constructor").map((member) => `${name}.${member}`)];
  });
}

/** Runs in the page. Lists the members that the API reads from the dictionaries it takes, and sets on those it returns. */
async function listDictionaryMembers() {
  const members = [];
  // A proxy acts as a getter for every name, so it also records members that the model lacks.
  const recordReads = (dictionaryName, values = {}) =>
    new Proxy(values, {
      get(target, key) {
        members.push(`${dictionaryName}.${String(key)}`);
        return target[key];
      },
    });
  const recordKeys = (dictionaryName, value) =>
    members.push(...Object.keys(value).map((key) => `${dictionaryName}.${key}`));

  const api = document.modelContext ?? navigator.modelContext;
  const descriptor = {
    name: "probe",
    title: "Probe",
    description: "d",
    inputSchema: { type: "object" },
    outputSchema: { type: "object" },
    annotations: recordReads("ToolAnnotations"),
    execute: (_input, options) => recordKeys("ToolExecuteCallbackOptions", options),
  };
  await api.registerTool(recordReads("ModelContextTool", descriptor), recordReads("ModelContextRegisterToolOptions"));
  const [tool] = await api.getTools(recordReads("ModelContextGetToolOptions"));
  recordKeys("RegisteredTool", tool);
  await api.executeTool?.(tool, {}, recordReads("ModelContextExecuteToolOptions"));
  await api.invokeTool?.("probe", {}, recordReads("InvokeToolOptions"));
  return members;
}

/** Runs in the page. Lists the attributes that have their documented effect on a form. */
async function listFormAttributes() {
  if (!("agentInvoked" in SubmitEvent.prototype)) return [];
  const api = document.modelContext;
  const toolChange = new Promise((resolve) => api.addEventListener("toolchange", resolve));
  document.body.innerHTML = `<form toolname="form" tooldescription="Description" tooltitle="Title" toolautosubmit>
    <input name="field" toolparamdescription="Field"></form>`;
  document.forms[0].onsubmit = (event) => {
    event.preventDefault();
    event.respondWith("Submitted");
  };
  await toolChange;
  const tool = (await api.getTools()).find(({ name }) => name === "form");
  const hasEffect = {
    toolname: Boolean(tool),
    tooldescription: tool?.description === "Description",
    tooltitle: tool?.title === "Title",
    toolparamdescription: tool?.inputSchema.properties.field.description === "Field",
    // The form has no submit button, so the call fails without this attribute.
    toolautosubmit: (await api.executeTool(tool, {}).catch(String)) === "Submitted",
  };
  return Object.keys(hasEffect).filter((attribute) => hasEffect[attribute]);
}

/** Lists the interface members of the same browser with WebMCP disabled. */
async function listBaselineMembers(runtime, store) {
  await using browser = await (runtime === "Firefox"
    ? launchFirefox({ webmcp: false })
    : chromium.launch(getLaunchOptions({ webmcp: false })));
  const page = await browser.newPage();
  await openMarkup(page, store, "<body>");
  const members = await page.evaluate(listInterfaceMembers);
  await page.close();
  return new Set(members);
}

const listSupported = (table, runtime) =>
  Object.keys(table).filter((name) => table[name].includes(runtime.toLowerCase()));

function listModelMembers(runtime) {
  const members = Object.entries(SHIPPED_MEMBERS).flatMap(([owner, table]) =>
    listSupported(table, runtime).map((member) => `${owner}.${member}`),
  );
  return [...members, ...listSupported({ ...FORM_ATTRIBUTES, ...FORM_PSEUDO_CLASSES }, runtime)];
}

describeInRuntimes(
  (runtime, it) =>
    it("has exactly the WebMCP members that the model lists for it", async ({ page, store }) => {
      const baseline = await listBaselineMembers(runtime, store);
      await openMarkup(page, store, "<body>");
      const interfaceMembers = (await page.evaluate(listInterfaceMembers))
        .filter((name) => !baseline.has(name))
        // The model lists the members of the `Tool` interface under its earlier name.
        .map((name) => name.replace(/^Tool\b/, "RegisteredTool"))
        .filter((name) => !Object.hasOwn(SHIPPED_MEMBERS, name));
      const actual = [
        ...interfaceMembers,
        ...(await page.evaluate(listDictionaryMembers)),
        ...(await page.evaluate(listFormAttributes)),
        ...(await page.evaluate(
          (selectors) => selectors.filter((selector) => CSS.supports(`selector(${selector})`)),
          Object.keys(FORM_PSEUDO_CLASSES),
        )),
      ];

      const expected = listModelMembers(runtime);
      const mismatches = [
        ...actual.filter((name) => !expected.includes(name)).map((name) => `${name} is present, but not in the model`),
        ...expected.filter((name) => !actual.includes(name)).map((name) => `${name} is in the model, but absent`),
      ];
      const browser = runtime === "Chromium" && page.context().browser();
      if (browser && isNewerThanTested(browser)) {
        for (const mismatch of mismatches) reportNote(`In Chromium ${browser.version()}, ${mismatch}.`);
      } else expect(mismatches).toEqual([]);
    }),
  ["Chromium", "Firefox", "polyfill"],
);
