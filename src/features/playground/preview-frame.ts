import { createElement, getElementById } from "../../ui/dom.ts";
import { READY_MESSAGE } from "./sandbox/protocol.ts";

// The initial frame is in the page's HTML, so that it loads in parallel with this script.
const frameContainer = getElementById("preview").shadowRoot as ShadowRoot;
const initialFrame = frameContainer.querySelector("iframe") as HTMLIFrameElement;

// The parent's CSP controls frame navigation. This policy narrows the page's `'self'` to the sandbox file. A CSP source
// cannot express some hosts, such as IPv6 addresses, so those use a wildcard.
const { origin, hostname, pathname } = new URL(initialFrame.src);
const content = `frame-src ${/^[a-z\d.-]+$/.test(hostname) ? origin : "*:*"}${pathname}`;
document.head.append(createElement("meta", { httpEquiv: "Content-Security-Policy", content }));

/** Chromium kills a hung frame's process shortly after the frame is removed, unless a new frame reuses it first. */
const PROCESS_EXIT_DELAY_MS = 2000;
let processExit: Promise<unknown> | undefined;

/** Attaches a new frame, and returns a port to it. The frame is removed when `signal` aborts. */
export function openFrame(signal: AbortSignal, isHung: () => boolean): MessagePort {
  const frame = initialFrame.isConnected ? initialFrame : (initialFrame.cloneNode() as HTMLIFrameElement);
  const { port1, port2 } = new MessageChannel();

  function connectWhenReady({ source, data }: MessageEvent) {
    if (source !== frame.contentWindow || data !== READY_MESSAGE) return;
    removeEventListener("message", connectWhenReady);
    // A sandboxed frame has an opaque origin, so the target origin must be "*".
    frame.contentWindow?.postMessage(READY_MESSAGE, "*", [port2]);
  }
  addEventListener("message", connectWhenReady, { signal });
  if (frame.isConnected) frame.contentWindow?.postMessage(READY_MESSAGE, "*");
  else Promise.resolve(processExit).then(() => signal.aborted || frameContainer.append(frame));

  signal.addEventListener("abort", () => {
    if (frame.isConnected && isHung())
      processExit = new Promise((resolve) => setTimeout(resolve, PROCESS_EXIT_DELAY_MS));
    frame.remove();
    port1.close();
  });
  return port1;
}
