import type { BrowserSession } from "./browser-session.ts";
import { type CdpSession, RENDERER_CRASH_MESSAGE } from "./connection.ts";
import { BrowserError, HttpStatusError, ignoreBrowserError, TargetCloseError } from "./errors.ts";
import { NetworkMonitor } from "./network-monitor.ts";

export interface PageOptions {
  commandTimeoutMs: number;
  ignoredUrlParts: string[];
}

/** Sets up the page's session, or that of an out-of-process frame. It must send its commands synchronously. */
export type SessionInitializer = (session: CdpSession) => Promise<unknown>;

const NAVIGATION_ERROR_HINTS: [RegExp, string][] = [
  [/CONNECTION_REFUSED/, "Is the server running on that port?"],
  [/NAME_NOT_RESOLVED/, "The host name does not resolve."],
  [/_CERT_/, "Its certificate is not trusted."],
  [/SSL_PROTOCOL/, "If the server uses plain HTTP, use http://."],
  [/UNSAFE_PORT/, "Browsers block that port."],
  [/ABORTED/, "The response is a download or empty, not a page."],
];

/** A browser tab, with its frames and their requests. It never changes the page's clock or sends it input. */
export class PageSession {
  readonly cdp: CdpSession;
  readonly network: NetworkMonitor;
  /** The sessions of the page and its out-of-process frames. */
  readonly frameSessions = new Set<CdpSession>();
  loadState: "loading" | "parsed" | "loaded" = "loading";
  readonly #abortController = new AbortController();

  static async open(browser: BrowserSession, { commandTimeoutMs, ignoredUrlParts }: PageOptions): Promise<PageSession> {
    const target = { url: "about:blank", newWindow: true, width: 1280, height: 900 };
    const { targetId } = await browser.cdp.send("Target.createTarget", target);
    const { sessionId } = await browser.cdp.send("Target.attachToTarget", { targetId, flatten: true });
    const page = new PageSession(browser.cdp.getChild(sessionId).withTimeout(commandTimeoutMs), ignoredUrlParts);
    browser.closeSignal.addEventListener("abort", () => page.abort(browser.closeSignal.reason));
    browser.cdp.on("Target.detachedFromTarget", (event) => {
      if (event.sessionId === sessionId) page.abort(new TargetCloseError("The page closed its window."));
    });
    return page;
  }

  private constructor(cdp: CdpSession, ignoredUrlParts: string[]) {
    this.cdp = cdp;
    this.network = new NetworkMonitor(ignoredUrlParts);
  }

  /** Aborts, with the cause as its reason, when the page can no longer be inspected. */
  get signal(): AbortSignal {
    return this.#abortController.signal;
  }

  abort(reason: unknown): void {
    this.#abortController.abort(reason);
  }

  /** Runs `initializeSession` for the page and each out-of-process frame, before their scripts. Call it once, before `navigate`. */
  async startMonitoring(initializeSession: SessionInitializer): Promise<void> {
    this.#trackLoadState();
    // Any response to a dialog resumes the script, which could then send a request that an unattended page would not.
    this.cdp.on("Page.javascriptDialogOpening", ({ type, message }) => {
      const dialog = `${type}(${JSON.stringify(message.slice(0, 100))})`;
      this.abort(
        new BrowserError(
          `The page is blocked by the dialog ${dialog}, which also blocks agents. It was left open, because closing it could trigger a request.`,
        ),
      );
    });
    await this.#attachFrame(this.cdp, initializeSession);
  }

  async navigate(url: URL): Promise<void> {
    const { errorText, loaderId = "" } = await this.cdp.send("Page.navigate", { url: url.href });
    if (!errorText) return;
    const { status = 0, headers, url: finalUrl = url.href } = this.network.getRequests(loaderId)[0] ?? {};
    if (/AUTH_CREDENTIALS/.test(errorText))
      throw new HttpStatusError(finalUrl, 401, headers ?? { "www-authenticate": "Basic" });
    if (status >= 400) throw new HttpStatusError(finalUrl, status, headers);
    const hint = NAVIGATION_ERROR_HINTS.find(([pattern]) => pattern.test(errorText))?.[1] ?? "";
    throw new BrowserError(`Navigation failed (${errorText}). ${hint}`.trim());
  }

  #trackLoadState(): void {
    let mainFrameId: string | undefined;
    this.cdp.on("Page.frameNavigated", ({ frame }) => {
      if (frame.parentId) return;
      mainFrameId = frame.id;
      this.loadState = "loading";
      this.network.discardOpenRequests(({ loaderId }) => loaderId !== frame.loaderId);
    });
    this.cdp.on("Page.domContentEventFired", () => {
      if (this.loadState === "loading") this.loadState = "parsed";
      this.network.recordActivity();
    });
    // Unlike the load event, this also fires after `window.stop()`.
    this.cdp.on("Page.frameStoppedLoading", ({ frameId }) => {
      if (frameId !== mainFrameId) return;
      this.loadState = "loaded";
      this.network.discardOpenRequests(({ type }) => type === "Document");
      this.network.recordActivity();
    });
  }

  async #attachFrame(session: CdpSession, initializeSession: SessionInitializer): Promise<void> {
    const { network } = this;
    this.frameSessions.add(session);
    session.on("Inspector.targetCrashed", () => this.abort(new TargetCloseError(RENDERER_CRASH_MESSAGE)));
    session.on("Page.frameNavigated", ({ frame }) => {
      network.discardOpenRequests(({ frameId, loaderId }) => frameId === frame.id && loaderId !== frame.loaderId);
    });
    session.on("Page.frameDetached", ({ frameId, reason }) => {
      if (reason === "remove") network.discardOpenRequests((request) => request.frameId === frameId);
    });
    session.on("Target.attachedToTarget", ({ sessionId, targetInfo: { type } }) => {
      const child = session.getChild(sessionId);
      const attaching =
        type === "iframe" ? this.#attachFrame(child, initializeSession) : this.#attachWorker(child, type);
      attaching.catch(ignoreBrowserError);
    });
    session.on("Target.detachedFromTarget", ({ sessionId }) => {
      for (const other of this.frameSessions) if (other.id === sessionId) this.frameSessions.delete(other);
      network.discardOpenRequests((request) => request.sessionId === sessionId);
    });
    // The browser runs these in order, so the frame resumes only after it is set up.
    await Promise.all([
      session.send("Page.enable"),
      network.attach(session),
      initializeSession(session),
      session.send("Target.setAutoAttach", { autoAttach: true, waitForDebuggerOnStart: true, flatten: true }),
      session.send("Runtime.runIfWaitingForDebugger"),
    ]);
  }

  async #attachWorker(session: CdpSession, type: string): Promise<void> {
    this.network.recordBackgroundStartup();
    await Promise.all([
      type === "worker" && this.network.attach(session),
      session.send("Runtime.runIfWaitingForDebugger"),
    ]);
  }
}
