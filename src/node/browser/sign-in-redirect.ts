import type { FrameArtifact } from "./gatherers/frames.ts";

const SIGN_IN_ROUTE =
  /(^|[/._-])(log[_-]?[io]n|sign[_-]?in|sso|saml2?|o?auth2?|authorize|authenticate|sessions?\/new)(\.\w+)?(\/|$)/i;
const SIGN_IN_HOST = /^(login|signin|sso|auth|accounts)\./;

/** Returns the path with any hash route, without a trailing slash or a query. */
const getRoute = ({ pathname, hash }: URL) => (pathname + (/^#!?(\/[^?]*)/.exec(hash)?.[1] ?? "")).replace(/\/+$/, "");
const getHost = ({ hostname }: URL) => hostname.replace(/^www\./, "");
const isSignInUrl = (url: URL) => SIGN_IN_ROUTE.test(getRoute(url)) || SIGN_IN_HOST.test(url.hostname);

/** Whether a request for `requestedUrl` ended on a sign-in page instead, by HTTP redirect or by script. */
export function isSignInRedirect(
  requestedUrl: URL,
  { url, urlFragment, hasVisiblePasswordField }: Pick<FrameArtifact, "url" | "urlFragment" | "hasVisiblePasswordField">,
): boolean {
  const finalUrl = new URL(url + urlFragment);
  if (getHost(finalUrl) === getHost(requestedUrl) && getRoute(finalUrl) === getRoute(requestedUrl)) return false;
  // The requested URL is itself a sign-in page, so ending on one is expected.
  if (SIGN_IN_ROUTE.test(getRoute(requestedUrl))) return false;
  return hasVisiblePasswordField || (isSignInUrl(finalUrl) && !isSignInUrl(requestedUrl));
}
