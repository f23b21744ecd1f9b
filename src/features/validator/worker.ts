import { detectSourceKind } from "../../core/analysis/source-kind.ts";
import type { Report } from "../../core/diagnostics/finding.ts";
import { decodeManifest } from "../../core/linter/lint-manifest.ts";
import type { PageReport } from "../../core/linter/lint-page.ts";
import { fixManifestOrResponse, isCurlOutput, lintManifestOrResponse } from "../../core/linter/lint-response.ts";
import { MAX_BYTES } from "../../core/manifest/limits.ts";
import { findSecrets } from "../../core/manifest/secrets.ts";
import { serveWorkerCalls } from "../../ui/channel.ts";

export type ValidationResult = Report & { isResponse?: boolean } & Partial<
    Pick<PageReport, "tools" | "unanalyzed" | "notes">
  >;

/** The HTML and JavaScript parsers are large, so they load only when the input is a page or a script. */
const loadParsers = () =>
  import("../../core/linter/lint-source.ts").catch(() => {
    throw new Error("The HTML and JavaScript parsers failed to load. Check your connection, and reload.");
  });

const jobs = {
  async validate(text: string): Promise<ValidationResult> {
    if (detectSourceKind(text)) return (await loadParsers()).lintSource(text);
    return { ...lintManifestOrResponse(text), isResponse: isCurlOutput(text) };
  },
  fix: async (text: string) =>
    detectSourceKind(text) ? (await loadParsers()).fixSource(text) : fixManifestOrResponse(text),
  async migrate(text: string) {
    const { migrateSources } = await import("../../core/migration/migrate-sources.ts").catch(() => {
      throw new Error("The migration failed to load. Check your connection, and reload.");
    });
    const { fixes, manualEdits } = migrateSources([{ name: "", text }]);
    return { fixResult: fixes.get(""), manualEdits };
  },
  containsSecret: (text: string) => findSecrets(text).some(({ isCertain }) => isCertain),
  decodeFile: async (file: Blob) => decodeManifest(new Uint8Array(await file.slice(0, MAX_BYTES + 1).arrayBuffer())),
};

export type ValidatorJobs = typeof jobs;

serveWorkerCalls<ValidatorJobs>(jobs);
