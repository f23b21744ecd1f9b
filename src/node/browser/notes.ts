// Informational messages about a live page. They do not affect the exit status.
import { formatCount } from "../../core/text/format-count.ts";
import { SIGN_IN_HINT } from "./credentials.ts";
import type { FrameArtifact } from "./gatherers/frames.ts";
import type { PageArtifacts } from "./gatherers/page-artifacts.ts";

const MAX_LISTED_COUNT = 5;
const MAX_TEXT_LENGTH = 300;

export const truncateText = (text: string) =>
  text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}...` : text;
const formatList = (items: string[]) =>
  [...items.slice(0, MAX_LISTED_COUNT).map(truncateText), ...(items.length > MAX_LISTED_COUNT ? ["..."] : [])].join(
    ", ",
  );

function getOriginTrialNotes({ originTrials }: FrameArtifact): string[] {
  const trial = originTrials.find(({ trialName }) => /webmcp/i.test(trialName));
  if (trial?.status === "Enabled") return [];
  // The browser cannot name the trial of a token that it cannot verify, such as one signed by another vendor.
  const [token] = (trial ?? originTrials.find(({ trialName }) => trialName === "UNKNOWN"))?.tokensWithStatus ?? [];
  const detail = token?.status === "WrongOrigin" ? `it is for ${token.parsedToken?.origin}` : token?.status;
  const cause = token
    ? `This browser rejects the page's origin-trial token (${detail})`
    : "The page has no origin-trial token for WebMCP";
  return [
    `${cause}, so visitors to this URL lack the API unless they enable it. See "Browser support" in WebMCP Spec Browser.`,
  ];
}

/** For a page with no tools. On other pages these errors are probably unrelated to WebMCP. */
function getErrorNotes({ frames, consoleErrors }: PageArtifacts): string[] {
  const scripts = frames.flatMap(({ requests }) => requests).filter(({ type }) => type === "Script");
  const failedScripts = scripts.flatMap(({ url, status = 0, errorText }) =>
    status >= 400 || errorText ? `${url} (${status >= 400 ? status : errorText})` : [],
  );
  return [
    ...(failedScripts.length > 0 ? [`Scripts that did not load: ${formatList(failedScripts)}`] : []),
    ...consoleErrors.slice(0, MAX_LISTED_COUNT).map((error) => `Console error: ${truncateText(error)}`),
    ...(frames.some(({ hasShim }) => hasShim)
      ? ["The page defines a modelContext shim, which agents cannot discover."]
      : []),
  ];
}

function getPlainFormNotes(frames: FrameArtifact[]): string[] {
  const tags = frames
    .flatMap(({ forms }) => forms)
    .filter(({ attributes }) => !Object.keys(attributes).some((name) => /tool.?(name|desc)/.test(name)))
    .map(({ attributes }) => {
      const identifier = ["id", "name", "action", "class"].find((name) => attributes[name]);
      return identifier ? `<form ${identifier}="${attributes[identifier]}">` : "<form>";
    });
  return tags.length > 0 ? [`Not registered as a tool: ${formatCount(tags.length, "form")}, ${formatList(tags)}`] : [];
}

export function getPageNotes(artifacts: PageArtifacts, requestedUrl: URL): string[] {
  const { frames, previousPages, openRequestUrls, watchedMs, sourceMaps } = artifacts;
  const [mainFrame] = frames;
  const notes: string[] = [];
  const hasNavigated = mainFrame.url !== requestedUrl.href.replace(/#.*/, "");
  if (hasNavigated) notes.push(`The page navigated to ${truncateText(mainFrame.url)}`);
  for (const { url, listedTools } of previousPages.filter(({ listedTools }) => listedTools.length > 0)) {
    notes.push(
      `Agents lose these tools when ${truncateText(url)} navigates: ${formatList(listedTools.map(({ name }) => name))}`,
    );
  }
  const status = mainFrame.documentRequest?.status ?? 0;
  if (status >= 400) notes.push(`The server returned HTTP ${status}.`);
  if (frames.every(({ listedTools }) => listedTools.length === 0)) notes.push(...getErrorNotes(artifacts));
  if (mainFrame.listedTools.length === 0 && (hasNavigated || mainFrame.hasVisiblePasswordField))
    notes.push(SIGN_IN_HINT);
  notes.push(...getPlainFormNotes(frames));
  if (sourceMaps.skippedScriptUrls.size > 0) {
    notes.push(
      `To see locations in the original files, pass --source-maps. It requests the source maps of ${formatList([...sourceMaps.skippedScriptUrls])}`,
    );
  }
  if (openRequestUrls.length > 0)
    notes.push(
      `Open requests that were not waited for (streams, polling, unread or ignored): ${formatList(openRequestUrls)}`,
    );
  notes.push(
    `Watched the page for ${(watchedMs / 1000).toFixed(1)} s. To see tools that register later, pass --wait SECONDS.`,
  );
  return mainFrame.isSecureContext ? [...notes, ...getOriginTrialNotes(mainFrame)] : notes;
}
