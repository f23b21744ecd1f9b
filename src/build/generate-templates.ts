// Writes src/generated/templates.ts, which exports the static parts of generated code as strings.
import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import stripTypes from "ts-blank-space";

const getCorePath = (name: string) => `src/core/http/${name}.ts`;
const getPagePath = (name: string) => `src/templates/page/${name}.ts`;
const getServerPath = (name: string) => `src/templates/server/${name}.ts`;

const PAGE_SOURCES = [
  getPagePath("tools"),
  "content/examples/recipes/app/register-tool.ts",
  getCorePath("request"),
  getCorePath("response"),
];
const ROUTER_SOURCES = [
  ...["router", "http-error", "auth", "routes", "arguments", "schemas"].map(getServerPath),
  getCorePath("request"),
  "src/core/manifest/auth.ts",
];

/** Maps each generated file name to the source files that are concatenated into it. */
const TEMPLATES: Record<string, string[]> = {
  "tools.js": PAGE_SOURCES,
  "tools.ts": PAGE_SOURCES,
  "confirm.js": [getPagePath("confirm")],
  "confirm.ts": [getPagePath("confirm")],
  "handlers.mjs": [getServerPath("handlers")],
  "router.mjs": ROUTER_SOURCES,
  "server.mjs": [getServerPath("server")],
};

const IMPORT_PATTERN = /^import [^;]*? from "(.+)";\n/gm;
const HEADER_COMMENT_PATTERN = /^(\/\/.*\n)*/;

async function concatenateSources(name: string, files: string[]): Promise<string> {
  const isPage = !name.endsWith(".mjs");
  const sources = await Promise.all(files.map((file) => readFile(file, "utf8")));
  const texts = sources.map((text) => (name.endsWith(".ts") ? text : stripTypes(text)).replaceAll("\r\n", "\n"));
  const imports = texts.flatMap((text, index) =>
    [...text.matchAll(IMPORT_PATTERN)].flatMap(([line, specifier = ""]) => {
      if (!specifier.startsWith(".")) return line;
      const file = path.posix.join(files[index] as string, "..", specifier);
      if (isPage || files.includes(file)) return [];
      return line.replace(specifier, `./${Object.keys(TEMPLATES).find((other) => TEMPLATES[other]?.includes(file))}`);
    }),
  );
  const bodies = texts.map((text) => text.replace(HEADER_COMMENT_PATTERN, "").replace(IMPORT_PATTERN, ""));
  const code = [HEADER_COMMENT_PATTERN.exec(texts[0] as string)?.[0] + imports.join(""), ...bodies].join("\n");
  // Removing `export` lets page code run in a classic script too.
  return isPage ? code.replace(/^export /gm, "") : code;
}

export async function generateTemplates(): Promise<void> {
  const tempDirectory = await mkdtemp(path.join(tmpdir(), "templates-"));
  for (const [name, files] of Object.entries(TEMPLATES))
    await writeFile(path.join(tempDirectory, name), await concatenateSources(name, files));
  // Formatting removes the whitespace left by type stripping, and wraps lines to fit the builder's output pane.
  const biome = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");
  const options = ["--write", "--indent-style=space", "--line-width=80"];
  await promisify(execFile)(process.execPath, [biome, "format", ...options], { cwd: tempDirectory });

  const files = [
    ...Object.keys(TEMPLATES).map((name) => path.join(tempDirectory, name)),
    "src/templates/server/package.json",
  ];
  const constants = files.map(async (file) => {
    const name = path.basename(file).replace(".", "_").toUpperCase();
    return `export const ${name}: string = ${JSON.stringify(await readFile(file, "utf8"))};\n`;
  });
  await mkdir("src/generated", { recursive: true });
  await writeFile("src/generated/templates.ts", (await Promise.all(constants)).join(""));
  await rm(tempDirectory, { recursive: true });
}
