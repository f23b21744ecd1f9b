// Entry point of the sandboxed frame. Installs shims for APIs that the sandbox disables, then loads the user's page.
import { connectPort, type Handlers, type RemoteCall } from "../../../ui/channel.ts";
import { captureConsole } from "./console.ts";
import { createStoreFetch } from "./fetch.ts";
import { handleBlockedSubmission } from "./forms/submit.ts";
import { installHost } from "./hosts/install.ts";
import { createAwaitWatcher, createLoopGuard } from "./loop-guard.ts";
import {
  AWAIT_WATCHER_GLOBAL,
  type FrameCalls,
  type FramePage,
  LOOP_GUARD_GLOBAL,
  type PlaygroundCalls,
  READY_MESSAGE,
} from "./protocol.ts";
import { createRateLimiter } from "./rate-limit.ts";
import { restrictFrame } from "./restrictions.ts";
import { defineProperties, installShims } from "./shims.ts";

const MAX_CALLS_PER_SECOND = 2000;

function connectToPlayground(port: MessagePort) {
  const isWithinRateLimit = createRateLimiter(MAX_CALLS_PER_SECOND, () =>
    callWithoutRateLimit("abortRun", {
      text: `Execution stopped: the page made more than ${MAX_CALLS_PER_SECOND} API calls in 1 s.`,
    }),
  );
  const call: RemoteCall<PlaygroundCalls> = (...request) =>
    isWithinRateLimit() ? callWithoutRateLimit(...request) : new Promise(() => {});
  const { printToConsole, reportError, listenForErrors } = captureConsole(call);

  function loadPage(page: FramePage) {
    const host = installHost(page, call, reportError);
    Object.assign(handlers, host.handlers);
    new Function(page.shimScript)();
    installShims(printToConsole);
    defineProperties(window, {
      fetch: createStoreFetch(call),
      [LOOP_GUARD_GLOBAL]: createLoopGuard((reason) => callWithoutRateLimit("abortRun", reason)),
      [AWAIT_WATCHER_GLOBAL]: createAwaitWatcher(call),
    });
    // The color scheme would survive `document.open()`, and darken a page that expects a white background.
    document.querySelector("meta[name=color-scheme]")?.remove();
    // Removes every listener from the window and the document. The frame's CSP still applies.
    document.open();
    listenForErrors();
    restrictFrame(call, printToConsole, handleBlockedSubmission);
    addEventListener("load", () => host.syncTools().then(() => call("notifyLoaded")));
    document.write(page.html);
    document.close();
  }

  // `loadPage` adds the handlers of the selected API.
  const handlers = { loadPage, ping() {} } as unknown as Handlers<FrameCalls>;
  const callWithoutRateLimit = connectPort<FrameCalls, PlaygroundCalls>(port, handlers);
}

// Without `sandbox`, this page would run untrusted code with the site's origin.
if (origin === "null" && parent !== window) {
  const playground = parent;
  window.onmessage = ({ source, ports: [port] }) => {
    if (source !== playground) return;
    if (!port) return playground.postMessage(READY_MESSAGE, "*");
    connectToPlayground(port);
  };
  playground.postMessage(READY_MESSAGE, "*");
}
