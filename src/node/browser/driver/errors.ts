/** The browser or the page cannot be used. `message` is one line for the user. */
export class BrowserError extends Error {}

/** A DevTools command returned an error, usually because its frame detached or its request ended. */
export class ProtocolError extends BrowserError {}

/** The target of a DevTools command closed or crashed before it responded. */
export class TargetCloseError extends ProtocolError {}

/** Not a `ProtocolError`, so that `ignoreProtocolError` rethrows it. */
export class TimeoutError extends BrowserError {}

/** The top-level document's response has an error status. */
export class HttpStatusError extends BrowserError {
  readonly status: number;
  /** Whether the response has a `WWW-Authenticate: Basic` challenge. */
  readonly hasBasicChallenge: boolean;

  constructor(url: string, status: number, headers: Record<string, string> = {}) {
    super(`${url} returned HTTP ${status}.`);
    this.status = status;
    this.hasBasicChallenge = /(^|,)\s*basic\b/i.test(headers["www-authenticate"] ?? "");
  }
}

export function ignoreProtocolError(error: unknown): undefined {
  if (!(error instanceof ProtocolError)) throw error;
}

/** For commands sent from event listeners, which no caller awaits. The page's deadline reports their effects. */
export function ignoreBrowserError(error: unknown): undefined {
  if (!(error instanceof BrowserError)) throw error;
}
