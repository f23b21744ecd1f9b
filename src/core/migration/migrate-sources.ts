// Rewrites scripts for any older form of the API into ones that work under every form. Calls, aliases and wrappers stay
// as they are: only the reads of the entry point change, to a function that adapts the browser's API at run time.
import type * as t from "@babel/types";
import { getLibraryShimKind } from "../analysis/api-uses/entry-points.ts";
import { ImportGraph } from "../analysis/modules/import-graph.ts";
import { getScript } from "../analysis/script/index-script.ts";
import {
  containsNode,
  findAncestor,
  getCalleeName,
  getParentCall,
  getParentNode,
  isCall,
  isMember,
  isWriteTarget,
} from "../analysis/script/syntax.ts";
import { getSourceLocation, type SourceFile } from "../analysis/source-text.ts";
import { applyTransactions, type FixResult } from "../diagnostics/apply-fixes.ts";
import type { FileEdit } from "../diagnostics/edit-groups.ts";
import { REGISTRATION_METHOD_NAMES } from "./adapter-source.ts";
import { type ApiFlow, traceApiFlow } from "./api-flow.ts";
import { type EntryPointSite, findEntryPointSites, getNodeText } from "./entry-point-accesses.ts";
import {
  CONSUMER_MEMBER_MESSAGES,
  describeUnportableMember,
  type ManualEdit,
  MANUAL_EDIT_MESSAGES as MESSAGES,
} from "./manual-edits.ts";
import { API_MENTION, type MigrationScript, readFileScripts } from "./read-scripts.ts";
import { ADAPTER_FUNCTION_NAME, createScriptEdits } from "./script-edits.ts";

export interface MigrationResult {
  /** The changed files, by name. */
  fixes: Map<string, FixResult>;
  manualEdits: ManualEdit[];
}

type ReportManualEdit = (file: SourceFile, range: Pick<t.Node, "start" | "end">, message: string) => void;

/** What the files that are linked by imports or `script` elements do together. */
interface ComponentFacts {
  /** A script installs a shim on `navigator` or `window` only, or a library does. */
  hasLegacyShim: boolean;
  /** A script stores a value as the `modelContext` property of its own object, so others may read it from there. */
  storesApi: boolean;
}

interface ScriptSites extends MigrationScript {
  sites: EntryPointSite[];
}

/** Without one of these, a `modelContext` property belongs to some other object, such as a language model's settings. */
const WEBMCP_EVIDENCE = /registerTool|(provide|clear)Context|web-?mcp|\b(document|navigator|window)\b/i;
const TEST_RUNNER = /^(@playwright\/test|playwright(-core)?|puppeteer(-core)?|vitest|node:test|@jest\/globals)$/;
const TOOL_LIBRARY =
  /^(@mcp-b\/(react-webmcp|global)|use-?webmcp[\w-]*|(react|vue|svelte)-webmcp|webmcp-(react|vue|svelte))$/;
const PORTABLE_MEMBER_NAMES = [...REGISTRATION_METHOD_NAMES, "waitForToolsUntil"];
const MINIFIED_LINE_LENGTH = 500;

const isMinified = ({ name, text }: SourceFile) =>
  /\.min\.[cm]?js$/i.test(name) ||
  (/\.[cm]?js$/i.test(name) &&
    text.length > 10 * MINIFIED_LINE_LENGTH &&
    text.length / text.split("\n").length > MINIFIED_LINE_LENGTH);

const getStatement = (node: t.Node) =>
  findAncestor(node, (parent): parent is t.Statement => /Statement|Declaration/.test(parent.type));

