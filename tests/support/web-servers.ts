import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findExecutable } from "./browser.ts";

const APACHE_MODULES = "mpm_event authz_core alias dir mime headers rewrite setenvif proxy proxy_http ssl".split(" ");

/** Replaces each server's main configuration file, with all paths in a temporary directory. */
const SERVERS = {
  nginx: {
    getArgs: (file, directory) => ["-p", directory, "-c", file, "-e", "stderr"],
    wrapConfig: (config) => `
      daemon off;
      master_process off;
      pid nginx.pid;
      events {}
      http {
        include /etc/nginx/mime.types;
        default_type application/octet-stream;
        access_log off;
        ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((moduleName) => `${moduleName}_temp_path ${moduleName};`).join("\n")}
        ${config}
      }`,
  },
  caddy: {
    getArgs: (file) => ["run", "--adapter", "caddyfile", "--config", file],
    wrapConfig: (config) => `{
        admin off
        auto_https off
        default_bind 127.0.0.1
      }
      ${config}`,
  },
  apache2: {
    getArgs: (file, directory) => ["-d", directory, "-f", file, "-DFOREGROUND"],
    wrapConfig: (config) => `
      ${APACHE_MODULES.map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`).join("\n")}
      ${process.getuid?.() === 0 ? "User www-data\nGroup www-data" : ""}
      ServerName 127.0.0.1
      DefaultRuntimeDir .
      PidFile apache.pid
      ErrorLog "|/bin/cat"
      TypesConfig /etc/mime.types
      ${config}`,
  },
};

/** For `test.skip()`: true if `executableName` is not installed. Always false in CI, where that must fail. */
export const canSkipExecutable = (executableName) => !process.env.CI && !findExecutable(executableName);

/** Finds a free loopback port, for a server that cannot listen on port 0. */
export async function findFreePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function isListening(port) {
  const socket = connect(port, "127.0.0.1");
  const outcome = once(socket, "connect").then(
    () => true,
    () => false,
  );
  return outcome.finally(() => socket.destroy());
}

/**
 * Starts "nginx", "caddy" or "apache2" and waits until it listens on `port`. `config` is the contents of nginx's `http`
 * block, Caddy's site blocks, or Apache's `Listen` and `VirtualHost` directives. It must listen on 127.0.0.1 only.
 * Started by root, Apache reads files as www-data.
 */
export async function startWebServer(serverName, { config, port }) {
  const executable = findExecutable(serverName);
  if (!executable) throw new Error(`${serverName} is not installed.`);
  const directory = mkdtempSync(path.join(tmpdir(), `${serverName}-`));
  const file = path.join(directory, "server.conf");
  writeFileSync(file, SERVERS[serverName].wrapConfig(config));

  // `detached` creates a process group, because Apache signals its whole group when it stops.
  const child = spawn(executable, SERVERS[serverName].getArgs(file, directory), {
    detached: true,
    env: { HOME: directory, XDG_CONFIG_HOME: directory, XDG_DATA_HOME: directory },
  });
  let log = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      log += chunk;
    });
  }
  let hasExited = false;
  const closed = once(child, "close").then(() => {
    hasExited = true;
    rmSync(directory, { recursive: true });
  });

  while (!(await isListening(port))) {
    if (hasExited) throw new Error(`${serverName} did not start:\n${log}`);
    await sleep(20);
  }
  return {
    close() {
      child.kill();
      return closed;
    },
  };
}
