// Converts a frame's artifact to the `PageDescription` that the rules check. Static analysis of its scripts adds exact
// locations and code that did not run: guarded branches, and calls that throw in other browsers.

import { getSourceLocation } from "../../core/analysis/source-text.ts";
import { escapeRegExp } from "../../core/hosting/file-patterns.ts";
import { isObject } from "../../core/json/value.ts";
import type {
  ApiUse,
  DocumentContext,
  FormControl,
  PageDescription,
  PageForm,
  ScriptTool,
} from "../../core/page/description.ts";
import { isRegisteredOn } from "../../core/page/tools.ts";
import type { SourceLocation } from "../../core/text/range.ts";
import type { CallSite, RecordedEvent } from "./gatherers/document-recorder.ts";
import type { FrameArtifact } from "./gatherers/frames.ts";
import type { LiveForm } from "./gatherers/snapshot-script.ts";

export const getToolName = ({ value }: ScriptTool): unknown => (isObject(value) ? value.name : undefined);

/** Line 0 means that the location is the whole file. */
export const createFileLocation = (source: string): SourceLocation => ({
  source,
  line: 0,
  column: 0,
  offset: 0,
  length: 0,
});

function getCallLocation(callers: CallSite[], frame: FrameArtifact): SourceLocation {
  const [caller] = callers;
  return caller
    ? { ...createFileLocation(caller.url), line: caller.line, column: caller.column }
    : createFileLocation(frame.url);
}

/** Finds the only occurrence of `key: "name"`, for a tool that static analysis missed, such as one in a bundled hook. */
function findNameLocation(key: string, name: unknown, { files }: FrameArtifact): SourceLocation | undefined {
  if (typeof name !== "string" || !name) return undefined;
  const pattern = new RegExp(`${key}\\s*["'\`]${escapeRegExp(name)}["'\`]`, "g");
  const locations = files.flatMap((file) =>
    Array.from(file.text.matchAll(pattern), (match) =>
      getSourceLocation(file, { start: match.index, end: match.index + match[0].length }),
    ),
  );
  return locations.length === 1 ? locations[0] : undefined;
}

function describeScriptTools(frame: FrameArtifact, analyzed: PageDescription): ScriptTool[] {
  const unmatched = new Set(analyzed.tools);
  const tools = new Map<number, ScriptTool>();
  for (const event of frame.events) {
    if (event.kind === "registration") {
      const { api, value, optionNames, exposedTo, callers } = event;
      const tool: ScriptTool = {
        location: getCallLocation(callers, frame),
        scope: [frame.loaderId],
        api,
        value,
        optionNames,
        exposedTo,
      };
      const sameNameTools = analyzed.tools.filter(
        (it) => isRegisteredOn(it, api) && getToolName(it) === getToolName(tool),
      );
      const calledFromSameFile = sameNameTools.filter(({ location }) =>
        callers.some(({ url }) => url === location.source),
      );
      const match = calledFromSameFile.find((it) => unmatched.has(it)) ?? calledFromSameFile[0] ?? sameNameTools[0];
      if (match) {
        unmatched.delete(match);
        tool.api = match.api;
        tool.location = match.location;
        tool.valueLocations = match.valueLocations;
        tool.keyLocations = match.keyLocations;
      } else {
        tool.location = findNameLocation(`\\bname["']?\\s*:`, getToolName(tool), frame) ?? tool.location;
      }
      tools.set(event.id, tool);
    } else if (event.kind === "rejection") {
      const tool = tools.get(event.id);
      if (tool) tool.rejection = { name: event.name, message: event.message };
    } else if (event.kind === "unregistration") {
      delete tools.get(event.id)?.scope;
    }
  }

  // Calls on a shim cannot be observed without modifying it, so its tools are those in the source that were never registered.
  const registeredNames = new Set([...tools.values()].map(getToolName));
  const isOnShim = (tool: ScriptTool) =>
    tool.api !== "toolManager" && !registeredNames.has(getToolName(tool)) && (tool.isOnShim || tools.size === 0);
  const shimTools = frame.hasShim ? analyzed.tools.filter(isOnShim) : [];
  // In a browser without `toolManager`, the code for it never runs, so its tools come from static analysis alone.
  const draftTools = frame.apis.includes("toolManager")
    ? []
    : analyzed.tools.filter(({ api }) => api === "toolManager");
  return [
    ...tools.values(),
    ...draftTools.map((tool) => ({ ...tool, scope: undefined })),
    ...shimTools.map((tool): ScriptTool => ({ ...tool, isOnShim: true, scope: undefined })),
  ];
}

