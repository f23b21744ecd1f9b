import { readFileSync } from "node:fs";
import { listPagePaths } from "../support/built-site.ts";
import { withEngine } from "../support/engines.ts";
import { DRAFT_MODEL, MINIMAL_HOST } from "../support/hosts.ts";
import { expect, test } from "../support/site.ts";

const storeManifest = readFileSync("content/examples/store/mcp.json", "utf8");

async function openPageWithTools(page) {
  await page.goto("discovery/");
  await expect.poll(async () => (await page.webmcp.tools()).length).toBe(3);
}

test("a Markdown version has its page's examples, tables and labels, and none of the layout", async ({ request }) => {
  const markdown = await (await request.get("manifest.md")).text();
  expect(markdown).toMatch(/^# Manifest\n/);
  expect(markdown).toContain(`\`\`\`json\n${storeManifest}\`\`\``);
  expect(markdown).toContain("| `version` | Yes |");
  expect(markdown).toContain("**Guidance**");
  expect(markdown).not.toMatch(/Copy page|On this page|<\/?(div|span|Example)/);
});

test("every content page has a Markdown version, also included in llms-full.txt or, for a rule, llms-rules.txt", async ({
  request,
  siteRoot,
}) => {
  const fullText = await (await request.get("llms-full.txt")).text();
  const rulesText = await (await request.get("llms-rules.txt")).text();
  for (const url of listPagePaths(siteRoot).filter((url) => !/^(404|validator|builder|playground)/.test(url))) {
    const response = await request.get(`${url.slice(0, -1) || "index"}.md`);
    await expect(response).toBeOK();
    const text = await response.text();
    expect([fullText.includes(text), rulesText.includes(text)], url).toEqual(
      url.startsWith("rules/") ? [false, true] : [true, false],
    );
  }
});

test("the links in llms.txt lead to Markdown", async ({ request, siteUrl }) => {
  const links = [...(await (await request.get("llms.txt")).text()).matchAll(/\]\((.+?)\)/g)];
  expect(links.length).toBeGreaterThan(12);
  for (const [, link] of links)
    expect(await (await request.get(new URL(link, siteUrl).pathname)).text()).toMatch(/^# /);
});

test("llms.txt follows the navigation tree, and lists every reference page", async ({ request, siteRoot }) => {
  const text = await (await request.get("llms.txt")).text();
  const sections = new Set(text.match(/(?<=^## )[^:\n]+/gm));
  expect([...sections]).toEqual(["The five tabs", "Guides", "API", "CLI", "Index", "Optional"]);
  for (const url of listPagePaths(siteRoot).filter((url) => url.startsWith("reference/")))
    expect(text).toContain(`/${url.slice(0, -1)}.md)`);
});

test("every page links to the site's manifest, whose endpoints respond", async ({ request, siteRoot, siteUrl }) => {
  const href = `${new URL(siteUrl).pathname}.well-known/mcp.json`;
  for (const url of listPagePaths(siteRoot)) {
    expect(await (await request.get(url)).text()).toContain(`<link rel="mcp-manifest" href="${href}">`);
  }
  const { tools } = await (await request.get(href)).json();
  expect(tools.map((tool) => tool.method)).toEqual(["GET", "GET", "GET"]);
  for (const { endpoint } of tools) await expect(await request.get(endpoint)).toBeOK();
});

test("an agent can search, read what it found, and validate", async ({ page }) => {
  await openPageWithTools(page);
  expect((await page.webmcp.tools()).map((tool) => tool.annotations.readOnly)).toEqual([true, true, true]);
  const { results } = await page.webmcp.callTool("search_reference", { query: "rate limit" });
  expect(results[0].path).toBe("/security/#5-rate-limit");
  for (const path of [results[0].path, "security", "/security.md", new URL("../security/", page.url()).href]) {
    expect((await page.webmcp.callTool("read_page", { path })).markdown).toMatch(/^# Security\n/);
  }
  expect(await page.webmcp.callTool("validate_manifest", { manifest: storeManifest })).toMatchObject({ valid: true });
  const invalidResult = await page.webmcp.callTool("validate_manifest", {
    manifest: storeManifest.replace("1.2.0", "1.2"),
  });
  expect(invalidResult).toMatchObject({ valid: false, findings: [{ pointer: "/version", line: 4 }] });
});

test("the site's tools return an error message for invalid input", async ({ page }) => {
  await openPageWithTools(page);
  for (const [name, input, expectedMessage] of [
    ["search_reference", {}, /query/],
    ["search_reference", { query: "x".repeat(2001) }, /at most 2000/],
    ["read_page", { path: 7 }, /path/],
    ["read_page", { path: "/../package.json" }, /No page/],
    ["validate_manifest", { manifest: " " }, /manifest/],
  ]) {
    expect((await page.webmcp.callTool(name, input)).error).toMatch(expectedMessage);
  }
});

for (const [runtime, script] of Object.entries({ "draft model": DRAFT_MODEL, "minimal host": MINIMAL_HOST })) {
  test(`the site's tools work on the ${runtime} @root-only`, async ({ page }) => {
    await page.addInitScript(`delete Document.prototype.modelContext; ${script}`);
    await page.goto("discovery/");
    await page.waitForFunction(() => listAgentTools().length === 3);
    const readPage = () =>
      listAgentTools()
        .find(({ name }) => name === "read_page")
        .execute({ path: "/security/" });
    expect((await page.evaluate(readPage)).markdown).toMatch(/^# Security\n/);
  });
}

test("the site's tools work in Firefox's prototype @root-only", ({ baseURL }) =>
  withEngine("Firefox", { webmcp: true, baseURL }, async (tab) => {
    await tab.goto("discovery/");
    await expect.poll(() => tab.evaluate(async () => (await navigator.modelContext.getTools()).length)).toBe(3);
    const readPage = async () =>
      (await navigator.modelContext.invokeTool("read_page", { path: "/security/" })).markdown;
    expect(await tab.evaluate(readPage)).toMatch(/^# Security\n/);
  }));
