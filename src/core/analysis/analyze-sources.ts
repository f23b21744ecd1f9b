// Entry point of the static analyzer: turns HTML and script files into a `PageDescription` without executing them.
import { isObject } from "../json/value.ts";
import { MAX_BYTES } from "../manifest/limits.ts";
import { containsUnknown, type PageDescription, UNKNOWN } from "../page/description.ts";
import { describeScripts } from "./api-uses/describe-scripts.ts";
import { getLibraryShimKind, type ShimKind } from "./api-uses/entry-points.ts";
import { hasFixHazard } from "./api-uses/fix-hazards.ts";
import { findMissingResponses, MAY_RESPOND_PATTERN } from "./api-uses/submit-handlers.ts";
import { BROWSER_MODELS } from "./evaluator/browser-models.ts";
import { Evaluator } from "./evaluator/evaluator.ts";
import type { Project } from "./evaluator/name-resolver.ts";
import { describeForms } from "./html/describe-forms.ts";
import { MAX_ELEMENT_DEPTH, type Markup, readHtml } from "./html/read-html.ts";
import { findEmbeddedScripts } from "./jsx/embedded-scripts.ts";
import { readJsx } from "./jsx/read-jsx.ts";
import { ImportGraph } from "./modules/import-graph.ts";
import { ModuleIndex } from "./modules/module-index.ts";
import { type IndexedScript, indexScript } from "./script/index-script.ts";
import { parseScriptSource, type ScriptSource } from "./script/parse.ts";
import { createFileScope, type Scope } from "./script/scopes.ts";
import { detectSourceKind, getKindFromFileName, type SourceKind } from "./source-kind.ts";
import { getSourceLocation, getSourceText, type SourceFile } from "./source-text.ts";
import { classifyToolManager, mayReadToolManager } from "./tool-manager-mentions.ts";