function describeForms(frame: FrameArtifact, analyzed: PageDescription): PageForm[] {
  const unmatched = new Set(analyzed.forms);
  const getFormKey = ({ attributes: { toolname, id, name, action } }: LiveForm) => toolname ?? id ?? name ?? action;
  const listedNames = new Set(frame.listedTools.map(({ name }) => name));
  return frame.forms.map((form): PageForm => {
    const { attributes } = form;
    const match = [...unmatched].find((it) => it.tag === "form" && getFormKey(it) === getFormKey(form));
    if (match) unmatched.delete(match);
    const location =
      match?.location ??
      findNameLocation(`toolname["']?\\s*[:=,]`, attributes.toolname, frame) ??
      createFileLocation(frame.url);
    const unmatchedControls = new Set(match?.controls);
    const controls = form.controls.map((control): FormControl => {
      const matchingControl = [...unmatchedControls].find(
        (it) => it.tag === control.tag && it.attributes.name === control.attributes.name,
      );
      if (matchingControl) unmatchedControls.delete(matchingControl);
      return {
        ...control,
        location: matchingControl?.location ?? location,
        attributeLocations: matchingControl?.attributeLocations ?? {},
      };
    });
    const isUnlisted = attributes.toolname !== undefined && !listedNames.has(attributes.toolname);
    return {
      location,
      tag: "form",
      attributes,
      attributeLocations: match?.attributeLocations ?? {},
      controls,
      scope: [frame.loaderId],
      isUnlisted,
    };
  });
}

function toUses(event: RecordedEvent, frame: FrameArtifact): ApiUse[] {
  const location = getCallLocation(event.callers, frame);
  if (event.kind === "entry-point") return [{ kind: "entry-point", target: event.target, location }];
  if (event.kind === "removed-member")
    return [{ kind: "removed-member", name: event.name, isFeatureTest: true, location }];
  return event.kind === "registration" && event.hasSignal ? [{ kind: "signal", location }] : [];
}

function describeUses(frame: FrameArtifact, analyzed: PageDescription): ApiUse[] {
  const observed = frame.events.flatMap((event) => toUses(event, frame));
  const isOldEntry = (use: ApiUse) => use.kind === "entry-point" && use.target === "navigator";
  const registrations = frame.events.filter(({ kind }) => kind === "registration");

  // If the page aliases the old entry point to the new one, a script that reads only the old one works.
  const aliasedScriptUrls = new Set(registrations.flatMap(({ callers }) => callers.map(({ url }) => url)));
  for (const { location } of observed.filter(isOldEntry)) aliasedScriptUrls.delete(location.source);
  // Code that static analysis missed may register on the other API, or pass a descriptor for it.
  const isContradicted = (use: ApiUse) =>
    use.kind === "single-api" &&
    frame.events.some(
      (event) =>
        event.kind === "registration" &&
        (event.api !== use.api ||
          (use.api === "modelContext" && isObject(event.value) && "naturalLanguageProperties" in event.value)),
    );
  const staticUses = analyzed.uses.filter(
    (use) => !isContradicted(use) && !(isOldEntry(use) && aliasedScriptUrls.has(use.location.source)),
  );

  // A read of a missing member seen only at run time may be a polyfill's feature test. Report it only if no tool is registered.
  const getUseKey = (use: ApiUse) =>
    JSON.stringify([use.location.source, use.kind, "target" in use && use.target, "name" in use && use.name]);
  const staticUseKeys = new Set(staticUses.map(getUseKey));
  const hasTools = registrations.length > 0 || (frame.hasShim && analyzed.tools.length > 0);
  const isMissingMember = (use: ApiUse) => isOldEntry(use) || use.kind === "removed-member";
  return [
    ...staticUses,
    ...observed.filter((use) => !staticUseKeys.has(getUseKey(use)) && !(hasTools && isMissingMember(use))),
  ];
}

export function describeFrame(frame: FrameArtifact, analyzed: PageDescription, toolCount?: number): PageDescription {
  const description = {
    tools: describeScriptTools(frame, analyzed),
    forms: describeForms(frame, analyzed),
    uses: describeUses(frame, analyzed),
  };
  // Tool attributes on elements other than forms come from static analysis alone.
  description.forms.push(...analyzed.forms.filter(({ tag }) => tag !== "form"));
  const { url, isSecureContext, documentRequest } = frame;
  const headers = documentRequest?.headers ?? {};
  const context: DocumentContext = {
    url,
    isSecure: isSecureContext,
    apis: frame.apis,
    headers,
    ...(toolCount !== undefined && { toolCount }),
  };
  // An embedded video or advertisement may disable the API for itself.
  const isRelevant =
    toolCount !== undefined || description.tools.length > 0 || description.forms.some((it) => it.isUnlisted);
  return { ...description, contexts: isRelevant ? [context] : [], unanalyzed: [] };
}
