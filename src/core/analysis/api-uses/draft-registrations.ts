// Finds the tools that are registered on the draft's `window.toolManager`, and merges them with those of `modelContext`.
import { groupBy } from "../../collections/group-by.ts";
import { isObject } from "../../json/value.ts";
import { type ApiUse, type ScriptTool, UNKNOWN } from "../../page/description.ts";
import { getToolFieldLocation } from "../../page/tools.ts";
import { DRAFT_MEMBERS } from "../../webmcp/draft-members.ts";
import type { Project } from "../evaluator/name-resolver.ts";
import { getAlternatives } from "../evaluator/values.ts";
import { getNodeLocation, getScript } from "../script/index-script.ts";
import { type CallNode, findAncestor, getParentCall } from "../script/syntax.ts";
import { getSourceLocation } from "../source-text.ts";
import { mentionsDraftDescriptor } from "../tool-manager-mentions.ts";
import type { AccessSite } from "./access-sites.ts";
import { enumerateTools } from "./enumerate-tools.ts";
import { isLoop } from "./tool-scope.ts";

export interface DraftRegistration {
  site: AccessSite;
  call: CallNode;
  tools: ScriptTool[];
}

const KNOWN_FIELDS = new Set([
  ...DRAFT_MEMBERS.ToolManagerTool,
  ...DRAFT_MEMBERS.NaturalLanguageProperties,
  "exposedTo",
  UNKNOWN,
]);

const hasDraftShape = ({ value }: ScriptTool) =>
  isObject(value) && Object.keys(value).some((key) => key.startsWith("naturalLanguageProp"));
const hasOnlyKnownFields = ({ value }: ScriptTool) =>
  isObject(value) && "name" in value && "execute" in value && Object.keys(value).every((key) => KNOWN_FIELDS.has(key));
const isUnknownTool = ({ value }: ScriptTool) => value === UNKNOWN || (isObject(value) && UNKNOWN in value);

export function findDraftRegistrations(project: Project, site: AccessSite): DraftRegistration[] {
  if (site.name !== "registerTool" || !site.hasToolManagerReceiver) return [];
  // The global may be an application's own, unless the same receiver can also be `modelContext`.
  const isWebMcpTool = (tool: ScriptTool) =>
    site.hasApiReceiver ||
    hasDraftShape(tool) ||
    (project.toolManager === "draft" &&
      (hasOnlyKnownFields(tool) ||
        (isUnknownTool(tool) && (mentionsDraftDescriptor(site.script.file) || /webmcp/i.test(site.script.file.text)))));
  return site.callSites.flatMap(({ call, args }) => {
    if (!site.maySucceed("draft", call)) return [];
    const tools = enumerateTools(project, { call, args, isProvideContext: false }, "draft").tools.filter(isWebMcpTool);
    return tools.length > 0 ? { site, call, tools } : [];
  });
}

/** Returns `tools` and `draftTools`, with one entry for a descriptor that is passed to either API. */
export function mergeDraftTools(tools: ScriptTool[], draftTools: ScriptTool[]): ScriptTool[] {
  if (draftTools.length === 0) return tools;
  const getKey = (tool: ScriptTool) => JSON.stringify([getToolFieldLocation(tool, ["name"]), tool.value]);
  const unmatchedByKey = groupBy(draftTools, getKey);
  const merged = tools.map(
    (tool): ScriptTool => (unmatchedByKey.get(getKey(tool))?.shift() ? { ...tool, api: "both" } : tool),
  );
  return merged.concat([...unmatchedByKey.values()].flat().map((tool) => ({ ...tool, api: "toolManager" })));
}

/** Finds unguarded calls of `modelContext`'s methods on `toolManager`, in the scripts that register tools on it. */
export function findMissingDraftMethods(sites: AccessSite[], registrationSites: AccessSite[]): ApiUse[] {
  const scripts = new Set(registrationSites.map(({ script }) => script));
  return sites.flatMap((site) => {
    const { name, script, member } = site;
    if (!scripts.has(script) || !site.hasToolManagerReceiver || site.hasApiReceiver) return [];
    const call = !DRAFT_MEMBERS.ToolManager.includes(name) && getParentCall(member);
    if (!call || site.getReachability("draft", call, { uncaughtOnly: true }).isReachable === false) return [];
    return { kind: "missing-draft-method", name, location: getSourceLocation(script.file, member.property) };
  });
}

/** Whether a loop around `call` can end after it, as one that looks for the first entry point does. */
function mayEndLoop(call: CallNode): boolean {
  const loop = findAncestor(call, isLoop);
  return loop !== undefined && /\b(break|return)\b/.test(getScript(call).file.text.slice(call.end ?? 0, loop.end ?? 0));
}

/** Finds the calls on `toolManager` that, in a browser with both APIs, repeat a registration on `modelContext`. */
export function findDoubleRegistrations(project: Project, sites: AccessSite[]): ApiUse[] {
  const registrationSites = sites.filter(({ name }) => name === "registerTool");
  const receivers = registrationSites.flatMap((site) => getAlternatives(site.evaluateReceiver("bothApis")));
  if (new Set(receivers.flatMap((value) => (value.kind === "api" ? [value.isToolManager] : []))).size < 2) return [];

  const entries = registrationSites.flatMap(({ callSites, member }) =>
    callSites
      .filter(({ call }) => !mayEndLoop(call))
      .flatMap(({ call, args }) =>
        enumerateTools(
          project,
          { call, args, isProvideContext: false, receiver: member.object },
          "bothApis",
        ).tools.flatMap(({ value, scope, api }) =>
          scope && api && isObject(value) && typeof value.name === "string" && value.name !== UNKNOWN
            ? { name: value.name, scope, api, call }
            : [],
        ),
      ),
  );
  const canCoexist = (first: string[], second: string[]) =>
    first.every((segment, index) => index >= second.length || segment === second[index]);
  return [...groupBy(entries, ({ name }) => name).values()].flatMap((group) => {
    const draftEntry = group.find(
      ({ api, scope }) =>
        api === "toolManager" && group.some((other) => other.api === "modelContext" && canCoexist(scope, other.scope)),
    );
    return draftEntry ? { kind: "double-registration", location: getNodeLocation(draftEntry.call) } : [];
  });
}
