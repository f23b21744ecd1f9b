import { existsSync } from "node:fs";
import path from "node:path";

/** A hostname mapped to loopback that browsers treat as an insecure origin. */
export const PLAIN_HTTP_HOST = "intranet.test";

export function findExecutable(name) {
  const directories = [...process.env.PATH.split(path.delimiter), "/usr/sbin"];
  return directories.map((directory) => path.join(directory, name)).find(existsSync);
}

/**
 * Without an executable path, Playwright uses its own Chromium. It disables the back/forward cache by default. A page
 * restored from that cache fires no load event, so use `page.goBack({ waitUntil: "commit" })`.
 */
export function getLaunchOptions({ webmcp, backForwardCache = false }) {
  const executablePath = process.env.CHROMIUM || findExecutable("chromium");
  return {
    ...(executablePath ? { executablePath } : { channel: "chromium" }),
    ignoreDefaultArgs: backForwardCache ? ["--disable-back-forward-cache"] : [],
    args: [
      ...(webmcp ? ["--enable-features=WebMCP"] : []),
      `--host-resolver-rules=MAP ${PLAIN_HTTP_HOST} 127.0.0.1`,
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
      "--no-first-run",
    ],
  };
}
