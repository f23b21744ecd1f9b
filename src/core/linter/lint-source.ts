// Lints and fixes source text. This module imports the HTML and JavaScript parsers, so load it on demand.

import { getSourceKind, mayUseApi } from "../analysis/analyze-sources.ts";
import { readHtml } from "../analysis/html/read-html.ts";
import { ImportGraph } from "../analysis/modules/import-graph.ts";
import { getSourceLocation, type SourceFile } from "../analysis/source-text.ts";
import { groupBy } from "../collections/group-by.ts";
import { type FixResult, getFileFix } from "../diagnostics/apply-fixes.ts";
import { toReport } from "../diagnostics/finding.ts";
import { MAX_BYTES } from "../manifest/limits.ts";
import { UNKNOWN } from "../page/description.ts";
import { quoteValue } from "../text/quote.ts";
import { describeSources } from "./describe-sources.ts";
import { fixSources } from "./fix-sources.ts";
import { lintPage, type PageReport } from "./lint-page.ts";

/** Lints a single file. The external scripts that it loads are listed as not analyzed. */
export function lintSource(text: string, name = ""): PageReport {
  const file = { name, text };
  const kind = getSourceKind(file);
  const page = describeSources([file]);
  const tags =
    kind === "web-page" && text.length <= MAX_BYTES && /<script[^<>]*\ssrc/i.test(text) ? readHtml(file)?.tags : [];
  for (const tag of tags ?? []) {
    const { src } = tag.attributes;
    if (tag.name !== "script" || !src) continue;
    const message = `${src === UNKNOWN ? "This script" : quoteValue(src)} was not read. If it registers tools, check it too.`;
    page.unanalyzed.push({ location: getSourceLocation(file, tag), message });
  }
  return lintPage(page, kind);
}

/** Applies the safe fixes, and leaves the rest of the text as it was. */
export function fixSource(text: string, name = ""): FixResult {
  const file = { name, text };
  return getFileFix(fixSources([file]), file);
}

/** Returns a report for each file that has a tool, a finding or unanalyzed code. Files that load each other are linted together. */
export function lintSources(files: SourceFile[]): (PageReport & { source: string })[] {
  if (!files.some(mayUseApi)) return [];
  const importGraph = new ImportGraph(files);
  const groups = importGraph.getConnectedComponents(files);
  const reports = groups.map((group) => lintPage(describeSources(group, importGraph)));
  const notesByFile = new Map(groups.flatMap((group, index) => group.map((file) => [file, reports[index]?.notes])));
  const findings = groupBySource(reports.flatMap((report) => report.findings));
  const unanalyzed = groupBySource(reports.flatMap((report) => report.unanalyzed));
  const tools = groupBySource(reports.flatMap((report) => report.tools));
  return files.flatMap((file) => {
    const source = file.name;
    const results = {
      findings: findings.get(source) ?? [],
      unanalyzed: unanalyzed.get(source) ?? [],
      tools: tools.get(source) ?? [],
    };
    if (Object.values(results).every(({ length }) => length === 0)) return [];
    return {
      source,
      ...toReport(getSourceKind(file), results.findings),
      ...results,
      notes: notesByFile.get(file) ?? [],
    };
  });
}

const groupBySource = <Item extends { source: string }>(items: Item[]) => groupBy(items, ({ source }) => source);
