// Collects the tools and API uses of a project's scripts into a `PageDescription`.
import type * as t from "@babel/types";
import { type ApiUse, type PageDescription, type ScriptTool, UNKNOWN } from "../../page/description.ts";
import { isRegisteredOn } from "../../page/tools.ts";
import { BROWSER_MODELS } from "../evaluator/browser-models.ts";
import { Evaluator } from "../evaluator/evaluator.ts";
import type { Project } from "../evaluator/name-resolver.ts";
import { getCommonResult, isNullish } from "../evaluator/values.ts";
import { findHookTools } from "../libraries/hooks.ts";
import { addToMultimap } from "../multimap.ts";
import { getNodeLocation, getScript, type IndexedScript } from "../script/index-script.ts";
import { isInstanceOwnTest } from "../script/property-lookups.ts";
import { getSourceText, type SourceFile } from "../source-text.ts";
import { type AccessSite, findAccessSites, getToolEventType } from "./access-sites.ts";
import {
  type DraftRegistration,
  findDoubleRegistrations,
  findDraftRegistrations,
  findMissingDraftMethods,
  mergeDraftTools,
} from "./draft-registrations.ts";
import { type EntryPointAccess, findEntryPointUses, type ShimKind, selectDominantShim } from "./entry-points.ts";
import { migrateEntryPoint } from "./migration-edits.ts";
import { findFailedRegistrations, findRegistrations, type RegistrationSite } from "./registrations.ts";
import {
  findBlockingTests,
  findOtherRemovedMemberUses,
  findRemovedMethodUse,
  findUnregisterCalls,
} from "./removed-members.ts";

const BRIDGE_MESSAGE =
  "This registration depends on a library that forwards it to `document.modelContext`. Inspect the live page to verify it.";
/** A condition with an unknown value is assumed to be a feature test if its source text matches. */
const GUARD_TEXT_PATTERN = /mcp|model_?context|tool_?manager|support|availab|enabled|agent/i;

/** Adds tools and API uses to `page`, and returns the registrations. `importedShims` are those from packages. */
export function describeScripts(
  project: Project,
  scripts: IndexedScript[],
  importedShims: Map<SourceFile, ShimKind>,
  page: PageDescription,
): RegistrationSite[] {
  const entryPointUses = new Map(scripts.map((script) => [script, findEntryPointUses(project, script)]));
  const reads = [...entryPointUses.values()].flatMap(({ reads }) => reads);
  const shims = [...importedShims, ...[...entryPointUses].map(([{ file }, { shimKind }]) => [file, shimKind] as const)];
  const getShimKind = createShimLookup(shims, project);
  const isPolyfill = (script: IndexedScript) => entryPointUses.get(script)?.shimKind !== undefined;

  const allSites = scripts.flatMap((script) => findAccessSites(project, script));
  const sites = allSites.filter(({ isApiAccess }) => isApiAccess);
  const readsDocument = reads.some(({ target }) => target === "document");
  const registrations = allSites.flatMap((site) => {
    const hasOnlyLegacyShim = !readsDocument && getShimKind(site.script.file) === "legacy-shim";
    return findRegistrations(project, site, { isInPolyfill: isPolyfill(site.script), hasOnlyLegacyShim });
  });
  const failedRegistrations = new Set(findFailedRegistrations(registrations));
  const { blockingReads, blockingTests } = describeRegistrations(registrations, failedRegistrations, getShimKind, page);
  for (const [{ keys, members }, { shimKind, legacyWrite }] of registrations.length === 0 ? entryPointUses : []) {
    // For example `navigator.modelContext = { tools: [...] }`, which no browser has supported.
    const isToolArray =
      shimKind === "legacy-shim" && (keys.has("tools") || members.has("tools")) && !keys.has("registerTool");
    if (isToolArray && legacyWrite)
      page.tools.push({ location: getNodeLocation(legacyWrite), value: UNKNOWN, isOnShim: true });
  }
  const draftRegistrations = allSites.flatMap((site) =>
    isPolyfill(site.script) ? [] : findDraftRegistrations(project, site),
  );
  const draftSites = draftRegistrations.map(({ site }) => site);
  page.tools = mergeDraftTools(
    page.tools,
    draftRegistrations.flatMap(({ tools }) => tools),
  );
  const singleApiUses = findSingleApiUses(page.tools, registrations, draftRegistrations);
  page.tools = page.tools.concat(scripts.flatMap((script) => findHookTools(project, script)));

  // A bridge may implement any removed member, so uses of those are not reported.
  const isUnbridged = ({ file }: IndexedScript) => getShimKind(file) !== "bridge";
  const registrationSitesByFile = new Map<SourceFile, AccessSite[]>();
  for (const { site } of registrations) addToMultimap(registrationSitesByFile, site.script.file, site);
  const filesWithFailures = new Set([...failedRegistrations].map(({ site }) => site.script.file));
  const removedMethodUses = [...new Set([...sites, ...registrations.map(({ site }) => site)])].flatMap((site) => {
    const { script } = site;
    const [firstSite, secondSite] = registrationSitesByFile.get(script.file) ?? [];
    const isOnlyRegistration = firstSite === site && !secondSite;
    const isFixable = isOnlyRegistration && site.hasApiReceiver && getShimKind(script.file) !== "legacy-shim";
    const use =
      isUnbridged(script) &&
      findRemovedMethodUse(project, site, { hasFailedRegistration: filesWithFailures.has(script.file), isFixable });
    return use && (!isPolyfill(script) || !use.isFeatureTest || isOnlyRegistration) ? use : [];
  });

  const hasFallback = registrations.some(({ site }) => site.hasFallbackReceiver);
  const apiSites = [...new Set([...sites, ...draftSites])];
  const unshimmedSites = apiSites.filter(({ script }) => !getShimKind(script.file));
  const applicationScripts = scripts.filter((script) => !isPolyfill(script) && isUnbridged(script));
  page.uses = page.uses.concat(
    registrations.flatMap(({ call, hasSignal }): ApiUse[] =>
      hasSignal ? [{ kind: "signal", location: getNodeLocation(call) }] : [],
    ),
    describeReads(reads, blockingReads, (file) => !getShimKind(file) && !hasFallback),
    findUnguardedUses(project, unshimmedSites, reads),
    singleApiUses,
    findMissingDraftMethods(allSites, draftSites),
    draftSites.length > 0 ? findDoubleRegistrations(project, apiSites) : [],
    blockingTests,
    removedMethodUses,
    registrations.filter(({ site }) => !getShimKind(site.script.file)).flatMap(findUnregisterCalls),
    applicationScripts.flatMap((script) => findOtherRemovedMemberUses(project, script, { usesApi: reads.length > 0 })),
    findListeners(allSites, new Set(applicationScripts)),
  );
  return registrations;
}