const API_NAME_PATTERN =
  /\bmodelContext(Testing)?\b|\bnaturalLanguageProperties\b|\buseWebM(CP|cp)|ExperimentalWebMcpTool|web-?mcp["'/]/;
/** Other libraries use these names too, so they count only when some file also matches `API_NAME_PATTERN`. */
const AMBIGUOUS_API_USE_PATTERN = /\.(registerTool|provideContext|requestUserInteraction)\b|["']tool(activated|cancel)/;
const API_READ_PATTERN = /\.modelContext\b|["']modelContext["']/;
const TOOL_ATTRIBUTE_PATTERN = /\btool[-_:]?(n[a-z]{2,4}|desc\w*)\b/i;
const FORM_PATTERN = /<[\w.]*form\b|tooldescription=|\stoolname="|setAttribute\(\s*["']toolname/i;

const hasToolForms = ({ text }: SourceFile) => TOOL_ATTRIBUTE_PATTERN.test(text) && FORM_PATTERN.test(text);
export const mayUseApi = (file: SourceFile): boolean =>
  API_NAME_PATTERN.test(file.text) ||
  (AMBIGUOUS_API_USE_PATTERN.test(file.text) && /web-?mcp|getModelContext/i.test(file.text)) ||
  mayReadToolManager(file) ||
  hasToolForms(file);

export const getSourceKind = ({ name, text, kind }: SourceFile): SourceKind =>
  kind ?? getKindFromFileName(name.replace(/[?#].*/, "")) ?? detectSourceKind(text) ?? "script";

export interface SourceAnalysis {
  /** Its `edits` are candidate fixes, which `fixSources` verifies. */
  page: PageDescription;
  /** Called on fixed files. Returns true unless their scripts are known to be safe to run. */
  hasFixHazard(): boolean;
}

/** Analyzes `files` as one project. A file that does not mention WebMCP is parsed only if a value is traced to it. */
export function analyzeSources(files: SourceFile[], importGraph = new ImportGraph(files)): SourceAnalysis {
  const page: PageDescription = { tools: [], forms: [], uses: [], contexts: [], unanalyzed: [] };
  const { getMarkup, getScripts, reportUnanalyzed, skippedFiles } = createFileParser(page);
  const [firstApiFile] = files.filter(mayUseApi);
  if (!firstApiFile) return { page, hasFixHazard: () => true };

  const hostPages = new Map<SourceFile, SourceFile>();
  const importedShims = new Map<SourceFile, ShimKind>();
  for (const file of files) {
    for (const { specifier, target, clause } of importGraph.getImports(file)) {
      const shimKind = target ? undefined : getLibraryShimKind(specifier);
      if (shimKind) importedShims.set(file, shimKind);
      if (target && clause === undefined && !hostPages.has(target)) hostPages.set(target, file);
    }
  }
  const toolManager = classifyToolManager(files, importGraph.files);
  // Code that uses `toolManager` is evaluated for both APIs.
  const stepsPerCharacter = toolManager ? 10 : 5;
  const project: Project = {
    modules: new ModuleIndex(files, importGraph, getScripts),
    getHostPage: (file) => hostPages.get(file) ?? file,
    toolManager,
    functionUseCache: new Map(),
    remainingSteps: files.reduce((sum, { text }) => sum + stepsPerCharacter * text.length, 40_000 * stepsPerCharacter),
  };
  const apiFiles = files.filter(({ text }) => API_NAME_PATTERN.test(text) || AMBIGUOUS_API_USE_PATTERN.test(text));
  const apiScripts = apiFiles.flatMap(getScripts);
  const registrations = describeScripts(project, apiScripts, importedShims, page);
  const isPartial = apiFiles.some((file) => skippedFiles.has(file));
  const mayRespond = files.some(({ text }) => MAY_RESPOND_PATTERN.test(text));
  page.forms = files.filter(hasToolForms).flatMap((file) => {
    const toolNameLiteral = getScripts(file)
      .find(({ strings }) => strings.has("toolname"))
      ?.strings.get("toolname")?.[0];
    if (toolNameLiteral)
      reportUnanalyzed(
        file,
        toolNameLiteral.start ?? 0,
        "This script refers to the `toolname` attribute. Its changes to form tools were not analyzed.",
      );
    const forms = describeFileForms(project, file, getMarkup(file));
    const loadsExternalScript =
      getMarkup(file)?.tags.some(({ name, attributes }) => name === "script" && attributes.src) && files.length === 1;
    page.uses.push(...findMissingResponses(file, getScripts(file), forms, mayRespond || Boolean(loadsExternalScript)));
    return forms;
  });
  reportUnknownValues(page);
  if (project.remainingSteps <= 0)
    reportUnanalyzed(
      firstApiFile,
      0,
      "This code exceeded the analyzer's step budget, so only part of it was analyzed.",
    );
  return { page, hasFixHazard: () => isPartial || hasFixHazard(project, apiScripts, registrations) };
}

/** Returns memoized parsers for a file's markup and scripts, which record syntax errors and skipped code in `page`. */
function createFileParser(page: PageDescription) {
  const skippedFiles = new Set<SourceFile>();
  const reportUnanalyzed = (file: SourceFile, start: number, message: string) => {
    skippedFiles.add(file);
    page.unanalyzed.push({ location: getSourceLocation(file, { start }), message });
  };

  const getMarkup = memoizeByFile((file): Markup | undefined => {
    if (getSourceKind(file) !== "web-page" || file.text.length > MAX_BYTES) return undefined;
    const markup = readHtml(file);
    if (!markup)
      reportUnanalyzed(
        file,
        0,
        `This markup is nested more than ${MAX_ELEMENT_DEPTH} elements deep, so it was not analyzed.`,
      );
    for (const offset of markup?.unparsedApiOffsets ?? [])
      reportUnanalyzed(
        file,
        offset,
        "This markup contains code that mentions `modelContext`. That code was not analyzed.",
      );
    return markup;
  });

  const getScripts = memoizeByFile((file): IndexedScript[] => {
    if (file.text.length > MAX_BYTES) {
      reportUnanalyzed(file, 0, `This file is over ${MAX_BYTES / 2 ** 20} MB, so it was not analyzed.`);
      return [];
    }
    const dialect = /\.[cm]?jsx?([?#]|$)/i.test(file.name) ? "javascript" : "typescript";
    const wholeFile: ScriptSource = { file, start: 0, end: file.text.length, dialect };
    const scope = createFileScope();
    const scripts = (getSourceKind(file) === "script" ? [wholeFile] : (getMarkup(file)?.scripts ?? [])).flatMap(
      (code) => parseAndIndexScript(code, scope),
    );
    return scripts.concat(
      scripts.flatMap(findEmbeddedScripts).flatMap((code) => parseAndIndexScript(code, createFileScope())),
    );
  });

  function parseAndIndexScript(code: ScriptSource, scope: Scope): IndexedScript | [] {
    const { file, start, dialect, effectiveText } = code;
    const { program, error, isPruned } = parseScriptSource(code);
    const text = getSourceText(file, code);
    if (isPruned)
      reportUnanalyzed(file, start, "This script is large, so only the code around its uses of the API was analyzed.");
    const usesApi = () =>
      API_READ_PATTERN.test(text) || (text.includes(".registerTool(") && API_NAME_PATTERN.test(file.text));
    if (error && !effectiveText && usesApi()) {
      const location = getSourceLocation(file, { start: error.offset, end: error.offset + 1 });
      page.uses.push({ kind: "syntax-error", message: error.message, location });
    } else if (!program && mayUseApi({ ...file, text })) {
      reportUnanalyzed(file, error?.offset ?? start, "This script could not be parsed, so it was not analyzed.");
    }
    return program ? indexScript(file, program, scope, dialect === "module") : [];
  }
  return { getMarkup, getScripts, reportUnanalyzed, skippedFiles };
}

function memoizeByFile<Result>(compute: (file: SourceFile) => Result): (file: SourceFile) => Result {
  const results = new Map<SourceFile, Result>();
  return (file) => {
    if (!results.has(file)) results.set(file, compute(file));
    return results.get(file) as Result;
  };
}

function describeFileForms(project: Project, file: SourceFile, markup: Markup | undefined) {
  const scripts = project.modules.getScripts(file);
  const mutableAttributes = new Set(scripts.flatMap(({ strings }) => [...strings.keys()]));
  const loadsOtherScripts = !markup || project.modules.importGraph.getImports(file).length > 0;
  if (loadsOtherScripts || scripts.some(({ members }) => members.has("disabled"))) mutableAttributes.add("disabled");

  const context = { file, rootScope: file.name, styles: markup?.styles ?? [], mutableAttributes };
  const trees = scripts.flatMap((script) =>
    readJsx(script, (node) => new Evaluator(project, BROWSER_MODELS.current).evaluate(node)),
  );
  return [
    ...describeForms(markup?.tags ?? [], context),
    ...trees.flatMap((tags) => describeForms(tags, { ...context, rootScope: `${file.name} ${tags[0]?.start}` })),
  ];
}

function reportUnknownValues({ tools, forms, unanalyzed }: PageDescription): void {
  const fields = ["name", "description", "inputSchema"];
  const getField = (owner: unknown, field: string) => (isObject(owner) ? (owner[field] ?? owner[UNKNOWN]) : owner);
  for (const { location, value, api } of tools) {
    const metadata = api === "toolManager" ? getField(value, "naturalLanguageProperties") : value;
    const unknownFields = fields.filter((field) =>
      containsUnknown(getField(field === "name" ? value : metadata, field)),
    );
    if (unknownFields.length === 0) continue;
    const message =
      unknownFields.length === fields.length
        ? "This tool's definition cannot be determined statically, so it was not analyzed."
        : `Part of this tool's \`${unknownFields.join("` and `")}\` is computed at run time, so it was not analyzed.`;
    unanalyzed.push({ location, message });
  }
  for (const { location, isPartial, attributes } of forms) {
    if (!isPartial && attributes.toolname !== UNKNOWN) continue;
    unanalyzed.push({
      location,
      message: "The attributes and controls that components or code add to this form were not analyzed.",
    });
  }
}