/** Returns the scripts of `file` with their entry point accesses, and reports the code that cannot be rewritten. */
function collectScripts(file: SourceFile, report: ReportManualEdit): ScriptSites[] {
  const { scripts, markupOffsets, unparsedOffsets } = readFileScripts(file);
  for (const start of markupOffsets) report(file, { start }, MESSAGES.markup);
  for (const start of unparsedOffsets) report(file, { start }, MESSAGES.unparsed);
  return scripts.map((migrationScript) => {
    const { members, templates } = migrationScript.script;
    for (const node of members.get("modelContextTesting")?.slice(0, 1) ?? []) report(file, node, MESSAGES.testing);
    for (const node of members.get("requestUserInteraction") ?? []) report(file, node, MESSAGES.interaction);
    for (const node of members.get("agent") ?? [])
      if (
        /^window\.agent\??\.(provideContext|registerTool)/.test(file.text.slice(node.start ?? 0, (node.end ?? 0) + 20))
      )
        report(file, node, MESSAGES.agent);
    for (const template of templates) {
      const isEmbedded = scripts.some(({ source }) => source.start === (template.start ?? 0) + 1);
      if (!isEmbedded && /\.(registerTool|provideContext)\([^)]/.test(getNodeText(template)))
        report(file, template, MESSAGES.string);
    }
    return { ...migrationScript, sites: findEntryPointSites(migrationScript.script) };
  });
}

/** Returns the accesses to rewrite. It is empty for a portable script, and undefined if a rewrite is not safe. */
function selectSites(
  { script, sites }: ScriptSites,
  { hasLegacyShim, storesApi }: ComponentFacts,
  report: ReportManualEdit,
): EntryPointSite[] | undefined {
  const { file, members, keys } = script;
  const skipScript = (site: { node: t.Node } | undefined, message: string) => {
    if (site) report(file, site.node, message);
    return undefined;
  };
  if (!WEBMCP_EVIDENCE.test(file.text)) return [];
  const knownSites = sites.filter(({ ownerKind }) => ownerKind);
  const write = knownSites.find(({ kind }) => kind === "write");
  const draftReads = (members.get("toolManager") ?? []).filter(({ object }) =>
    /\b(window|globalThis|self|root)\b/.test(getNodeText(object)),
  );
  if (write) return draftReads.length > 0 ? [] : skipScript(write, hasLegacyShim ? MESSAGES.legacyShim : MESSAGES.shim);

  const draftStatements = draftReads.map(getStatement);
  const oldSites = knownSites.filter(
    ({ node }) => !draftStatements.some((statement) => statement && containsNode(statement, node)),
  );
  if (draftReads.length > 0 && !file.text.includes(`function ${ADAPTER_FUNCTION_NAME}`)) {
    const isPortable = keys.has("naturalLanguageProperties") || !members.get("registerTool")?.some(getParentCall);
    return isPortable ? [] : skipScript(knownSites[0], MESSAGES.partlyPortable);
  }
  if (members.has("executeScript")) return skipScript(oldSites[0], MESSAGES.serialized);
  if (hasLegacyShim && oldSites.some(({ ownerKind }) => ownerKind !== "document"))
    return skipScript(oldSites[0], MESSAGES.dependsOnShim);
  // A rewritten guard would open in front of a read that was not rewritten.
  const blocker =
    oldSites.find(({ kind }) => kind === "unsupported") ??
    (storesApi || draftReads.length > 0 ? undefined : sites.find(mayBeEntryPoint));
  if (blocker) return skipScript(blocker, blocker.ownerKind ? MESSAGES.unsupported : MESSAGES.unknownOwner);
  const patch = traceApiFlow(oldSites).memberUses.find(
    ({ name, node }) => !name.startsWith("on") && isWriteTarget(node),
  );
  return patch ? skipScript(patch, MESSAGES.patch) : oldSites;
}

const findAdapterCalls = ({ script }: ScriptSites): EntryPointSite[] =>
  script.calls
    .filter((call) => isCall(call) && getCalleeName(call)?.startsWith(ADAPTER_FUNCTION_NAME))
    .map((node) => ({ kind: "read", node, owner: node, ownerKind: "document" }));

/** Whether the script uses the API without testing for it or installing it. */
function reliesOnOtherGuard({ sites }: ScriptSites): boolean {
  if (sites.some(({ kind }) => kind === "write")) return false;
  const { isTested, memberUses } = traceApiFlow(sites);
  return !isTested && memberUses.some(({ node }) => node.type === "MemberExpression");
}

/** Whether an access on an unknown object is used as the API. `this`, props and options receive it from other code. */
const mayBeEntryPoint = (site: EntryPointSite) =>
  !site.ownerKind &&
  !/^this$|(options|opts|props|config|deps)$/i.test(getNodeText(site.owner)) &&
  (site.kind === "test" || /\.(registerTool|provideContext)\b/.test(getScript(site.node).file.text));

