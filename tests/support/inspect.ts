import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium } from "@playwright/test";
import { getLaunchOptions } from "./browser.ts";
import { runCommand } from "./run-command.ts";

/** Creates a temporary directory that contains `files`, keyed by relative path. */
export function createTempDirectory(files = {}) {
  const directory = mkdtempSync(path.join(tmpdir(), "inspect-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(directory, name)), { recursive: true });
    writeFileSync(path.join(directory, name), text, { mode: 0o755 });
  }
  return {
    directory,
    getPath: (name) => path.join(directory, name),
    [Symbol.dispose]: () => rmSync(directory, { recursive: true }),
  };
}

/** Wraps Chromium in a script that restricts it to loopback. `env` selects it, and sets a private TMPDIR. */
export function createLoopbackBrowser(...flags) {
  const executable = getLaunchOptions({ webmcp: false }).executablePath ?? chromium.executablePath();
  const rules = "MAP *.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
  const quotedArgs = [executable, `--host-resolver-rules=${rules}`, "--no-proxy-server", ...flags].map(
    (arg) => `'${arg}'`,
  );
  const wrapper = createTempDirectory({ browser: `#!/bin/sh\nexec ${quotedArgs.join(" ")} "$@"\n` });
  const { PATH, HOME } = process.env;
  return { ...wrapper, env: { PATH, HOME, CHROMIUM: wrapper.getPath("browser"), TMPDIR: wrapper.directory } };
}

/** Runs `inspect --json`, and returns its first result with the exit status, tool names, rule ids and locations. */
export async function runInspect(args, options) {
  const { status, stdout, stderr } = await runCommand(["inspect", "--json", "--timeout", "50", ...args], options);
  if (!stdout) throw new Error(stderr);
  const { results } = JSON.parse(stdout);
  const findings = results.flatMap((result) => result.findings ?? []);
  return {
    ...results[0],
    results,
    status,
    names: results.flatMap(({ tools = [] }) => tools.map(({ name }) => name)).sort(),
    rules: findings.map(({ rule }) => rule).sort(),
    locations: findings.map(({ rule, source, line }) => `${source.split("/").at(-1)}:${line} ${rule}`).sort(),
  };
}

/** Returns the source of a valid `registerTool` call. */
export const createRegistration = (name, extraFields = "") =>
  `document.modelContext?.registerTool({ name: "${name}", description: "Says when the shop is open. Returns the hours.", execute: () => ({}), ${extraFields} })`;
