import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { text } from "node:stream/consumers";

export const CLI = path.resolve(import.meta.dirname, "../../lib/cli.js");

/** Starts the built CLI, with `env` as its entire environment. */
export function startCommand(args, { input = "", env = {}, ...options } = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { env, ...options });
  child.stdin.on("error", () => {}).end(input);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { child, ended: ended.then(([stdout, stderr, [status, signal]]) => ({ status, signal, stdout, stderr })) };
}

export const runCommand = (args, options) => startCommand(args, options).ended;
