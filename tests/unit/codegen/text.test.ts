import { runInNewContext } from "node:vm";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { generateCurl } from "../../../src/core/codegen/example-calls.ts";
import { generatePageCode } from "../../../src/core/codegen/page-code.ts";
import { generateServerFiles } from "../../../src/core/codegen/server.ts";
import { lintSource } from "../../../src/core/linter/lint-source.ts";
import { INJECTION_TEXT } from "../../support/generated-site.ts";
import { canSkipExecutable } from "../../support/web-servers.ts";
import { createPlan, createTool, KEY_AUTH, serveGeneratedSite } from "./site.ts";

const UNUSUAL_NAMES = ["__proto__", "constructor", "a.b-c", "1st", "class", "register"];

test("any text reaches registerTool unchanged, and nothing can end an inline script", async () => {
  const piece = fc.oneof(
    fc.constantFrom(INJECTION_TEXT, "</SCRIPT >", ...UNUSUAL_NAMES),
    fc.string({ unit: "binary" }),
  );
  const text = fc.array(piece, { minLength: 1, maxLength: 2 }).map((pieces) => pieces.join("") || "a");
  const property = fc.property(text, text, text, (name, description, key) => {
    const defined = createTool(name, { [key]: { enum: [description] } }, { description, endpoint: `/a${key}` });
    const plan = createPlan({ tools: [defined] });
    const code = generatePageCode(plan);
    expect(code + generateServerFiles("", plan)["handlers.mjs"]).not.toMatch(/<\/script|<!--/i);
    const registered = [];
    const modelContext = { registerTool: async (argument) => registered.push(argument) };
    runInNewContext(code, { document: { modelContext }, window: {}, navigator: {}, AbortController });
    expect(registered.map((tool) => tool.name)).toEqual([name]);
    for (const metadata of [registered[0], registered[0].naturalLanguageProperties]) {
      expect(JSON.stringify([metadata.description, metadata.inputSchema])).toBe(
        JSON.stringify([description, defined.inputSchema]),
      );
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 200 });
});

test.skipIf(canSkipExecutable("sh")).each(["POST", "GET"])(
  "unusual names and text pass through the shell and the server by %s",
  async (method) => {
    const names = [...UNUSUAL_NAMES, INJECTION_TEXT];
    const keys = names.filter((name) => name !== "__proto__");
    const path = INJECTION_TEXT.replace("{b}", "");
    const properties = Object.fromEntries(keys.map((name) => [name, { type: "string", enum: [INJECTION_TEXT] }]));
    const tools = names.map((name, index) => createTool(name, properties, { method, endpoint: `/${index}/${path}` }));
    const site = await serveGeneratedSite({ name: INJECTION_TEXT, auth: { ...KEY_AUTH, name: "X-'`a`$b!" }, tools });
    for (const [index, name] of names.entries()) {
      const response = await site.curl(index);
      expect(response.tool).toBe(name);
      expect(Object.entries(response.input)).toEqual(keys.map((key) => [key, INJECTION_TEXT]));
    }
  },
);

test("no code is generated for an invalid endpoint or method", () => {
  const endpoints = [
    "//other.example/x",
    "/\\other.example",
    "/\t/other.example",
    "http://a.example",
    "https://{host}/a",
    "-o x",
    "",
  ];
  const tools = [
    ...endpoints.map((endpoint) => createTool("a", {}, { endpoint })),
    createTool("b", {}, { method: "$(x)" }),
    null,
  ];
  expect(createPlan({ tools })).toMatchObject({ tools: [], skippedToolCount: tools.length });
});

test("a full URL is called as written, and the page holds no key", () => {
  const plan = createPlan({ auth: KEY_AUTH, tools: [createTool("a", {}, { endpoint: "https://api.example/a" })] });
  expect(generateCurl(plan.tools[0], plan.auth, "http://localhost:3000")).toMatch(/^curl https:\/\/api\.example\/a /);
  expect(generatePageCode(plan)).toContain('call("POST", "https://api.example/a"');
  expect(generatePageCode(plan)).not.toMatch(/API.KEY/i);
});

test("a schema that requires itself still gets a short command", () => {
  const plan = createPlan({ tools: [createTool("a", { left: { $ref: "#" }, right: { $ref: "#/properties/right" } })] });
  expect(generateCurl(plan.tools[0], plan.auth, "http://localhost:3000").length).toBeLessThan(10_000);
});

test.each([
  ["javascript", "tools.js"],
  ["typescript", "tools.ts"],
])("the in-page rules detect the tools in the %s page code, and report no finding", (language, name) => {
  const description = "Cancel a booking. Use it when the visitor asks. Returns nothing.";
  const id = { type: "string", description: "The booking" };
  const tools = ["GET", "POST", "DELETE"].map((method) => createTool(`by_${method}`, { id }, { method, description }));
  const report = lintSource(generatePageCode(createPlan({ tools }), language), name);
  expect([report.tools.length, report.findings]).toEqual([3, []]);
});
