// Tests authoring workflows: change the content, then build or run the development server.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, globSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { stripVTControlCharacters } from "node:util";
import { test as base, expect } from "@playwright/test";
import sirv from "sirv";
import { readFiles } from "../../src/node/publish/files.ts";
import { serveSite } from "../../src/node/server/site-server.ts";
import { findDeadLinks } from "../support/dead-links.ts";
import { createScratchProject } from "../support/scratch-build.ts";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  project: async ({}, use) => {
    const project = createScratchProject();
    await use(project);
    project.remove();
  },
});
test.slow();

const FRONTMATTER = "---\ntitle: Zebra\ndescription: Stripes.\nreviewed: 2027-01-02\norder: 99\n---\n\n";

async function runSearch(page, query) {
  await page.getByRole("button", { name: "Search" }).click();
  await page.getByRole("dialog").getByRole("textbox").fill(query);
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText(/^\d+ results?$|^Nothing found/);
}

for (const [defect, text, cause] of [
  ["wrong frontmatter", FRONTMATTER.replace("2027-01-02", "soon"), "reviewed"],
  [
    "a missing example",
    `${FRONTMATTER}<Example file="store/gone.js" />`,
    "content/examples/store/gone.js does not exist",
  ],
]) {
  test(`${defect} fails the build, which names the file`, async ({ project }) => {
    writeFileSync(project.getPath("content/reference/zebra.mdx"), text);
    cpSync("dist", project.getPath("dist"), { recursive: true });
    const { code, stderr } = await project.build().catch((error) => error);
    expect(code).toBe(1);
    expect(stderr).toContain("content/reference/zebra.mdx");
    expect(stderr).toContain(cause);
    expect(await readFiles(project.getPath("dist")), "the last good build").toEqual(await readFiles("dist"));
  });
}

test("a page outside the content collections fails the build", async ({ project }) => {
  writeFileSync(project.getPath("content/zebra.md"), FRONTMATTER);
  const { stderr } = await project.build().catch((error) => error);
  expect(stderr).toMatch(/zebra\.md would not be built\. Move it into content\/reference/);
});

test("the site's pages contain no code fences other than shell and text", () => {
  const hasCodeFence = (file) => /^ *```(?!sh$|text$|$)/m.test(readFileSync(file, "utf8"));
  expect(globSync("content/**/*.mdx").filter(hasCodeFence)).toEqual([]);
});

test("a team names the site and adds a Markdown page, in a CRLF checkout", async ({ project, page }) => {
  const name = `Acme <b>"R&D"</b> agent platform handbook`;
  writeFileSync(project.getPath("content/site.json"), JSON.stringify({ name }));
  mkdirSync(project.getPath("content/reference/team"));
  cpSync("public/icon.png", project.getPath("content/reference/team/beside.png"));
  const body = [
    "## Deploy {now}",
    "If a < b, read [Tools](/tools/#fields). ![From public](/icon.png) ![Beside](./beside.png)",
    "```js\nconst count = 42;\n```",
    "- In a list:\n\n  ```nonesuch\n  <b>as typed</b>\n  ```",
    "| Step | Who | Minutes |\n|:--|:-:|--:|\n| One | Us | 3 |",
  ];
  writeFileSync(
    project.getPath("content/reference/team/zebra.md"),
    FRONTMATTER.replace("order: 99\n", "") + body.join("\n\n"),
  );
  for (const file of globSync("{content,src}/**/*.{md,mdx,astro,ts,tsx,js,mjs,json,html,css}", { cwd: project.root })) {
    writeFileSync(project.getPath(file), readFileSync(project.getPath(file), "utf8").replace(/\r?\n/g, "\r\n"));
  }
  project.env.SITE_URL = "https://acme.example/docs/";
  await project.build();
  expect(findDeadLinks(project.getPath("dist"), "/docs/", project.root)).toEqual([]);
  expect(readFileSync(project.getPath("dist/reference/team/zebra.md"), "utf8")).toContain("```js\nconst count = 42;");

  const site = await serveSite({ root: project.getPath("dist"), port: 0 });
  const consoleErrors = [];
  page.on("console", (message) => message.type() === "error" && consoleErrors.push(message.text()));
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(`${site.url}reference/`);
  await page.getByRole("link", { name: "Zebra" }).first().click();
  await expect(page).toHaveTitle(`Zebra · ${name}`);
  await page.locator(".sidebar summary").click();
  await expect(page.locator(".sidebar .expanded, .sidebar [aria-current]")).toHaveText(["Guides", "Team", "Zebra"]);
  await expect(page.locator("a[rel=next]")).toHaveAttribute("href", "/docs/reference/api/");
  expect(readFileSync(project.getPath("dist/llms.txt"), "utf8")).toContain("## Guides: Team\n\n- [Zebra]");
  await expect(page.getByRole("banner")).toContainText(name);
  await expect(page.locator("main figure code")).toHaveText(["const count = 42;", "<b>as typed</b>"]);
  await expect(page.locator("main figure").first()).toContainText("Untested");
  await expect(page.locator("main figure code .k")).toHaveText("const");
  for (const image of await page.locator("main img").all()) await expect(image).not.toHaveJSProperty("naturalWidth", 0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(consoleErrors).toEqual([]);
  site.close();
});

test("a new page is searchable with a warm cache, and its dead links are reported", async ({ project, page }) => {
  // A host that lets browsers cache every file for an hour.
  const servedDirectory = project.getPath("live");
  cpSync("dist", servedDirectory, { recursive: true });
  const setHeaders = (response) => response.setHeader("Cache-Control", "max-age=3600");
  const server = createServer(sirv(servedDirectory, { dev: true, setHeaders })).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  await page.goto(url);
  await runSearch(page, "quagga");
  await expect(page.locator("dialog a")).toHaveCount(0);

  const body = "A quagga, [a dead page](/gone/) and [a dead anchor](/tools/#gone).";
  writeFileSync(project.getPath("content/reference/zebra.mdx"), `\uFEFF${FRONTMATTER}${body}`.replaceAll("\n", "\r\n"));
  await project.build();
  rmSync(servedDirectory, { recursive: true });
  renameSync(project.getPath("dist"), servedDirectory);
  await page.goto("about:blank");
  await page.goto(url);
  await runSearch(page, "quagga");
  await expect(page.locator("dialog a")).toHaveText([/^Zebra/]);
  server.close().closeAllConnections();

  expect(findDeadLinks(servedDirectory, "/", project.getPath("."))).toEqual([
    "content/reference/zebra.mdx: /gone/",
    "content/reference/zebra.mdx: /tools/#gone",
  ]);
});

test("search works in the development server", async ({ page }) => {
  const server = spawn(process.execPath, ["src/build/dev.ts"], { env: { ...process.env, PORT: "0" } });
  try {
    let output = "";
    server.stdout.on("data", (chunk) => {
      output += stripVTControlCharacters(String(chunk));
    });
    await expect.poll(() => output, { timeout: 60_000 }).toMatch(/http:\/\/localhost:\d+/);
    await page.goto(`${output.match(/http:\/\/localhost:\d+/)[0]}/manifest/`);
    await runSearch(page, "rate limit");
    await expect(page.locator("dialog a").first()).toContainText("Rate limit");
  } finally {
    server.kill();
  }
});
