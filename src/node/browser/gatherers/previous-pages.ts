import { isObject } from "../../../core/json/value.ts";
import type { ToolApi } from "../../../core/page/description.ts";
import type { PageSession } from "../driver/page-session.ts";
import type { DocumentRecorder, UnloadRecord } from "./document-recorder.ts";
import { type FrameArtifact, gatherResources } from "./frames.ts";
import type { ListedTool } from "./snapshot-script.ts";

function flattenDefinition({ api, value }: { api: ToolApi; value: unknown }): unknown {
  if (api === "modelContext" || !isObject(value)) return value;
  return isObject(value.naturalLanguageProperties) && { ...value.naturalLanguageProperties, name: value.name };
}

/** Returns the tools that were registered and neither rejected nor unregistered, by name and description only. */
function inferListedTools({ events, snapshot }: UnloadRecord): ListedTool[] {
  const definitionsById = new Map<number, unknown>();
  for (const event of events) {
    if (event.kind === "registration") definitionsById.set(event.id, flattenDefinition(event));
    else if (event.kind === "rejection" || event.kind === "unregistration") definitionsById.delete(event.id);
  }
  const formDefinitions = snapshot.forms.map(({ attributes }) => ({
    name: attributes.toolname,
    description: attributes.tooldescription,
  }));
  const tools = [...definitionsById.values(), ...formDefinitions].flatMap((definition) => {
    const { name, description } = isObject(definition) ? definition : {};
    return typeof name === "string" && typeof description === "string" ? { name, description } : [];
  });
  // The same order as `getTools`.
  return tools.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Returns the top-level documents that used the API and then navigated to another URL. */
export async function gatherPreviousPages(
  page: PageSession,
  recorder: DocumentRecorder,
  current: FrameArtifact,
): Promise<FrameArtifact[]> {
  const artifacts: FrameArtifact[] = [];
  for (const record of recorder.unloadsByUrl.values()) {
    const { frame, snapshot, events, hasToolList } = record;
    if (frame.url === current.url || frame.loaderId === current.loaderId) continue;
    const listedTools = hasToolList ? snapshot.listedTools : inferListedTools(record);
    if (listedTools.length === 0 && events.length === 0) continue;
    artifacts.push({
      ...snapshot,
      ...(await gatherResources(page, frame)),
      listedTools,
      events,
      hasShim: false,
      originTrials: [],
    });
  }
  return artifacts;
}