const hasApiProperty = ({ script, sites }: ScriptSites) =>
  sites.some(({ kind, ownerKind }) => kind === "write" && !ownerKind) ||
  (script.keys.get("modelContext") ?? []).some((key) => getParentNode(key)?.type !== "ObjectPattern");

/** Whether the script reads two entry points other than as alternatives in one expression, and so may register twice. */
function readsEntryPointsSeparately(sites: EntryPointSite[]): boolean {
  const reads = sites.filter(({ kind }) => kind !== "test");
  const isInAlternative = ({ node }: EntryPointSite) =>
    findAncestor(node, (parent): parent is t.Node => !/^TS/.test(parent.type))?.type.match(
      /^(Logical|Conditional|Binary|Unary)Expression$/,
    );
  return new Set(reads.filter((site) => !isInAlternative(site)).map(({ ownerKind }) => ownerKind)).size > 1;
}

/** Returns the uses of API members in `files`, by name, for an API object that leaves the script that reads it. */
function findEscapedMemberUses(files: SourceFile[]) {
  const names = [...PORTABLE_MEMBER_NAMES, ...CONSUMER_MEMBER_MESSAGES.keys()];
  const pattern = new RegExp(
    String.raw`(?<=([\w$]*)\)?[!?]*\.|["']|[{,] ?(?=\w+ ?[,}]))(${names.join("|")})\b(\s*\()?`,
    "g",
  );
  return files
    .filter(({ text }) => /model_?Context|webmcp|registerTool|(provide|clear)Context/i.test(text))
    .flatMap((file) =>
      [...file.text.matchAll(pattern)].map((match) => ({
        file,
        start: match.index,
        receiver: match[1],
        name: match[2] as string,
        isCalled: Boolean(match[3]),
      })),
    )
    .filter(({ name, receiver = "" }) => !name.endsWith("EventListener") || /context|ctx|mcp?$|api/i.test(receiver));
}

/** Returns the members that the adapter needs, and reports those that `toolManager` lacks. */
function selectMembers(
  file: SourceFile,
  flow: ApiFlow,
  getEscapedUses: () => ReturnType<typeof findEscapedMemberUses>,
  report: ReportManualEdit,
) {
  const escapedUses = flow.escapes.length > 0 ? getEscapedUses() : [];
  const uses = [
    ...flow.memberUses.map(({ name, node }) => {
      const call = getParentCall(node);
      const start = (isMember(node) ? node.property : node).start ?? 0;
      return { file, name, start, isCalled: call !== undefined && !("optional" in call && call.optional) };
    }),
    ...escapedUses,
  ].filter(({ name }) => /^[\w$]+$/.test(name));
  for (const use of uses)
    if (!PORTABLE_MEMBER_NAMES.includes(use.name)) report(use.file, use, describeUnportableMember(use.name));
  const memberNames = new Set(uses.map(({ name }) => name));
  const testedNames = new Set(uses.filter((use) => !use.isCalled && use.file === file).map(({ name }) => name));
  const untestedNames = new Set(
    uses.filter(({ name, isCalled }) => isCalled && !testedNames.has(name)).map(({ name }) => name),
  );
  const [firstEscape] = flow.escapes;
  if (firstEscape && !REGISTRATION_METHOD_NAMES.some((name) => memberNames.has(name))) {
    report(file, firstEscape, MESSAGES.escape);
    for (const name of REGISTRATION_METHOD_NAMES) memberNames.add(name);
  }
  return { memberNames, untestedNames };
}

