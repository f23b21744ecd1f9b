import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createInterface } from "node:readline";

const SERVER_PATH = path.resolve(import.meta.dirname, "../../content/examples/store/server.mjs");
export const PASSWORD = "password-for-tests";

/** Starts the Full Test Store on a free loopback port. Its `url` has no trailing slash. */
export async function startStore(env = {}, server = SERVER_PATH) {
  const apiKey = "key-for-tests";
  const child = spawn(process.execPath, [server], {
    env: { PORT: "0", API_KEY: apiKey, PASSWORD, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const close = () => {
    child.kill();
    return exited;
  };
  for await (const line of createInterface(child.stdout)) {
    return { url: line.match(/http:\S+/)[0], apiKey, close };
  }
  throw new Error("The store stopped before it printed its URL.");
}

/** Signs in as the store's form does, and returns the value for a `Cookie` header. */
export async function fetchSessionCookie(store) {
  const response = await fetch(`${store.url}/sign-in`, {
    method: "POST",
    headers: { "Sec-Fetch-Site": "same-origin" },
    body: new URLSearchParams({ password: PASSWORD }),
    redirect: "manual",
  });
  return response.headers.get("Set-Cookie").split(";")[0];
}

/** Adds the shopper's session cookie to the context of `page`. */
export async function signIn(page, store, host = "127.0.0.1") {
  const [name, value] = (await fetchSessionCookie(store)).split("=");
  await page.context().addCookies([{ name, value, domain: host, path: "/", httpOnly: true, sameSite: "Strict" }]);
}
