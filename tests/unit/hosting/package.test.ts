import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  watch,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { findDeadLinks } from "../../support/dead-links.ts";

const packageJson = JSON.parse(readFileSync("package.json", "utf8"));
const tempDirectory = mkdtempSync(path.join(tmpdir(), "package-"));
const project = path.join(tempDirectory, "project");
const installDirectory = path.join(project, "node_modules", packageJson.name);
const executable = path.join(project, "node_modules/.bin", packageJson.name);

// A user's environment. Without the checkout's executables on PATH, the CLI runs on the system's Node, which may be older.
const pathEntries = process.env.PATH.split(path.delimiter).filter((directory) => !directory.includes("node_modules"));
const env = { HOME: tempDirectory, PATH: pathEntries.join(path.delimiter) };
const runNpm = (cwd, ...args) =>
  execFileSync("npm", [...args, "--offline", "--silent"], { cwd, env, encoding: "utf8" });
const runCli = (args, extraEnv) =>
  spawnSync(executable, args, { cwd: project, env: { ...env, ...extraEnv }, encoding: "utf8" });
const listFiles = (directory) => readdirSync(directory, { recursive: true }).sort();

function expectOneLineError({ status, stdout, stderr }, message) {
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr.trimEnd().split("\n")).toEqual([expect.stringMatching(message)]);
}

