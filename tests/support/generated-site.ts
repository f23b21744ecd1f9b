import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

export const API_KEY = "key-for-tests";

/** Text that breaks out of a string in JavaScript, HTML or a shell, unless it is escaped. */
export const INJECTION_TEXT = `"'\`echo a\` \${b} $(echo c) $& !! \\ */ </script><!-- <b>\nnext line\u2028é日本🙂`;

/** The system's Node, which may be older than the one that builds the project. */
const USER_NODE_PATH =
  process.env.PATH.split(path.delimiter)
    .map((directory) => path.join(directory, "node"))
    .find((file) => !file.includes("node_modules") && existsSync(file)) ?? process.execPath;

/** Edits handlers.mjs so that each handler returns its name and input. */
export const fillHandlers = (handlers) =>
  handlers.replace(/return throwNotImplemented\((".*")\);/g, "return { tool: $1, input };");

/** Edits handlers.mjs to authenticate the cookie `session=ada`. */
export const fillSession = (handlers) =>
  handlers.replace(
    "visitorFor(_req) {\n  return null;",
    'visitorFor(req) {\n  return req.headers.cookie === "session=ada" ? "Ada" : null;',
  );

/** Saves generated files in a new directory, with this project's packages, and runs its server.mjs on a free loopback port. */
export async function startGeneratedSite(files, env = { API_KEY }) {
  const directory = await mkdtemp(path.join(tmpdir(), "generated-site-"));
  for (const [name, text] of Object.entries(files)) await writeFile(path.join(directory, name), text);
  await symlink(path.resolve("node_modules"), path.join(directory, "node_modules"), "junction");
  const child = spawn(USER_NODE_PATH, ["server.mjs"], { cwd: directory, env: { PORT: "0", ...env } });
  let errors = "";
  child.stderr.on("data", (text) => {
    errors += text;
  });
  const closed = once(child, "close");
  const close = async () => {
    child.kill();
    await closed;
    await rm(directory, { recursive: true });
  };
  for await (const line of createInterface(child.stdout)) return { url: line.match(/http:\S+/)[0], close };
  await close();
  throw new Error(errors);
}

/** Runs a generated curl command in a shell, after checking that its URL is on `site`. */
export async function runCurl(command, site, env = { API_KEY }) {
  const [url] = command.match(/https?:\S+/);
  if (!url.startsWith(`${site.url}/`)) throw new Error(`The URL is not on ${site.url}: ${command}`);
  const options = { env: { PATH: process.env.PATH, ...env } };
  return JSON.parse((await promisify(execFile)("sh", ["-c", command], options)).stdout);
}
