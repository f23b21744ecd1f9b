import type { PageDescription } from "../../core/page/description.ts";
import type { SourceLocation } from "../../core/text/range.ts";
import type { InspectedTool, InspectResult } from "../inspect/result.ts";
import { TargetError } from "../target-error.ts";
import { SIGN_IN_HINT } from "./credentials.ts";
import { createFileLocation, describeFrame, getToolName } from "./describe-frame.ts";
import { BrowserError, HttpStatusError, TimeoutError } from "./driver/errors.ts";
import type { FrameArtifact } from "./gatherers/frames.ts";
import { type GatherOptions, gatherPageArtifacts, type PageArtifacts } from "./gatherers/page-artifacts.ts";
import { getPageNotes, truncateText } from "./notes.ts";
import { isSignInRedirect } from "./sign-in-redirect.ts";

function listTools(frame: FrameArtifact, { tools, forms }: PageDescription): InspectedTool[] {
  return frame.listedTools.map(({ name, ...definition }) => {
    const script = tools.find((tool) => tool.scope && !tool.rejection && getToolName(tool) === name);
    const form = script ? undefined : forms.find(({ attributes }) => attributes.toolname === name);
    const location = (script ?? form)?.location ?? createFileLocation(frame.url);
    return { name, kind: form ? "form" : "script", ...location, ...definition };
  });
}

/** Throws if the browser ended on an error page or a sign-in page instead of `url`, or lacks the API. */
function assertInspectable(url: URL, { frames: [mainFrame], browserVersion }: PageArtifacts, toolCount: number): void {
  const { unreachableUrl, documentRequest: { status = 0, headers } = {} } = mainFrame;
  // Site-wide tools on a 401 or 403 page are not those of the requested page.
  if (status === 401 || status === 403 || (status >= 400 && toolCount === 0)) {
    throw new HttpStatusError(unreachableUrl ?? mainFrame.url, status, headers);
  }
  if (unreachableUrl) throw new TargetError(`The page navigated to ${unreachableUrl}, which failed to load.`);
  if (isSignInRedirect(url, mainFrame)) {
    const signInUrl = truncateText(mainFrame.url + mainFrame.urlFragment);
    throw new TargetError(
      `Redirected to the sign-in page ${signInUrl}, so the requested page was not inspected. ${SIGN_IN_HINT} To inspect the sign-in page, pass its URL.`,
    );
  }
  if (mainFrame.isSecureContext && mainFrame.apis.length === 0) {
    throw new TargetError(
      `${browserVersion} has no document.modelContext.getTools and no ToolSource. Update it, or set CHROMIUM to a newer one.`,
    );
  }
}

/** Returns the options or variables that could resolve `error`. */
function getErrorHint(error: BrowserError, { basicCredentials }: GatherOptions): string {
  if (error instanceof TimeoutError) {
    return "Raise --timeout to wait longer, or pass --ignore-request URL_PART for a request that stays open by design.";
  }
  if (!(error instanceof HttpStatusError)) return "";
  if (!error.hasBasicChallenge) return error.status === 401 || error.status === 403 ? SIGN_IN_HINT : "";
  return basicCredentials
    ? `Check BASIC_AUTH_USERNAME and BASIC_AUTH_PASSWORD, which are sent only to ${basicCredentials.origin}.`
    : "For HTTP Basic authentication, set BASIC_AUTH_USERNAME and BASIC_AUTH_PASSWORD.";
}

async function loadAndInspectPage(url: URL, options: GatherOptions): Promise<InspectResult> {
  // The parsers load while the browser starts.
  const [artifacts, { describeSources }, { lintPage }] = await Promise.all([
    gatherPageArtifacts(url, options),
    import("../../core/linter/describe-sources.ts"),
    import("../../core/linter/lint-page.ts"),
  ]);
  const { frames, previousPages, browserVersion, sourceMaps, watchedMs } = artifacts;
  const [mainFrame] = frames;
  const countTools = (documents: FrameArtifact[]) =>
    documents.reduce((sum, { listedTools }) => sum + listedTools.length, 0);
  // Tools of successive pages never exist together, so their counts are not added.
  const toolCount = Math.max(countTools(frames), ...previousPages.map(({ listedTools }) => listedTools.length));
  assertInspectable(url, artifacts, toolCount);

  const descriptions = [...previousPages, ...frames].map((frame) => {
    const description = describeFrame(frame, describeSources(frame.files), frame === mainFrame ? toolCount : undefined);
    const owner = previousPages.includes(frame)
      ? { previousPage: frame.url }
      : frame !== mainFrame && { frame: frame.url };
    return { ...description, listedTools: listTools(frame, description).map((tool) => ({ ...tool, ...owner })) };
  });
  const report = lintPage(
    {
      tools: descriptions.flatMap((it) => it.tools),
      forms: descriptions.flatMap((it) => it.forms),
      uses: descriptions.flatMap((it) => it.uses),
      contexts: descriptions.flatMap((it) => it.contexts),
      unanalyzed: [],
    },
    "live-page",
  );
  const mapLocation = <Item extends SourceLocation>(item: Item): Item => ({
    ...item,
    ...sourceMaps.mappersByScriptUrl.get(item.source)?.(item),
  });
  return {
    source: url.href,
    ...report,
    findings: report.findings.map(({ repeats, ...finding }) => ({
      ...mapLocation(finding),
      repeats: repeats.map((location) => mapLocation({ source: finding.source, ...location })),
    })),
    tools: descriptions.flatMap((it) => it.listedTools).map(mapLocation),
    notes: [...report.notes, ...getPageNotes(artifacts, url)],
    page: { url: mainFrame.url, status: mainFrame.documentRequest?.status ?? null, browser: browserVersion, watchedMs },
  };
}

/** Rejects with `TargetError` if the page cannot be inspected. */
export async function inspectUrl(url: URL, options: GatherOptions): Promise<InspectResult> {
  try {
    return await loadAndInspectPage(url, options);
  } catch (error) {
    if (!(error instanceof BrowserError)) throw error;
    throw new TargetError(`${error.message} ${getErrorHint(error, options)}`.trim());
  }
}
