import type { NamedTool, PageReport } from "../../core/linter/lint-page.ts";
import type { ListedTool } from "../browser/gatherers/snapshot-script.ts";

/** The optional fields are set only for URL targets. */
export interface InspectedTool extends NamedTool, Partial<Omit<ListedTool, "name">> {
  /** The URL of its document, if that is not the top-level document. */
  frame?: string;
  /** The URL of its document, if the page navigated away from that document. */
  previousPage?: string;
}

export interface InspectResult extends PageReport {
  source: string;
  tools: InspectedTool[];
  page?: { url: string; status: number | null; browser: string; watchedMs: number };
}
