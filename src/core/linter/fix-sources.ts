// The safe fixes for pages and scripts, as two transactions: one for the scripts and one for form attributes.

import { analyzeSources, type SourceAnalysis } from "../analysis/analyze-sources.ts";
import { ImportGraph } from "../analysis/modules/import-graph.ts";
import type { SourceFile } from "../analysis/source-text.ts";
import {
  applyTransactions,
  type FixResult,
  type Transaction,
  type TransactionResult,
} from "../diagnostics/apply-fixes.ts";
import type { EditGroup } from "../diagnostics/edit-groups.ts";
import type { PageDiagnostic } from "../rules/page/shared/page-rule.ts";
import { collectPageDiagnostics } from "./lint-page.ts";

/** Rules that report an exception, a rejected registration or a tool that fails in Chromium. */
const BLOCKING_RULE_IDS = new Set([
  "old-entry-point",
  "removed-method",
  "stand-in",
  "tool-field-missing",
  "tool-field-type",
  "tool-name-invalid",
  "tool-name-duplicate",
  "tool-never-withdrawn",
  "registration-failed",
  "script-syntax",
]);

const isFormDiagnostic = ({ rule }: PageDiagnostic) => rule.topic === "In-page forms";

const toEditGroup = ({ location, fix = [] }: PageDiagnostic): EditGroup =>
  fix.map((edit) => ({ ...edit, source: location.source }));

/** Whether a selector or a script refers to the attribute by `name`, and would no longer find it after a rename. */
const isAttributeReferenced = (name: string, { text }: SourceFile) =>
  [`[${name}]`, `[${name}=`, `"${name}"`, `'${name}'`, `\`${name}\``].some((reference) => text.includes(reference));

export interface SourceFixResult extends TransactionResult<SourceFile> {
  areScriptsFixed: boolean;
  areFormsFixed: boolean;
}

/** `initialAnalysis` is that of `originalFiles`, for a caller that already has it. */
export function fixSources(originalFiles: SourceFile[], initialAnalysis?: SourceAnalysis): SourceFixResult {
  const cache = new WeakMap<SourceFile[], { analysis: SourceAnalysis; diagnostics: PageDiagnostic[] }>();
  function lintFiles(files: SourceFile[]) {
    let result = cache.get(files);
    if (!result) {
      const analysis = (files === originalFiles && initialAnalysis) || analyzeSources(files);
      result = { analysis, diagnostics: collectPageDiagnostics(analysis.page) };
      cache.set(files, result);
    }
    return result;
  }
  const findFixableDiagnostics = (files: SourceFile[]) => lintFiles(files).diagnostics.filter(({ fix }) => fix);
  const countDuplicateNames = (files: SourceFile[]) =>
    lintFiles(files).diagnostics.filter(({ rule }) => rule.id === "tool-name-duplicate").length;

  const scriptTransaction: Transaction<SourceFile> = {
    findEditGroups(files) {
      const fixable = findFixableDiagnostics(files).filter((diagnostic) => !isFormDiagnostic(diagnostic));
      // The fix for a removed method copies the call's receiver, so entry points are fixed in an earlier pass.
      const entryPoints = fixable.filter(({ rule }) => rule.id === "old-entry-point");
      return (entryPoints.length > 0 ? entryPoints : fixable).map(toEditGroup);
    },
    verify(files) {
      const { analysis, diagnostics } = lintFiles(files);
      return !diagnostics.some(({ rule }) => BLOCKING_RULE_IDS.has(rule.id)) && !analysis.hasFixHazard();
    },
  };
  const formTransaction: Transaction<SourceFile> = {
    findEditGroups: (files) => findFixableDiagnostics(files).filter(isFormDiagnostic).map(toEditGroup),
    verify(files, previousFiles) {
      const texts = new Map(previousFiles.map(({ name, text }) => [name, text]));
      const renamedAttributes = findFixableDiagnostics(previousFiles)
        .filter(isFormDiagnostic)
        .map(({ location: { source, offset, length } }) => texts.get(source)?.slice(offset, offset + length) ?? "");
      return (
        countDuplicateNames(files) <= countDuplicateNames(previousFiles) &&
        ![...new Set(renamedAttributes)].some((name) => files.some((file) => isAttributeReferenced(name, file)))
      );
    },
  };
  const result = applyTransactions(originalFiles, [scriptTransaction, formTransaction]);
  return {
    ...result,
    areScriptsFixed: result.committed.has(scriptTransaction),
    areFormsFixed: result.committed.has(formTransaction),
  };
}

/** Returns the fixes by file name. Files that load each other are fixed together, as they are linted. */
export const fixProject = (files: SourceFile[]): [string, FixResult][] =>
  new ImportGraph(files).getConnectedComponents(files).flatMap((component) => [...fixSources(component).fixes]);
