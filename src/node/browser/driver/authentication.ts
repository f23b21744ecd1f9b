import type { Protocol } from "devtools-protocol";
import type { CdpSession } from "./connection.ts";
import { BrowserError, ignoreBrowserError, ProtocolError } from "./errors.ts";

export interface StorageItem {
  name: string;
  value: string;
}

/** The format of Playwright's `storageState()`. */
export interface StorageState {
  cookies: Protocol.Network.CookieParam[];
  origins: { origin: string; localStorage: StorageItem[] }[];
}

export interface BasicCredentials {
  origin: string;
  username: string;
  password: string;
}

/** The icon link prevents a request for /favicon.ico. */
const BLANK_DOCUMENT = '<link rel="icon" href="data:,">';

export async function restoreStorageState(page: CdpSession, { cookies, origins }: StorageState): Promise<void> {
  if (cookies.length > 0) {
    await page.send("Network.setCookies", { cookies }).catch((error: Error) => {
      throw error instanceof ProtocolError ? new BrowserError(`Cannot set the cookies. ${error.message}`) : error;
    });
  }
  if (origins.length === 0) return;

  // Only a document of an origin can write its storage. The document is synthesized, so no request reaches a server.
  page.on("Fetch.requestPaused", ({ requestId }) => {
    const responseHeaders = [{ name: "Content-Type", value: "text/html" }];
    const response = { requestId, responseCode: 200, responseHeaders, body: btoa(BLANK_DOCUMENT) };
    page.send("Fetch.fulfillRequest", response).catch(ignoreBrowserError);
  });
  await page.send("Fetch.enable", {});
  for (const { origin, localStorage } of origins) {
    await page.send("Page.navigate", { url: origin });
    const expression = `for (const { name, value } of ${JSON.stringify(localStorage)}) localStorage.setItem(name, value)`;
    await page.send("Runtime.evaluate", { expression });
  }
  await page.send("Page.navigate", { url: "about:blank" });
  await page.send("Fetch.disable");
}

/**
 * Responds to HTTP Basic challenges from the origin of `credentials`, once per request. It cancels every other
 * challenge, which would otherwise keep its request open behind an invisible prompt.
 */
export async function handleAuthChallenges(
  browser: CdpSession,
  credentials: BasicCredentials | undefined,
): Promise<void> {
  const challengedRequestIds = new Set<string>();
  browser.on("Fetch.requestPaused", ({ requestId }) => {
    browser.send("Fetch.continueRequest", { requestId }).catch(ignoreBrowserError);
  });
  browser.on("Fetch.authRequired", ({ requestId, authChallenge: { source, origin, scheme } }) => {
    const isFirstBasicChallenge = source === "Server" && scheme === "basic" && !challengedRequestIds.has(requestId);
    const authChallengeResponse: Protocol.Fetch.AuthChallengeResponse =
      isFirstBasicChallenge && credentials?.origin === origin
        ? { response: "ProvideCredentials", username: credentials.username, password: credentials.password }
        : { response: "CancelAuth" };
    challengedRequestIds.add(requestId);
    browser.send("Fetch.continueWithAuth", { requestId, authChallengeResponse }).catch(ignoreBrowserError);
  });
  await browser.send("Fetch.enable", { handleAuthRequests: true });
}
