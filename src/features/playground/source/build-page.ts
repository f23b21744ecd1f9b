import { detectSourceKind } from "../../../core/analysis/source-kind.ts";
import type { ApiId } from "../apis.ts";
import { pageData } from "../page-data.ts";
import draftHostUrl from "../sandbox/hosts/draft.ts?worker&url";
import indexedDbUrl from "../sandbox/indexed-db.ts?worker&url";
import type { FramePage } from "../sandbox/protocol.ts";
import { callSourceWorker } from "./call-worker.ts";
import type { PreparedPage } from "./prepare.ts";
import { wrapInPage } from "./script-element.ts";

async function fetchScript(url: string): Promise<string> {
  const response = await fetch(url).catch(() => undefined);
  if (response?.ok) return response.text();
  throw new Error("A script of the playground failed to load. Check the network connection and press Run.");
}

function prepareSource(text: string): PreparedPage | Promise<PreparedPage> {
  // The site's examples are known to terminate, so they skip instrumentation and do not wait for the parsers.
  if (!Object.values(pageData.examples).includes(text)) return callSourceWorker("preparePage", text);
  return { html: detectSourceKind(text) === "web-page" ? text : wrapInPage(text, true), notices: [] };
}

/** Builds the HTML and the scripts that the frame needs to run `text` under `api`. */
export async function buildFramePage(text: string, api: ApiId): Promise<PreparedPage & FramePage> {
  const [preparedPage, shimScript, draftScript] = await Promise.all([
    prepareSource(text),
    text.includes("indexedDB") ? fetchScript(indexedDbUrl) : "",
    api === "draft" ? fetchScript(draftHostUrl) : "",
  ]);
  return { ...preparedPage, api, shimScript, draftScript };
}
