// Drives WebKitGTK over WebDriver. It has no headless mode, so each browser gets its own X display and clipboard.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect } from "@playwright/test";
import { findExecutable } from "./browser.ts";
import { findFreePort } from "./web-servers.ts";

const KEYS = {
  Backspace: "\uE003",
  Tab: "\uE004",
  Enter: "\uE007",
  Shift: "\uE008",
  Control: "\uE009",
  Escape: "\uE00C",
  ArrowDown: "\uE015",
};

export const findWebKit = () => findExecutable("Xvfb") && findExecutable("WebKitWebDriver");

async function startDriver() {
  const xvfb = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [display] = await once(xvfb.stdout, "data");
  const port = await findFreePort();
  const env = {
    ...process.env,
    DISPLAY: `:${Number(display)}`,
    GDK_BACKEND: "x11",
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
  const driver = spawn(findWebKit(), [`--port=${port}`], { env, stdio: "ignore" });
  // The browser exits when its X server does.
  const stop = () => {
    driver.kill();
    xvfb.kill();
  };
  process.once("exit", stop);

  async function sendCommand(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit, ${path}: ${value.error}: ${value.message}`);
    return value;
  }
  await expect(() => sendCommand("GET", "/status")).toPass({ timeout: 30_000 });
  return { sendCommand, stop };
}

/** Opens a WebKit tab with the interface that `withEngine` in engines.ts documents. */
export async function openWebKit() {
  const { sendCommand, stop } = await startDriver();
  const { sessionId } = await sendCommand("POST", "/session", { capabilities: {} });
  const postCommand = (path, body = {}) => sendCommand("POST", `/session/${sessionId}/${path}`, body);
  const sendKeyActions = (actions) => postCommand("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  const createKeyActions = (keys) => [
    ...keys.map((key) => ({ type: "keyDown", value: KEYS[key] ?? key })),
    ...keys.toReversed().map((key) => ({ type: "keyUp", value: KEYS[key] ?? key })),
  ];
  const resize = (width, height) => postCommand("window/rect", { width, height });
  await postCommand("timeouts", { implicit: 30_000 });
  await resize(1280, 800);

  return {
    goto: (url) => postCommand("url", { url }),
    evaluate: (callback, ...args) =>
      postCommand("execute/sync", { script: `return (${callback})(...arguments)`, args }),
    async click(selector) {
      const [id] = Object.values(await postCommand("element", { using: "css selector", value: selector }));
      await postCommand(`element/${id}/click`);
    },
    type: (text) => sendKeyActions([...text].flatMap((key) => createKeyActions([key === "\n" ? "Enter" : key]))),
    press: (...keys) => sendKeyActions(createKeyActions(keys)),
    resize,
    screenshot: async () => Buffer.from(await sendCommand("GET", `/session/${sessionId}/screenshot`), "base64"),
    close: () => sendCommand("DELETE", `/session/${sessionId}`).finally(stop),
  };
}
