// Blocks what the `sandbox` attribute and the frame's CSP still allow, and reports blocked requests and navigations.
import type { RemoteCall } from "../../../ui/channel.ts";
import type { PrintToConsole } from "./console.ts";
import { resolveStoreUrl } from "./fetch.ts";
import { type PlaygroundCalls, STORE_ORIGIN } from "./protocol.ts";

/** Returns `url` as user code would have written it: relative, if it points to the frame or the demo store. */
function toDisplayUrl(url: string): string {
  const path = url.replace(new URL(".", location.href).href, "");
  return path === url && URL.canParse(url) ? resolveStoreUrl(url).href.replace(STORE_ORIGIN, "") : path;
}

/** CSP does not cover WebRTC. A nested frame would have its own constructors, so its scripts are disabled. */
function removeWebRtc() {
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) Reflect.deleteProperty(window, name);
  function observeNestedFrames<Root extends Document | ShadowRoot>(root: Root): Root {
    new MutationObserver(() => {
      for (const frame of root.querySelectorAll<HTMLIFrameElement>('iframe[srcdoc]:not([sandbox=""])')) {
        frame.setAttribute("sandbox", "");
        frame.setAttribute("srcdoc", frame.srcdoc);
      }
    }).observe(root, { subtree: true, childList: true, attributeFilter: ["srcdoc", "sandbox"] });
    return root;
  }
  observeNestedFrames(document);
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    return observeNestedFrames(attachShadow.call(this, options));
  };
}

/** Runs `listener` after the page's own listeners, unless one of them called `preventDefault()`. */
function addFinalListener<Type extends "click" | "submit">(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
) {
  const handleEvent = (event: WindowEventMap[Type]) => event.defaultPrevented || listener(event);
  function moveToEnd() {
    removeEventListener(type, handleEvent);
    addEventListener(type, handleEvent);
  }
  addEventListener(type, moveToEnd, { capture: true });
}

export function restrictFrame(
  call: RemoteCall<PlaygroundCalls>,
  printToConsole: PrintToConsole,
  onBlockedSubmission: (form: HTMLFormElement) => void,
): void {
  removeWebRtc();

  const reportedUrls = new Set<string>();
  addEventListener("securitypolicyviolation", ({ blockedURI, effectiveDirective }) => {
    if (reportedUrls.has(blockedURI) || !/^(http|ws)s?:/.test(blockedURI)) return;
    reportedUrls.add(blockedURI);
    if (effectiveDirective.startsWith("script-src")) call("reportBlockedScript", toDisplayUrl(blockedURI));
    else printToConsole("warn", `Request to ${toDisplayUrl(blockedURI)} blocked: the frame has no network access.`);
  });

  // The CSP would block these navigations and replace the user's page with an error page, so cancel them first.
  const warnNavigationBlocked = (description: string) =>
    printToConsole("warn", `${description}: the sandbox blocks navigation.`);
  addFinalListener("click", (event) => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    const url = link?.getAttribute("href");
    if (typeof url !== "string" || /^\s*(#|javascript:)/i.test(url)) return;
    event.preventDefault();
    warnNavigationBlocked(`The link to ${url} was not followed`);
  });
  const isDialogSubmission = (form: Element, button?: Element | null) =>
    (button?.getAttribute("formmethod") ?? form.getAttribute("method"))?.toLowerCase() === "dialog";
  function blockSubmission(form: HTMLFormElement) {
    warnNavigationBlocked("The form was not submitted");
    onBlockedSubmission(form);
  }
  addFinalListener("submit", (event) => {
    if (isDialogSubmission(event.target as Element, event.submitter)) return;
    event.preventDefault();
    blockSubmission(event.target as HTMLFormElement);
  });
  const { submit } = HTMLFormElement.prototype;
  HTMLFormElement.prototype.submit = function () {
    if (isDialogSubmission(this)) submit.call(this);
    else blockSubmission(this);
  };

  addEventListener("pagehide", ({ persisted }) => persisted || call("notifyUnloaded"));
}
