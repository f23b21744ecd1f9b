import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { test as base, expect } from "@playwright/test";
import { createCertificate } from "./certificate.ts";
import { getExamplePath, readExample } from "./examples.ts";
import { startStore } from "./store.ts";
import { canSkipExecutable, findFreePort, startWebServer } from "./web-servers.ts";

export const RECIPES = {
  nginx: "hosting/nginx.conf",
  caddy: "hosting/Caddyfile",
  apache2: "hosting/apache.conf",
  express: "hosting/express.mjs",
};

/** Fails if `text` lacks a key of `replacements`, so that no test runs a partly modified recipe. */
export function replaceText(text, replacements) {
  return Object.entries(replacements).reduce((result, [before, after]) => {
    expect(result).toContain(before);
    return result.replaceAll(before, after);
  }, text);
}

/** Writes a single-page app with a manifest, and a dotfile that must not be served. */
function writeSite(root) {
  mkdirSync(path.join(root, ".well-known"), { recursive: true });
  copyFileSync(getExamplePath("store/mcp.json"), path.join(root, ".well-known/mcp.json"));
  copyFileSync(getExamplePath("store/index.html"), path.join(root, "index.html"));
  writeFileSync(path.join(root, ".env"), "PRIVATE=1");
}

/** Rewrites the listen addresses and certificate paths of `recipe`, to use free loopback ports. */
function bindToLoopback(serverName, recipe, { port, plainPort, cert, key }) {
  const files = { "/etc/ssl/shop/cert.pem": cert, "/etc/ssl/shop/key.pem": key };
  if (serverName === "caddy") {
    return replaceText(recipe, { "shop.example {": `https://127.0.0.1:${port} {\ntls ${cert} ${key}` });
  }
  if (serverName === "nginx") {
    const ports = { "listen 80": `listen 127.0.0.1:${plainPort}`, "listen 443": `listen 127.0.0.1:${port}` };
    return replaceText(recipe, { ...files, ...ports });
  }
  const hosts = replaceText(recipe, { ...files, "*:80": `127.0.0.1:${plainPort}`, "*:443": `127.0.0.1:${port}` });
  return `Listen 127.0.0.1:${plainPort}\nListen 127.0.0.1:${port}\n${hosts}`;
}

async function startProxy(serverName, recipe, { directory, root, storeEnv, onClose }) {
  const store = await startStore(storeEnv);
  onClose(store.close);
  const listener = { port: await findFreePort(), plainPort: await findFreePort(), ...createCertificate(directory) };
  const config = replaceText(bindToLoopback(serverName, recipe, listener), {
    "/var/www/shop": root,
    "127.0.0.1:3000": new URL(store.url).host,
  });
  onClose((await startWebServer(serverName, { config, port: listener.port })).close);
  return {
    url: `https://127.0.0.1:${listener.port}`,
    plainUrl: `http://127.0.0.1:${listener.plainPort}`,
    cert: listener.cert,
    apiKey: store.apiKey,
  };
}

async function startExpress(recipe, { directory, onClose }) {
  const apiKey = "key-for-tests";
  writeFileSync(path.join(directory, "express.mjs"), recipe);
  symlinkSync(path.resolve(import.meta.dirname, "../../node_modules"), path.join(directory, "node_modules"));
  const child = spawn(process.execPath, ["express.mjs"], {
    cwd: directory,
    env: { PORT: "0", API_KEY: apiKey },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  onClose(() => child.kill() && exited);
  for await (const url of createInterface(child.stdout)) return { url, apiKey };
  throw new Error("The Express recipe stopped before it printed its URL.");
}

/** `deploy(serverName, { changes, storeEnv })` runs a recipe in its real server, in front of the Full Test Store. */
export const test = base.extend({
  ignoreHTTPSErrors: true,
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  deploy: async ({}, use) => {
    const closers = [];
    const onClose = (close) => closers.unshift(close);
    await use(async (serverName, { changes = {}, storeEnv } = {}) => {
      const recipe = replaceText(readExample(RECIPES[serverName]), changes);
      base.skip(serverName !== "express" && canSkipExecutable(serverName), `${serverName} is not installed`);
      const directory = mkdtempSync(path.join(tmpdir(), "recipe-"));
      onClose(() => rmSync(directory, { recursive: true }));
      chmodSync(directory, 0o755);
      const root = path.join(directory, "public");
      writeSite(root);
      const options = { directory, root, storeEnv, onClose };
      const site = await (serverName === "express"
        ? startExpress(recipe, options)
        : startProxy(serverName, recipe, options));
      return { ...site, root };
    });
    for (const close of closers) await close();
  },
});
