import { readdirSync, readFileSync } from "node:fs";
import type { Finding } from "../core/diagnostics/finding.ts";
import { decodeManifest } from "../core/linter/lint-manifest.ts";
import { lintManifestOrResponse } from "../core/linter/lint-response.ts";
import { lintSource } from "../core/linter/lint-source.ts";

export interface RuleExampleFile {
  extension: string;
  bytes: Uint8Array;
}

export function readRuleExample(id: string, name: "failing" | "passing"): RuleExampleFile {
  const directory = `content/rules/${id}`;
  const file = readdirSync(directory).find((entry) => entry.startsWith(`${name}.`));
  if (!file) throw new Error(`${directory} has no ${name} example`);
  return { extension: file.slice(name.length + 1), bytes: readFileSync(`${directory}/${file}`) };
}

export const isSourceExample = ({ extension }: RuleExampleFile): boolean => extension === "js" || extension === "html";

export function lintRuleExample(example: RuleExampleFile): Finding[] {
  const decoded = decodeManifest(example.bytes);
  if (typeof decoded !== "string") return decoded.findings;
  return (isSourceExample(example) ? lintSource(decoded) : lintManifestOrResponse(decoded)).findings;
}
