import { lintManifest } from "../../core/linter/lint-manifest.ts";
import { type ReportJson, serializeReport } from "../../core/linter/report-json.ts";

export default function validateManifest(text: string): ReportJson {
  return serializeReport(lintManifest(text));
}