async function startServer(args, extraEnv, executablePath = executable) {
  const child = spawn(executablePath, args, {
    cwd: project,
    env: { ...env, ...extraEnv },
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => child.kill());
  const [line] = await once(child.stdout, "data");
  return { child, url: new URL(String(line).match(/http\S+/)[0]) };
}

beforeAll(() => {
  // Packs a copy without the prepare script, which could rebuild dist while other tests read it.
  const copy = path.join(tempDirectory, "copy");
  for (const name of [...packageJson.files, ".gitignore", "README.md", "LICENSE"])
    cpSync(name, path.join(copy, name), { recursive: true });
  const { prepare, ...scripts } = packageJson.scripts;
  writeFileSync(path.join(copy, "package.json"), JSON.stringify({ ...packageJson, scripts }));
  const tarball = path.join(copy, runNpm(copy, "pack").trim());
  mkdirSync(project);
  writeFileSync(path.join(project, "package.json"), "{}");
  runNpm(project, "install", tarball);
}, 120_000);
afterAll(() => rmSync(tempDirectory, { recursive: true }));

test("installs offline, with no other package, and includes license notices for bundled code", () => {
  const packages = readdirSync(path.join(project, "node_modules")).filter((name) => !name.startsWith("."));
  expect(packages).toEqual([packageJson.name]);
  expect(readFileSync(path.join(installDirectory, "lib/THIRD-PARTY-NOTICES.txt"), "utf8")).toMatch(
    /^sirv [\d.]+ \(MIT\)/m,
  );
});

test("prints its version and its help", () => {
  expect(runCli(["--version"])).toMatchObject({ status: 0, stdout: `${packageJson.version}\n` });
  expect(runCli(["--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("export DIR") });
});

test("serves the site on PORT, and stops cleanly", async () => {
  const { child, url } = await startServer([], { PORT: "0" });
  expect(url.hostname).toBe("127.0.0.1");
  expect(await (await fetch(new URL("manifest/", url))).text()).toBe(readFileSync("dist/manifest/index.html", "utf8"));
  child.kill();
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("check runs from the package and propagates its exit code", () => {
  expect(runCli(["check", "--strict", path.resolve("content/examples/store/mcp.json")]).status).toBe(0);
  expect(runCli(["check", "package.json"]).status).toBe(1);
});

test("a port in use gets a one-line error", async () => {
  const { url } = await startServer(["--port", "0", "--host", "127.0.0.1"]);
  expectOneLineError(runCli(["--port", url.port]), `^Port ${url.port} is already in use`);
});

test("export writes every built file, including dotfiles, and rejects a non-empty directory", () => {
  const directory = path.join(project, "new/site");
  expect(runCli(["export", "new/site"]).status).toBe(0);
  expect(listFiles(directory)).toEqual(listFiles("dist"));
  expect(listFiles(directory)).toContain(".nojekyll");

  writeFileSync(path.join(directory, "index.html"), "edited");
  expectOneLineError(runCli(["export", "new/site"]), /is not empty/);
  expectOneLineError(runCli(["export", "new/site/index.html"]), /is a file/);
  expect(readFileSync(path.join(directory, "index.html"), "utf8")).toBe("edited");
});

test("an export that is killed while it writes leaves no partial site, and can be repeated", async () => {
  const directory = path.join(project, "empty");
  mkdirSync(directory);
  const child = spawn(executable, ["export", "empty"], { cwd: project, env });
  const watcher = watch(directory, () => child.kill("SIGKILL"));
  expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);
  watcher.close();
  expect(readdirSync(directory)).toEqual([expect.stringMatching(/^\.webmcp-spec-browser-export-/)]);

  expect(runCli(["export", "empty"]).status).toBe(0);
  expect(listFiles(directory)).toEqual(listFiles("dist"));
});

test("export rewrites the site's URLs for SITE_URL", () => {
  expect(runCli(["export", "moved"], { SITE_URL: "https://host.example/team/für alle" }).status).toBe(0);
  const readExportedFile = (file) => readFileSync(path.join(project, "moved", file), "utf8");
  const siteUrl = "https://host.example/team/f%C3%BCr%20alle/";
  expect(readExportedFile("tools/index.html")).toContain(`rel="canonical" href="${siteUrl}tools/"`);
  expect(readExportedFile("sitemap.xml")).toContain(`<loc>${siteUrl}tools/</loc>`);
  expect(readExportedFile("llms.txt")).toContain(`(${siteUrl}tools.md)`);
  expect(findDeadLinks(path.join(project, "moved"), new URL(siteUrl).pathname)).toEqual([]);
});

test("a site built without SITE_URL contains no origin and no placeholder URL", () => {
  expect(listFiles("dist")).not.toContain("sitemap.xml");
  const files = listFiles("dist").filter((file) => /\.(html|js|css|json|md|txt|pf_fragment)$/.test(file));
  for (const file of files) {
    const bytes = readFileSync(path.join("dist", file));
    const text = String(file.endsWith(".pf_fragment") ? gunzipSync(bytes) : bytes);
    expect(text.match(/.{0,40}(0placeholder|placeholder\.invalid|data-absolute|og:image)/)?.[0], file).toBeUndefined();
  }
});

test("export rejects a malformed SITE_URL, and writes nothing", () => {
  expectOneLineError(runCli(["export", "docs"], { SITE_URL: "example.com/docs" }), /SITE_URL must look like/);
  expect(existsSync(path.join(project, "docs"))).toBe(false);
});

test("the packed manual's links and images are in the package", () => {
  const links = ["README.md", "CHANGELOG.md", ...globSync("docs/*.md")].flatMap((file) =>
    [...readFileSync(path.join(installDirectory, file), "utf8").matchAll(/\]\((?!https?:|[#/])([^)#]+)/g)].map(
      ([, target]) => path.join(path.dirname(file), target),
    ),
  );
  expect(links).toContain("docs/screenshot.png");
  expect(links.filter((link) => !existsSync(path.join(installDirectory, link)))).toEqual([]);
});

test("the downloadable tarball installs offline with the documented command, and checks and serves like the package", async () => {
  const directory = path.join(tempDirectory, "downloads");
  cpSync("dist/webmcp-spec-browser.tgz", path.join(directory, "webmcp-spec-browser.tgz"));
  const [, ...installArgs] = readFileSync("dist/reference/command.md", "utf8")
    .match(/^npm install --global .*/m)[0]
    .split(" ");
  runNpm(directory, ...installArgs, "--prefix", directory);
  const downloadedCli = path.join(directory, "bin", packageJson.name);
  expect(statSync("dist/webmcp-spec-browser.tgz").size).toBeLessThan(2_500_000);
  expect(spawnSync(downloadedCli, ["check", "content/examples/store/mcp.json"], { env }).status).toBe(0);

  const { child, url } = await startServer([], { PORT: "0", TMPDIR: directory }, downloadedCli);
  expect(await (await fetch(new URL("tools/", url))).text()).toBe(readFileSync("dist/tools/index.html", "utf8"));
  expect((await fetch(new URL("webmcp-spec-browser.tgz", url))).status).toBe(200);
  // Unpacking would fail in this TMPDIR, so the message shows that the port is bound first.
  const busyEnv = { ...env, TMPDIR: path.join(directory, "missing") };
  expectOneLineError(
    spawnSync(downloadedCli, ["--port", url.port], { env: busyEnv, encoding: "utf8" }),
    /already in use/,
  );
  child.kill("SIGHUP");
  await once(child, "exit");
  expect(globSync("webmcp-spec-browser-*", { cwd: directory })).toEqual([]);
});

test("no documented command resolves the package name through the npm registry", () => {
  const files = globSync(["dist/**/*.{html,js,md}", "lib/*.js", "docs/*.md", "README.md"]);
  const registryCommandPattern =
    /\b(npx|bunx|dlx|npm (exec|i|install|add))( -\S+)* webmcp-spec-browser|"npx".{0,40}"webmcp-spec-browser"/s;
  expect(files.filter((file) => registryCommandPattern.test(readFileSync(file, "utf8")))).toEqual([]);
});
