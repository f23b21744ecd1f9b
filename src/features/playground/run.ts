import { detectSourceKind } from "../../core/analysis/source-kind.ts";
import { getEventNames } from "../../core/webmcp/selectors.ts";
import { connectPort, type RemoteCall } from "../../ui/channel.ts";
import type { ActivityLogger } from "./activity-log.tsx";
import { explainMissingTools, findEntryPoints } from "./agent/explain-missing.ts";
import type { ApiId } from "./apis.ts";
import { openFrame } from "./preview-frame.ts";
import {
  BLOCKING_TIMEOUT_SECONDS,
  type FrameCalls,
  type HiddenTool,
  type PlaygroundCalls,
  type RunNotice,
} from "./sandbox/protocol.ts";
import { buildFramePage } from "./source/build-page.ts";
import type { PreparedPage } from "./source/prepare.ts";
import type { StoreRequestHandler } from "./store/network.ts";
import { createToolProxies, type RegisteredTool } from "./tool-proxies.ts";

export interface Run {
  api: ApiId;
  phase: "starting" | "running" | "stopped";
  /** True after more than `BLOCKING_TIMEOUT_SECONDS` without a response to a ping. */
  isUnresponsive: boolean;
  hasResponded: boolean;
  /** The error that aborted the run, or else the first error that it reported. */
  error?: RunNotice;
  /** Warnings, such as blocked scripts and pending top-level awaits. */
  notices: PreparedPage["notices"];
  tools: RegisteredTool[];
  /** Why an agent does not see some of the tools that the page defines. */
  missingToolMessages: string[];
  stopRun(): void;
}

interface RunOptions {
  api: ApiId;
  context: WebMCP.ModelContext;
  handleStoreRequest: StoreRequestHandler;
  log: ActivityLogger;
  onChange(): void;
}

/** Delay from the frame's `load` or `pagehide` event to the status change, so that related events arrive first. */
const STATUS_DELAY_MS = 300;
const MAX_NOTICE_COUNT = 20;

/** The names of the tools that the latest source had under each API, to name those that another API lacks. */
let toolHistory = { text: "", namesByApi: new Map<ApiId, string[]>() };

