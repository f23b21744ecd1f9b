import type { Protocol } from "devtools-protocol";
import type { SourceFile } from "../../../core/analysis/source-text.ts";
import type { CdpSession } from "../driver/connection.ts";
import { ignoreProtocolError, ProtocolError } from "../driver/errors.ts";
import type { NetworkRequest } from "../driver/network-monitor.ts";
import type { PageSession } from "../driver/page-session.ts";
import type { DocumentRecorder, RecordedEvent } from "./document-recorder.ts";
import { createSnapshotExpression, SNAPSHOT_WORLD, type Snapshot } from "./snapshot-script.ts";

/** Everything gathered about one document. */
export interface FrameArtifact extends Snapshot {
  loaderId: string;
  url: string;
  urlFragment: string;
  /** Set when the browser shows its own error page. */
  unreachableUrl: string | undefined;
  documentRequest: NetworkRequest | undefined;
  requests: NetworkRequest[];
  /** The text of the document and its scripts, named by URL. */
  files: SourceFile[];
  events: RecordedEvent[];
  /** The page defines its own `modelContext` object. */
  hasShim: boolean;
  originTrials: Protocol.Page.OriginTrial[];
}

/** The main frame comes first. */
export type FrameArtifacts = [FrameArtifact, ...FrameArtifact[]];

const HAS_SHIM_EXPRESSION = `[document, navigator, window].some(({ modelContext: api }) =>
  typeof api?.registerTool === "function" && !(window.ModelContext && api instanceof ModelContext))`;

const flattenFrameTree = ({ frame, childFrames = [] }: Protocol.Page.FrameTree): Protocol.Page.Frame[] => [
  frame,
  ...childFrames.flatMap(flattenFrameTree),
];

export async function gatherResources(
  page: PageSession,
  { loaderId, url, urlFragment = "", unreachableUrl }: Protocol.Page.Frame,
) {
  const requests = page.network.getRequests(loaderId);
  const filesByUrl = new Map<string, SourceFile>();
  for (const { url: name, text, status = 0, type } of requests) {
    const body = status < 400 || type === "Document" ? await text : undefined;
    if (body) filesByUrl.set(name, { name, text: body, kind: type === "Script" ? "script" : "web-page" });
  }
  const documentRequest = requests.find(({ type }) => type === "Document");
  return { loaderId, url, urlFragment, unreachableUrl, documentRequest, requests, files: [...filesByUrl.values()] };
}

async function gatherFrame(
  page: PageSession,
  recorder: DocumentRecorder,
  session: CdpSession,
  frame: Protocol.Page.Frame,
): Promise<FrameArtifact> {
  const frameId = frame.id;
  const record = recorder.documentsByFrameId.get(frameId);
  const { executionContextId: contextId } = await session.send("Page.createIsolatedWorld", {
    frameId,
    worldName: SNAPSHOT_WORLD,
  });
  // Copied before the shim test, whose reads of `modelContext` are recorded too.
  const events = [...(record?.events ?? [])];
  const [{ result, exceptionDetails }, { originTrials }, shimTest] = await Promise.all([
    session.send("Runtime.evaluate", {
      expression: createSnapshotExpression(
        !frame.parentId || events.length > 0 ? "always" : "auto",
        events.some((event) => event.kind === "registration" && event.api === "toolManager"),
      ),
      contextId,
      awaitPromise: true,
      returnByValue: true,
    }),
    session.send("Page.getOriginTrials", { frameId }),
    record &&
      session.send("Runtime.evaluate", { expression: HAS_SHIM_EXPRESSION, contextId: record.contextId, silent: true }),
  ]);
  if (exceptionDetails) {
    throw new ProtocolError(
      `Cannot read the page: ${exceptionDetails.exception?.description?.split("\n")[0] ?? exceptionDetails.text}`,
    );
  }
  const hasShim = shimTest?.result.value === true;
  return { ...(result.value as Snapshot), ...(await gatherResources(page, frame)), events, hasShim, originTrials };
}

/** Omits subframes that detach meanwhile. Rejects with `ProtocolError` if the main frame navigates. */
export async function gatherFrames(page: PageSession, recorder: DocumentRecorder): Promise<FrameArtifacts> {
  async function gatherSessionFrames(session: CdpSession) {
    const { frameTree } = await session.send("Page.getFrameTree");
    return Promise.all(
      flattenFrameTree(frameTree).map((frame) => {
        const artifact = gatherFrame(page, recorder, session, frame);
        return frame.parentId ? artifact.catch(ignoreProtocolError) : artifact;
      }),
    );
  }
  const artifacts = [...page.frameSessions].map((session) =>
    session === page.cdp ? gatherSessionFrames(session) : gatherSessionFrames(session).catch(ignoreProtocolError),
  );
  return (await Promise.all(artifacts)).flat().filter((frame) => frame !== undefined) as FrameArtifacts;
}