function planEdits(files: SourceFile[], report: ReportManualEdit): FileEdit[] {
  const importGraph = new ImportGraph(files);
  let escapedUses: ReturnType<typeof findEscapedMemberUses> | undefined;
  const isApplicationFile = (file: SourceFile) =>
    !isMinified(file) && !importGraph.getImports(file).some(({ specifier }) => TEST_RUNNER.test(specifier));
  const getEscapedUses = () =>
    (escapedUses ??= findEscapedMemberUses(
      files.filter((file) => !/polyfill/i.test(file.name) && isApplicationFile(file)),
    ));

  return importGraph.getConnectedComponents(files).flatMap((component) => {
    const applicationFiles = component.filter(isApplicationFile);
    let hasLegacyShim = false;
    for (const file of applicationFiles) {
      for (const { specifier, target } of importGraph.getImports(file)) {
        const shimKind = target ? undefined : getLibraryShimKind(specifier);
        hasLegacyShim ||= specifier.includes("@mcp-b/global");
        if (shimKind || TOOL_LIBRARY.test(specifier))
          report(file, { start: file.text.indexOf(specifier) }, MESSAGES.library);
      }
    }
    const scripts = applicationFiles
      .filter(({ text }) => API_MENTION.test(text))
      .flatMap((file) => collectScripts(file, report));
    // With a shim on `document` too, the adapter selects the same object as before.
    hasLegacyShim ||= scripts.some(({ sites }) => {
      const owners = sites.filter(({ kind }) => kind === "write").map(({ ownerKind }) => ownerKind);
      return owners.some(Boolean) && !owners.includes("document");
    });
    const usedNames = new Map(applicationFiles.map((file) => [file, new Set<string>()]));
    const facts = { hasLegacyShim, storesApi: scripts.some(hasApiProperty) };
    const selections = scripts.map((scriptSites) => ({
      scriptSites,
      sites: selectSites(scriptSites, facts, report),
    }));
    const isBlocked = selections.some(({ scriptSites, sites }) => !sites && reliesOnOtherGuard(scriptSites));
    return selections.flatMap(({ scriptSites, sites = [] }) => {
      const { file, members } = scriptSites.script;
      // The manual edits of an earlier run stay listed until they are made.
      const adapterCalls = findAdapterCalls(scriptSites);
      if (adapterCalls.length > 0) selectMembers(file, traceApiFlow(adapterCalls), getEscapedUses, report);
      if (isBlocked && sites[0]) report(file, sites[0].node, MESSAGES.dependsOnSkipped);
      if (isBlocked || sites.length === 0) return [];
      const flow = traceApiFlow(sites);
      // A top-level variable of a classic script is visible to the page's other scripts.
      const sharesVariable =
        scriptSites.isClassic &&
        sites.some(
          ({ node }) =>
            getStatement(node)?.type === "VariableDeclaration" &&
            scriptSites.script.program.body.includes(getStatement(node) as t.Statement),
        );
      const { memberNames, untestedNames } = selectMembers(file, flow, getEscapedUses, report);
      if (sharesVariable) for (const { name } of findEscapedMemberUses(applicationFiles)) memberNames.add(name);
      // A script that only lists or calls tools gains nothing from `toolManager`, unless its guard is in another script.
      if (flow.isTested && memberNames.size > 0 && !PORTABLE_MEMBER_NAMES.some((name) => memberNames.has(name)))
        return [];
      const usesHandle =
        members.get("unregister")?.some((member) => getParentCall(member)?.arguments.length === 0) ?? false;
      const replacesDuplicates = memberNames.has("provideContext") || readsEntryPointsSeparately(sites);
      const options = { memberNames, untestedNames, replacesDuplicates, usesHandle };
      return createScriptEdits(scriptSites, sites, flow, options, usedNames.get(file) as Set<string>).map((edit) => ({
        ...edit,
        source: file.name,
      }));
    });
  });
}

/** Migrates `files` as one project. The locations of `manualEdits` refer to the original text. */
export function migrateSources(files: SourceFile[]): MigrationResult {
  const manualEdits = new Map<string, ManualEdit>();
  const edits = planEdits(files, (file, range, message) => {
    const location = getSourceLocation(file, range);
    manualEdits.set(`${file.name}:${location.offset}`, { ...location, message });
  });
  // One group, because a guard in one file can protect a call in another.
  const { fixes } = applyTransactions(files, [{ findEditGroups: (current) => (current === files ? [edits] : []) }]);
  const sortedEdits = [...manualEdits.values()].sort((a, b) => a.source.localeCompare(b.source) || a.offset - b.offset);
  return { fixes, manualEdits: sortedEdits };
}
