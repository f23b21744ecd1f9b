import { analyzeSources } from "../analysis/analyze-sources.ts";
import type { ImportGraph } from "../analysis/modules/import-graph.ts";
import type { SourceFile } from "../analysis/source-text.ts";
import type { PageDescription } from "../page/description.ts";
import { fixSources } from "./fix-sources.ts";

/** Describes files that belong together. A finding is fixable only if its fix passes verification. */
export function describeSources(files: SourceFile[], importGraph?: ImportGraph): PageDescription {
  const analysis = analyzeSources(files, importGraph);
  const { page } = analysis;
  if (page.forms.length === 0 && !page.uses.some(({ fix }) => fix)) return page;
  const { areScriptsFixed, areFormsFixed } = fixSources(files, analysis);
  return {
    ...page,
    uses: areScriptsFixed ? page.uses : page.uses.map((use) => ({ ...use, fix: undefined })),
    forms: areFormsFixed ? page.forms : page.forms.map((form) => ({ ...form, isFixBlocked: true })),
  };
}
