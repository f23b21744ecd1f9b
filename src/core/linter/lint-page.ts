import { groupBy } from "../collections/group-by.ts";
import { formatMessage } from "../diagnostics/diagnostic.ts";
import type { DocumentKind } from "../diagnostics/document-kinds.ts";
import { type Finding, type Report, toReport } from "../diagnostics/finding.ts";
import { groupDiagnostics } from "../diagnostics/group.ts";
import { removeSuperseded, runRules } from "../diagnostics/run-rules.ts";
import type { PageDescription } from "../page/description.ts";
import { listNamedRegistrations } from "../page/tools.ts";
import { PAGE_RULES } from "../rules/page/index.ts";
import { ALL_REGISTRATIONS, type PageDiagnostic, type PageLocation } from "../rules/page/shared/page-rule.ts";
import { traversePage } from "../rules/page/shared/traverse-page.ts";
import type { LinePosition, SourceLocation } from "../text/range.ts";
import { createDefinitionVisitor, findDuplicateToolNames } from "./lint-page-definitions.ts";

export interface PageFinding extends Finding {
  source: string;
}

export interface NamedTool extends SourceLocation {
  name: string;
  kind: "script" | "form";
}

export interface PageReport extends Report {
  findings: PageFinding[];
  /** Code that was not analyzed. It does not affect `valid`. */
  unanalyzed: (SourceLocation & { message: string })[];
  /** The tools that the page tries to register, if their names are known. */
  tools: NamedTool[];
  /** Informational messages, in plain text with names in `backticks`. They affect neither `valid` nor `--strict`. */
  notes: string[];
}

const MIGRATION_NOTE =
  "This code registers tools only on `modelContext`. That works today, but the current draft replaces it with `window.toolManager`. To support both, run `webmcp-spec-browser migrate` on the source files.";

/** Omits a tool on `toolManager` if another branch registers the same name on `modelContext`. */
function listDistinctRegistrations(page: PageDescription) {
  const entries = listNamedRegistrations(page);
  const isDraftOnly = ({ registration }: (typeof entries)[number]) =>
    "api" in registration && registration.api === "toolManager";
  const otherNames = new Set(entries.filter((entry) => !isDraftOnly(entry)).map(({ name }) => name));
  return entries.filter((entry) => !isDraftOnly(entry) || !otherNames.has(entry.name));
}

export function lintPage(page: PageDescription, kind: DocumentKind = "web-page"): PageReport {
  const report = toReport(kind, toPageFindings(collectPageDiagnostics(page))) as Report & { findings: PageFinding[] };
  const unanalyzed = page.unanalyzed.map(({ location, message }) => ({ ...location, message }));
  const tools = listDistinctRegistrations(page).map(
    ({ registration, name, location }): NamedTool => ({
      name,
      kind: "tag" in registration ? "form" : "script",
      ...location,
    }),
  );
  return {
    ...report,
    unanalyzed: removeDuplicates(unanalyzed, (entry) => toLocationKey(entry, entry.message)),
    tools: removeDuplicates(tools, (tool) => toLocationKey(tool, tool.name)),
    notes: page.uses.some((use) => use.kind === "single-api" && use.api === "modelContext") ? [MIGRATION_NOTE] : [],
  };
}

export function collectPageDiagnostics(page: PageDescription): PageDiagnostic[] {
  const definitionDiagnostics: PageDiagnostic[] = [];
  const definitionVisitor = createDefinitionVisitor((diagnostic) => definitionDiagnostics.push(diagnostic));
  const pageDiagnostics = runRules(PAGE_RULES, (emit) =>
    traversePage(page, (name, payload) => {
      emit(name, payload);
      definitionVisitor[name]?.(payload);
    }),
  );
  const diagnostics = [...pageDiagnostics, ...definitionDiagnostics, ...findDuplicateToolNames(page)];

  // `removeSuperseded` compares single subjects, so it gets a temporary copy of a page-wide diagnostic for each one.
  const copies = new Set<PageDiagnostic>();
  for (const diagnostic of diagnostics.filter(({ subject }) => subject === ALL_REGISTRATIONS)) {
    for (const subject of [...page.tools, ...page.forms]) copies.add({ ...diagnostic, subject });
  }
  return removeSuperseded([...diagnostics, ...copies]).filter((diagnostic) => !copies.has(diagnostic));
}

const toLocationKey = ({ source, line, column }: SourceLocation, text: string) => `${source} ${line} ${column} ${text}`;

/** The analyzer can reach one location along several code paths. */
const removeDuplicates = <Item>(items: Item[], getKey: (item: Item) => string): Item[] => [
  ...new Map(items.map((item) => [getKey(item), item])).values(),
];

const comparePositions = (a: LinePosition, b: LinePosition) => a.line - b.line || a.column - b.column;

const toFindingLocation = ({ pointer = "", line, column, offset, length }: PageLocation) => ({
  pointer,
  line,
  column,
  offset,
  length,
});

function toPageFindings(diagnostics: PageDiagnostic[]): PageFinding[] {
  const uniqueDiagnostics = removeDuplicates(
    diagnostics.toSorted((a, b) => comparePositions(a.location, b.location)),
    (diagnostic) => toLocationKey(diagnostic.location, diagnostic.rule.id + formatMessage(diagnostic)),
  );
  return [...groupBy(uniqueDiagnostics, ({ location }) => location.source)]
    .flatMap(([source, fileDiagnostics]) =>
      groupDiagnostics(fileDiagnostics, toFindingLocation).map((finding) => ({ source, ...finding })),
    )
    .sort(comparePositions);
}