/** Adds tools to `page`. Returns the entry point reads and removed-method tests that prevent a registration. */
function describeRegistrations(
  registrations: RegistrationSite[],
  failedRegistrations: Set<RegistrationSite>,
  getShimKind: (file: SourceFile) => ShimKind | undefined,
  page: PageDescription,
) {
  const blockingReads = new Set<t.Node>();
  const blockingTests: ApiUse[] = [];
  for (const registration of registrations.filter(
    (registration) => registration.maySucceed || failedRegistrations.has(registration),
  )) {
    const { site, call, tools, maySucceed } = registration;
    const shimKind = getShimKind(site.script.file);
    const isOnShim = maySucceed
      ? site.hasApiReceiver &&
        (shimKind === "override" || (shimKind === "legacy-shim" && readsLegacyEntryPointFirst(site)))
      : shimKind === "legacy-shim" || site.hasFallbackReceiver;
    for (const tool of tools) page.tools.push({ ...tool, isOnShim });
    if (maySucceed || isOnShim) continue;
    if (shimKind === "bridge") {
      page.unanalyzed.push({ location: getNodeLocation(call), message: BRIDGE_MESSAGE });
      continue;
    }
    for (const read of site.getEvaluator("current").entryPointReads) blockingReads.add(read);
    blockingTests.push(...findBlockingTests(registration));
  }
  return { blockingReads, blockingTests };
}

/** Returns the first working registration, if all of `tools` are registered on the same one API. */
function findSingleApiUses(
  tools: ScriptTool[],
  registrations: RegistrationSite[],
  draftRegistrations: DraftRegistration[],
): ApiUse[] {
  const [api, otherApi] = (["modelContext", "toolManager"] as const).filter((name) =>
    tools.some((tool) => isRegisteredOn(tool, name)),
  );
  const first = api === "toolManager" ? draftRegistrations[0] : registrations.find(({ maySucceed }) => maySucceed);
  return api && !otherApi && first ? [{ kind: "single-api", api, location: getNodeLocation(first.site.member) }] : [];
}

function readsLegacyEntryPointFirst(site: AccessSite): boolean {
  const evaluator = new Evaluator(site.getEvaluator("current").project, BROWSER_MODELS.current);
  evaluator.evaluate(site.member.object);
  const [first] = evaluator.entryPointReads;
  return first !== undefined && /\bnavigator\b/.test(getSourceText(getScript(first).file, first));
}

/**
 * Returns a function that gets the shim in effect for a file. An override, or a shim in an HTML file, is local to that
 * file and the scripts that it loads; any other applies to the whole project.
 */