/** Runs `text` in a new frame. The returned object is mutated on each change, and then `onChange` is called. */
export function startRun(text: string, { api, context, handleStoreRequest, log, onChange }: RunOptions): Run {
  const controller = new AbortController();
  const { signal } = controller;
  const run: Run = {
    api,
    phase: "starting",
    isUnresponsive: false,
    hasResponded: false,
    notices: [],
    tools: [],
    missingToolMessages: [],
    stopRun,
  };

  let missedPingCount = 0;
  let hasLoaded = false;
  let syntaxError: string | undefined;

  function updateRun(changes: Partial<Run>) {
    if (signal.aborted) return;
    Object.assign(run, changes);
    onChange();
  }

  if (toolHistory.text !== text) toolHistory = { text, namesByApi: new Map() };
  const { namesByApi } = toolHistory;
  namesByApi.delete(api);
  const previousNames = [...new Set([...namesByApi.values()].flat())];
  const entryPoints = findEntryPoints(text);
  const toolSources = {
    proxies: [] as RegisteredTool[],
    frame: [] as RegisteredTool[],
    hiddenTools: [] as HiddenTool[],
  };

  function updateTools(changes: Partial<typeof toolSources>) {
    if (signal.aborted) return;
    const { proxies, frame, hiddenTools } = Object.assign(toolSources, changes);
    const tools = [...proxies, ...frame];
    const listedNames = tools.map(({ tool }) => tool.name);
    // Only the first tools count, since later ones may depend on what the user did in that run.
    if (!hasLoaded) namesByApi.set(api, listedNames);
    updateRun({
      tools,
      missingToolMessages: explainMissingTools({ api, entryPoints, listedNames, hiddenTools, previousNames }),
      ...(tools.length > 0 && { phase: "running" }),
    });
  }

  function finishLoading() {
    hasLoaded = true;
    updateRun({ phase: "running" });
  }

  function stopRun() {
    updateRun({ phase: "stopped", isUnresponsive: false, notices: [], tools: [], missingToolMessages: [] });
    controller.abort();
  }

  function abortRun(error: RunNotice) {
    if (signal.aborted) return;
    log("error", error.text, error.line);
    updateRun({ error });
    stopRun();
  }

  function addNotice(notice: Run["notices"][number]) {
    log("warn", notice.text, notice.line);
    if (run.notices.length < MAX_NOTICE_COUNT) updateRun({ notices: [...run.notices, notice] });
  }

  let isRefreshScheduled = false;
  function scheduleToolRefresh() {
    // Coalesces consecutive registrations into one `getTools()` call.
    if (isRefreshScheduled) return;
    isRefreshScheduled = true;
    requestAnimationFrame(async () => {
      isRefreshScheduled = false;
      updateTools({ proxies: await proxies.listTools() });
    });
  }

  const proxies = createToolProxies(context, (...request) => callFrame(...request), log, scheduleToolRefresh);
  const callFrame: RemoteCall<FrameCalls> = connectPort<PlaygroundCalls, FrameCalls>(
    openFrame(signal, () => missedPingCount > 1),
    {
      ...proxies.handlers,
      fetch: handleStoreRequest,
      abortRun,
      notifyLoaded: () => void setTimeout(finishLoading, STATUS_DELAY_MS),
      // If the CSP blocked the navigation, `handleBlockedNavigation` reports its URL during this delay.
      notifyUnloaded: () =>
        void setTimeout(abortRun, STATUS_DELAY_MS, {
          text: "The page reloaded or navigated, which unregistered its tools.",
        }),
      setFrameTools({ tools, hiddenTools }) {
        const frame = tools.map(
          ({ tool, kind }): RegisteredTool => ({
            tool,
            kind,
            execute: (input, callSignal) => callFrame("callFrameTool", { name: tool.name, input }, callSignal),
          }),
        );
        updateTools({ frame, hiddenTools });
      },
      logEvent: (eventText) => log("event", eventText),
      logToConsole: ({ level, text, line }) => log(level, text, line),
      reportError({ text: message, line }) {
        // WebKit reports a syntax error in a sandboxed script only as "Parser error", so use our parser's message.
        const error = {
          text: message.replace(/Parser error$/, (genericMessage) => syntaxError ?? genericMessage),
          line,
        };
        log("error", error.text, error.line);
        if (run.error) return;
        updateRun({ error });
        if (/TypeError.*\bnull\b/.test(error.text) && detectSourceKind(text) !== "web-page") {
          addNotice({
            text: "A standalone script runs in an empty page. If it queries elements, paste their HTML too.",
          });
        }
      },
      reportPendingAwait(line, settledSignal) {
        const text = `An await has not settled after ${BLOCKING_TIMEOUT_SECONDS} s, so the rest of its script has not run.`;
        const notice = { text, line };
        addNotice(notice);
        settledSignal.addEventListener("abort", () =>
          updateRun({ notices: run.notices.filter((other) => other !== notice) }),
        );
      },
      reportBlockedScript(url) {
        // Scripts in the source were reported before the run, possibly by a relative URL, so compare file names.
        const getFileName = (scriptUrl = "") => scriptUrl.split(/[?#]/)[0]?.split("/").at(-1);
        if (!run.notices.some((notice) => getFileName(notice.url) === getFileName(url)))
          addNotice({ url, text: `${url} was not loaded.` });
      },
    },
    signal,
  );

  function forwardEvent(event: Event) {
    const { type, toolName } = event as Event & { toolName?: string };
    log("event", toolName ? `${type} ${toolName}` : type);
    callFrame("dispatchEvent", { type, toolName }).catch(() => {});
  }

  function handleBlockedNavigation({ effectiveDirective, blockedURI }: SecurityPolicyViolationEvent) {
    if (effectiveDirective !== "frame-src") return;
    const destination = blockedURI.replace(location.origin, "") || "another page";
    abortRun({
      text: `The page navigated to ${destination}, which unregistered its tools. The sandbox blocks navigation.`,
    });
  }
  document.addEventListener("securitypolicyviolation", handleBlockedNavigation, { signal });

  async function loadPage() {
    const page = await buildFramePage(text, api);
    signal.throwIfAborted();
    page.notices.forEach(addNotice);
    syntaxError = page.syntaxError;
    await callFrame("ping");
    updateRun({ hasResponded: true });
    // Listening starts here so that the events from unregistering the previous run's tools are not forwarded.
    for (const type of api === "chrome" ? getEventNames() : []) {
      context.addEventListener(type, forwardEvent, { signal });
    }
    await callFrame("loadPage", page);
  }
  loadPage().catch((error: Error) => abortRun({ text: error.message }));

  const watchdogTimerId = setInterval(async () => {
    if (missedPingCount++ === BLOCKING_TIMEOUT_SECONDS + 1) updateRun({ isUnresponsive: true });
    await callFrame("ping").catch(() => {});
    missedPingCount = 0;
    if (run.isUnresponsive) updateRun({ isUnresponsive: false });
  }, 1000);
  signal.addEventListener("abort", () => clearInterval(watchdogTimerId));
  return run;
}
