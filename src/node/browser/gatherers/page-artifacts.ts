// Loads one page in a new browser and gathers its artifacts.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type BasicCredentials,
  handleAuthChallenges,
  restoreStorageState,
  type StorageState,
} from "../driver/authentication.ts";
import { BrowserSession } from "../driver/browser-session.ts";
import { ignoreProtocolError, TimeoutError } from "../driver/errors.ts";
import { PageSession } from "../driver/page-session.ts";
import { describeTimeoutCause, waitForIdle } from "../driver/wait-for-idle.ts";
import { DocumentRecorder } from "./document-recorder.ts";
import { type FrameArtifact, type FrameArtifacts, gatherFrames } from "./frames.ts";
import { gatherPreviousPages } from "./previous-pages.ts";
import { gatherSourceMaps, type SourceMapArtifacts } from "./source-maps.ts";

export interface GatherOptions {
  timeoutMs: number;
  /** Time to keep watching after the page first becomes idle. It extends `timeoutMs`. */
  waitMs: number;
  ignoredUrlParts: string[];
  shouldFetchSourceMaps: boolean;
  storageState: StorageState;
  basicCredentials: BasicCredentials | undefined;
  /** Aborting it closes the browser synchronously. */
  signal?: AbortSignal;
}

export interface PageArtifacts {
  browserVersion: string;
  frames: FrameArtifacts;
  previousPages: FrameArtifact[];
  consoleErrors: string[];
  sourceMaps: SourceMapArtifacts;
  /** Time from the start of the navigation to the snapshot. */
  watchedMs: number;
  /** Streams, polling and ignored requests that were open at the snapshot. */
  openRequestUrls: string[];
}

const DATA_REQUEST_TYPES = ["Fetch", "XHR", "EventSource"];
/** Lets the page's deadline, whose error names the cause, expire before a command's timeout. */
const COMMAND_TIMEOUT_MARGIN_MS = 5000;

async function loadPage(page: PageSession, url: URL, { storageState, waitMs }: GatherOptions) {
  const recorder = new DocumentRecorder(page.network);
  await restoreStorageState(page.cdp, storageState);
  await page.startMonitoring((session) => recorder.attach(session));
  const startMs = performance.now();
  await page.navigate(url);
  if (waitMs > 0) {
    await waitForIdle(page, recorder);
    await sleep(waitMs, undefined, { signal: page.signal });
  }
  await waitForIdle(page, recorder);
  let frames = await gatherFrames(page, recorder).catch(ignoreProtocolError);
  if (!frames) {
    // The page navigated during the snapshot.
    await waitForIdle(page, recorder);
    frames = await gatherFrames(page, recorder);
  }
  const { network } = page;
  const openRequests = [...network.openRequests].filter(
    (it) => DATA_REQUEST_TYPES.includes(it.type) || network.isIgnored(it),
  );
  return {
    frames,
    watchedMs: Math.round(performance.now() - startMs),
    openRequestUrls: [...new Set(openRequests.map((request) => request.url))],
    consoleErrors: [...recorder.consoleErrors],
    previousPages: await gatherPreviousPages(page, recorder, frames[0]),
  };
}

/** Rejects as soon as the page aborts or `timeoutMs` elapses. */
async function runWithDeadline<Result>(page: PageSession, timeoutMs: number, task: Promise<Result>): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<undefined>((resolve) => {
    timer = setTimeout(resolve, timeoutMs, undefined);
  });
  const aborted = once(page.signal, "abort").then(() => undefined);
  try {
    const outcome = await Promise.race([task.then((result) => ({ result })), deadline, aborted]);
    if (outcome) return outcome.result;
    page.signal.throwIfAborted();
    throw new TimeoutError(`Timed out after ${timeoutMs / 1000} s. ${await describeTimeoutCause(page)}`);
  } catch (error) {
    throw page.signal.aborted ? page.signal.reason : error;
  } finally {
    clearTimeout(timer);
  }
}

/** Rejects with a `BrowserError`. No process or profile remains afterward. */
export async function gatherPageArtifacts(url: URL, options: GatherOptions): Promise<PageArtifacts> {
  const { ignoredUrlParts, basicCredentials, shouldFetchSourceMaps } = options;
  const timeoutMs = options.timeoutMs + options.waitMs;
  const browser = await BrowserSession.launch(options.signal);
  try {
    await handleAuthChallenges(browser.cdp, basicCredentials);
    const [{ product }, page] = await Promise.all([
      browser.cdp.send("Browser.getVersion"),
      PageSession.open(browser, { commandTimeoutMs: timeoutMs + COMMAND_TIMEOUT_MARGIN_MS, ignoredUrlParts }),
    ]);
    const artifacts = await runWithDeadline(page, timeoutMs, loadPage(page, url, options));
    const documents = [...artifacts.frames, ...artifacts.previousPages];
    return {
      ...artifacts,
      browserVersion: product,
      sourceMaps: await gatherSourceMaps(page.cdp, documents, shouldFetchSourceMaps),
    };
  } finally {
    browser.close();
  }
}