function createShimLookup(shims: (readonly [SourceFile, ShimKind | undefined])[], { getHostPage }: Project) {
  const shimKindByFile = new Map<SourceFile | undefined, ShimKind | undefined>();
  for (const [file, shimKind] of shims) {
    const owner = /\.html?$/i.test(file.name) || shimKind === "override" ? file : undefined;
    shimKindByFile.set(owner, selectDominantShim(shimKindByFile.get(owner), shimKind));
  }
  return (file: SourceFile) =>
    selectDominantShim(shimKindByFile.get(file), shimKindByFile.get(getHostPage(file)), shimKindByFile.get(undefined));
}

/** Reports every legacy read in a file that never reads `document.modelContext`, and otherwise `blockingReads`. */
function describeReads(
  reads: EntryPointAccess[],
  blockingReads: Set<t.Node>,
  isUnshimmed: (file: SourceFile) => boolean,
): ApiUse[] {
  const documentReads = new Set(reads.filter(({ target }) => target === "document").map(({ node }) => node));
  const getFiles = (nodes: Set<t.Node>) => new Set([...nodes].map((node) => getScript(node).file));
  const [documentFiles, blockedFiles] = [getFiles(documentReads), getFiles(blockingReads)];
  return reads.flatMap(({ node, target }): ApiUse | [] => {
    if (target === "document") {
      const isBlocking = blockingReads.has(node) && isInstanceOwnTest(node);
      return isBlocking
        ? { kind: "own-property-test", location: getNodeLocation(node) }
        : { kind: "entry-point", target, location: getNodeLocation(node) };
    }
    const { file } = getScript(node);
    const isNeeded = documentFiles.has(file)
      ? blockingReads.has(node) && !documentReads.has(node)
      : blockedFiles.has(file) || (documentFiles.size === 0 && isUnshimmed(file));
    return isNeeded
      ? { kind: "entry-point", target, location: getNodeLocation(node), isRequired: true, fix: migrateEntryPoint(node) }
      : [];
  });
}

function findUnguardedUses(project: Project, sites: AccessSite[], reads: EntryPointAccess[]): ApiUse[] {
  const throwingSites = sites.flatMap((site) => {
    if (!(site.hasApiReceiver || site.hasToolManagerReceiver) || !isNullish(site.evaluateReceiver("unsupported")))
      return [];
    const entryPointReads = [...site.getEvaluator("unsupported").entryPointReads];
    const { isReachable, unknownTests } = site.getReachability("unsupported", site.member, { uncaughtOnly: true });
    return isReachable === false ? [] : { site, entryPointReads, isReachable, unknownTests };
  });
  // If a call's reachability is unknown, a feature test anywhere in the project may be its guard.
  const throwingReads = new Set(throwingSites.flatMap(({ entryPointReads }) => entryPointReads));
  const mayHaveFeatureTest = throwingSites.length < sites.length || reads.some(({ node }) => !throwingReads.has(node));
  const isGuard = (test: t.Node) => {
    const evaluator = new Evaluator(project, BROWSER_MODELS.unsupported);
    evaluator.evaluate(test);
    return (
      evaluator.entryPointReads.size > 0 ||
      GUARD_TEXT_PATTERN.test(getSourceText(getScript(test).file, test).slice(0, 200))
    );
  };
  return throwingSites
    .filter(({ isReachable, unknownTests }) => isReachable || (!mayHaveFeatureTest && !unknownTests.some(isGuard)))
    .map(({ site }) => ({ kind: "unguarded", location: getNodeLocation(site.member) }));
}

function findListeners(sites: AccessSite[], scripts: Set<IndexedScript>): ApiUse[] {
  const globalListeners = [...new Set(Array.from(scripts, ({ scope }) => scope.unresolvedIdentifiers))]
    .flatMap((names) => names.get("addEventListener") ?? [])
    .map((node) => ({ node, target: "window" as const }));
  const memberListeners = sites
    .filter(({ name, script }) => name === "addEventListener" && scripts.has(script))
    .map((site) => {
      const globalName = getCommonResult(
        site.evaluateReceiver("current"),
        (owner) => owner.kind === "global" && owner.name !== "navigator" && owner.name,
      );
      return { node: site.member, target: site.isApiAccess ? "modelContext" : globalName || "unknown" } as const;
    });
  return [...globalListeners, ...memberListeners].flatMap(({ node, target }) => {
    const event = getToolEventType(node);
    // Drawing applications also use `toolchange` as the name of a custom event.
    if (!event || (target !== "modelContext" && /^tools?change/.test(event))) return [];
    return { kind: "listener", event, target, location: getNodeLocation(node) };
  });
}
