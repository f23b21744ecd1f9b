// Maps locations in bundled scripts to the original source files.
import { SourceMap } from "node:module";
import type { SourceFile } from "../../../core/analysis/source-text.ts";
import { resolveUrl } from "../../../core/http/url.ts";
import type { SourceLocation } from "../../../core/text/range.ts";
import type { CdpSession } from "../driver/connection.ts";
import type { FrameArtifact } from "./frames.ts";

export type LocationMapper = (location: SourceLocation) => SourceLocation;

export interface SourceMapArtifacts {
  mappersByScriptUrl: Map<string, LocationMapper>;
  /** URLs of the scripts whose linked source map was not requested. */
  skippedScriptUrls: Set<string>;
}

const MAX_SOURCE_MAP_BYTES = 50e6;
const COMMAND_TIMEOUT_MS = 5000;
const WEBMCP_CODE_PATTERN = /modelContext|registerTool|toolname|inputSchema|webmcp/i;

/** Returns the URL of an inline map, or of a linked map on the script's own origin. */
function findSourceMapUrl({ name, text }: SourceFile): URL | undefined {
  const [, reference] =
    /^\/\/# sourceMappingURL=(\S+)\s*$/.exec(text.slice(text.lastIndexOf("//# sourceMappingURL="))) ?? [];
  const scriptUrl = new URL(name);
  const url = reference ? resolveUrl(reference, scriptUrl) : undefined;
  return url && (url.protocol === "data:" || url.origin === scriptUrl.origin) ? url : undefined;
}

async function downloadText(session: CdpSession, url: URL): Promise<string> {
  const { frameTree } = await session.send("Page.getFrameTree");
  const options = { disableCache: false, includeCredentials: true };
  const { resource } = await session.send("Network.loadNetworkResource", {
    frameId: frameTree.frame.id,
    url: url.href,
    options,
  });
  const chunks: Buffer[] = [];
  for (let size = 0; resource.stream && size < MAX_SOURCE_MAP_BYTES; size += chunks.at(-1)?.length ?? 0) {
    const { data, base64Encoded, eof } = await session.send("IO.read", { handle: resource.stream });
    chunks.push(Buffer.from(data, base64Encoded ? "base64" : "utf8"));
    if (eof) break;
  }
  return Buffer.concat(chunks).toString();
}

function createLocationMapper(json: string, baseUrl: URL): LocationMapper {
  const map = new SourceMap(JSON.parse(json));
  return (location) => {
    const entry = map.findEntry(location.line - 1, location.column - 1);
    if (!("originalSource" in entry) || !entry.originalSource || entry.generatedLine !== location.line - 1)
      return location;
    const source = resolveUrl(entry.originalSource, baseUrl)?.href ?? entry.originalSource;
    return { source, line: entry.originalLine + 1, column: entry.originalColumn + 1, offset: 0, length: 0 };
  };
}

/** Opening a page does not request its linked source maps, so they are loaded only if `shouldFetch` is true. */
export async function gatherSourceMaps(
  session: CdpSession,
  frames: FrameArtifact[],
  shouldFetch: boolean,
): Promise<SourceMapArtifacts> {
  const artifacts: SourceMapArtifacts = { mappersByScriptUrl: new Map(), skippedScriptUrls: new Set() };
  async function loadSourceMap(script: SourceFile): Promise<void> {
    const url = findSourceMapUrl(script);
    if (!url) return;
    const isInline = url.protocol === "data:";
    if (!isInline && !shouldFetch) return void artifacts.skippedScriptUrls.add(script.name);
    const json = isInline
      ? await (await fetch(url)).text()
      : await downloadText(session.withTimeout(COMMAND_TIMEOUT_MS), url);
    artifacts.mappersByScriptUrl.set(script.name, createLocationMapper(json, isInline ? new URL(script.name) : url));
  }
  const filesByUrl = new Map(frames.flatMap(({ files }) => files).map((file) => [file.name, file]));
  const scripts = [...filesByUrl.values()].filter(
    ({ kind, text }) => kind === "script" && WEBMCP_CODE_PATTERN.test(text),
  );
  // A script whose map is missing, slow or invalid keeps its locations as served.
  await Promise.allSettled(scripts.map(loadSourceMap));
  return artifacts;
}
