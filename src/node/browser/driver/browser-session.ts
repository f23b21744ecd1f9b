import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Readable, Writable } from "node:stream";
import { type CdpSession, Connection } from "./connection.ts";
import { BrowserError, TimeoutError } from "./errors.ts";
import { findBrowser } from "./find-browser.ts";

const BROWSER_COMMAND_TIMEOUT_MS = 30_000;
const IS_WINDOWS = process.platform === "win32";

export const getBrowserFlags = (profileDirectory: string, isRoot: boolean): string[] => [
  // The W3C polyfill's tests enable `window.toolManager` with WebMCPv2. A browser ignores a name that it does not know.
  "--enable-features=WebMCP,WebMCPv2",
  "--headless",
  // Unlike a port, a pipe gives no other process access to a signed-in browser, and the browser exits when it closes.
  "--remote-debugging-pipe",
  `--user-data-dir=${profileDirectory}`,
  "--no-startup-window",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-component-extensions-with-background-pages",
  "--disable-extensions",
  "--disable-sync",
  // These features start processes or contact Google's servers. Pages cannot observe them.
  "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,SpareRendererForSitePerProcess,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AutofillServerCommunication",
  "--mute-audio",
  // Without these, a new profile prompts for the user's keyring.
  "--password-store=basic",
  "--use-mock-keychain",
  // Chromium's sandbox does not start as root.
  ...(isRoot ? ["--no-sandbox"] : []),
];

function killProcessTree({ pid }: ChildProcess): void {
  if (!pid) return;
  if (IS_WINDOWS) return void spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // Every process in the group has exited.
  }
}

function describeExit(executable: string, stderr: string): string {
  if (/No usable sandbox|sandbox helper|new namespace/i.test(stderr)) {
    return `${executable} cannot start its sandbox here. Allow user namespaces, or set CHROMIUM to an installed Chrome.`;
  }
  const lines = stderr.trim().split("\n");
  const reason = lines.findLast((line) => line.includes(":FATAL:")) ?? lines.at(-1);
  return `${executable} exited unexpectedly${reason ? ` (${reason.slice(0, 300)})` : ""}. Set CHROMIUM to use another browser.`;
}

/** A headless browser process with an empty, temporary profile. */
export class BrowserSession {
  readonly cdp: CdpSession;
  readonly #connection: Connection;
  readonly #process: ChildProcess;
  readonly #profileDirectory = mkdtempSync(path.join(tmpdir(), "webmcp-"));
  readonly #closeController = new AbortController();

  /** Aborting `signal` closes the browser synchronously, so a signal or exit handler can use it. */
  static async launch(signal?: AbortSignal): Promise<BrowserSession> {
    signal?.throwIfAborted();
    const executable = findBrowser(process.env);
    const browser = new BrowserSession(executable);
    signal?.addEventListener("abort", () => browser.close(), { signal: browser.closeSignal });
    try {
      await browser.cdp.send("Browser.setDownloadBehavior", { behavior: "deny" });
      return browser;
    } catch (error) {
      browser.close();
      if (!(error instanceof TimeoutError)) throw error;
      throw new TimeoutError(`${error.message} Is ${executable} Chrome, Chromium or Edge?`);
    }
  }

  private constructor(executable: string) {
    const child = spawn(executable, getBrowserFlags(this.#profileDirectory, process.getuid?.() === 0), {
      stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
      env: { ...process.env, TMPDIR: this.#profileDirectory },
      // Creates a process group, which one signal kills.
      detached: !IS_WINDOWS,
    });
    this.#process = child;
    this.#connection = new Connection(child.stdio[3] as Writable, child.stdio[4] as Readable);
    this.cdp = this.#connection.getSession(undefined, BROWSER_COMMAND_TIMEOUT_MS);

    let stderr = "";
    child.stderr?.on("data", (text) => {
      stderr = (stderr + text).slice(-10_000);
    });
    child.on("error", ({ message }) => this.close(`The browser could not be started (${message}).`));
    child.on("close", () => this.close(describeExit(executable, stderr)));
  }

  /** Aborts with a `BrowserError` when the browser exits or is closed. */
  get closeSignal(): AbortSignal {
    return this.#closeController.signal;
  }

  /** Kills the processes, so that no `unload` or `pagehide` listener sends a request, and deletes the profile. */
  close(reason = "The browser was closed."): void {
    if (this.closeSignal.aborted) return;
    this.#closeController.abort(new BrowserError(reason));
    killProcessTree(this.#process);
    this.#connection.close(reason);
    for (const pipe of this.#process.stdio) pipe?.destroy();
    rmSync(this.#profileDirectory, { recursive: true, force: true, maxRetries: 10, retryDelay: 30 });
  }
}
