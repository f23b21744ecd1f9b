import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";

/** Copies the project to a temporary directory, where tests can edit and build it. */
export function createScratchProject() {
  const root = mkdtempSync(path.join(tmpdir(), "webmcp-scratch-"));
  for (const name of ["astro.config.mjs", "package.json", "tsconfig.json", "LICENSE", "content", "public", "src"]) {
    cpSync(name, path.join(root, name), { recursive: true });
  }
  // Links each package separately, so that tool caches in node_modules are not shared with the checkout.
  mkdirSync(path.join(root, "node_modules"));
  for (const name of readdirSync("node_modules").filter((name) => !name.startsWith("."))) {
    symlinkSync(path.resolve("node_modules", name), path.join(root, "node_modules", name), "junction");
  }
  const env = { PATH: process.env.PATH, HOME: process.env.HOME, NO_COLOR: "1" };
  return {
    root,
    env,
    getPath: (name) => path.join(root, name),
    build: () => promisify(execFile)(process.execPath, ["src/build/build.ts"], { cwd: root, env }),
    remove: () => rmSync(root, { recursive: true }),
  };
}
