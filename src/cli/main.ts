#!/usr/bin/env node
import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { escapeControlCharacters } from "./formatters/terminal.ts";
import { UsageError } from "./options.ts";
import { type Command, findSubcommand, resolveCommand, USAGE } from "./resolve-command.ts";

// This file runs as lib/cli.js.
const packageRoot = fileURLToPath(new URL("..", import.meta.url));

/** Imports each command on demand, which keeps startup fast. */
async function runCommand(command: Command): Promise<void> {
  switch (command.name) {
    case "help":
      return console.log(USAGE);
    case "version":
      return console.log(JSON.parse(readFileSync(path.join(packageRoot, "package.json"), "utf8")).version);
    case "serve":
      return (await import("./commands/serve.ts")).runServe(packageRoot, command);
    case "export":
      return (await import("./commands/export.ts")).runExport(packageRoot, command.outputDirectory);
    // These set `exitCode`, because `process.exit()` would truncate piped output.
    case "check":
      process.exitCode = await (await import("./commands/check.ts")).runCheck(command.args);
      return;
    case "inspect":
      process.exitCode = await (await import("./commands/inspect.ts")).runInspect(command.args);
      return;
    case "migrate":
      process.exitCode = await (await import("./commands/migrate.ts")).runMigrate(command.args);
      return;
    case "bridge":
      process.exitCode = await (await import("./commands/bridge.ts")).runBridge(command.args);
  }
}

// Ignore EPIPE, so that the exit code is unchanged when a consumer such as `head` closes the pipe early.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}

const args = process.argv.slice(2);
try {
  await runCommand(resolveCommand(args, process.env));
} catch (error) {
  const helpCommand = ["webmcp-spec-browser", findSubcommand(args[0]), "--help"].filter(Boolean).join(" ");
  const hint = error instanceof UsageError ? ` See: ${helpCommand}` : "";
  console.error(error instanceof Error ? escapeControlCharacters(error.message) + hint : error);
  process.exitCode = 2;
}
