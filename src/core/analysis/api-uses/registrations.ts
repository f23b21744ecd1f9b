// Finds the calls that register tools, and whether each can succeed in current Chromium.
import { isObject } from "../../json/value.ts";
import { type ScriptTool, UNKNOWN } from "../../page/description.ts";
import type { Project } from "../evaluator/name-resolver.ts";
import type { CallNode } from "../script/syntax.ts";
import type { SourceFile } from "../source-text.ts";
import type { AccessSite } from "./access-sites.ts";
import { type EnumeratedTools, enumerateTools } from "./enumerate-tools.ts";

export interface RegistrationSite extends EnumeratedTools {
  site: AccessSite;
  call: CallNode;
  /** The call may reach the native API in current Chromium. */
  maySucceed: boolean;
}

const getToolName = ({ value }: ScriptTool) => (isObject(value) ? value.name : UNKNOWN);
const hasField = ({ value }: ScriptTool, field: string) => isObject(value) && field in value;

/** For a call whose receiver is unknown: assumes that it is the API for which the descriptor was written. */
const inferApiFromShape = (tool: ScriptTool): ScriptTool =>
  hasField(tool, "naturalLanguageProperties")
    ? { ...tool, api: hasField(tool, "description") ? "both" : "toolManager" }
    : tool;

interface ShimContext {
  isInPolyfill: boolean;
  /** The page installs a shim on a legacy entry point, and never reads `document.modelContext`. */
  hasOnlyLegacyShim: boolean;
}

export function findRegistrations(
  project: Project,
  site: AccessSite,
  { isInPolyfill, hasOnlyLegacyShim }: ShimContext,
): RegistrationSite[] {
  if (site.name !== "registerTool" && site.name !== "provideContext") return [];
  const isApiAccess = site.isApiAccess || (hasOnlyLegacyShim && site.hasApiLikeName);
  if (
    !isApiAccess &&
    !(site.hasUnknownReceiver && /modelContext|web-?mcp|naturalLanguageProperties/i.test(site.script.file.text))
  )
    return [];
  return site.callSites.flatMap(({ call, args }) => {
    const enumerated = enumerateTools(project, { call, args, isProvideContext: site.name === "provideContext" });
    const createRegistration = (tools: ScriptTool[]) => ({
      ...enumerated,
      tools,
      site,
      call,
      maySucceed: site.maySucceed("current", call),
    });
    if (isApiAccess && !isInPolyfill) return createRegistration(enumerated.tools);
    // Other libraries have a `registerTool` too, and a polyfill forwards its callers' tools, so filter by shape.
    const webMcpTools = enumerated.tools.filter(
      (tool) =>
        hasField(tool, "name") &&
        getToolName(tool) !== UNKNOWN &&
        hasField(tool, "execute") &&
        (isApiAccess || hasField(tool, "inputSchema") || !hasField(tool, "parameters")),
    );
    return webMcpTools.length > 0 ? createRegistration(webMcpTools.map(inferApiFromShape)) : [];
  });
}

/** Returns the registrations that fail in current Chromium, except fallbacks for a working one in the same file. */
export function findFailedRegistrations(registrations: RegistrationSite[]): RegistrationSite[] {
  const registeredNamesByFile = new Map<SourceFile, Set<unknown>>();
  for (const { site, tools } of registrations.filter(({ maySucceed }) => maySucceed)) {
    const names = registeredNamesByFile.get(site.script.file) ?? new Set();
    registeredNamesByFile.set(site.script.file, names);
    for (const tool of tools) names.add(getToolName(tool));
  }
  return registrations.filter(({ site, call, tools, maySucceed }) => {
    const names = registeredNamesByFile.get(site.script.file);
    const isCovered = (tool: ScriptTool) =>
      names?.has(getToolName(tool)) || names?.has(UNKNOWN) || getToolName(tool) === UNKNOWN;
    if (maySucceed || (names && tools.every(isCovered))) return false;
    const mayRun = (browser: "allEntryPoints" | "legacy" | "permissive") =>
      site.getReachability(browser, call).isReachable !== false;
    return mayRun("allEntryPoints") || (registeredNamesByFile.size === 0 && (mayRun("legacy") || mayRun("permissive")));
  });
}
