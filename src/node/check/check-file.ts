import { createReadStream } from "node:fs";
import { decodeManifest } from "../../core/linter/lint-manifest.ts";
import { lintManifestOrResponse } from "../../core/linter/lint-response.ts";
import { readBounded } from "../files/read-bounded.ts";
import { TargetError } from "../target-error.ts";
import { addSource, type CheckResult } from "./result.ts";

/** Checks a manifest or saved `curl -i` output. Without a path, it reads standard input. */
export async function checkFile(path?: string): Promise<CheckResult> {
  const stream = path ? createReadStream(path, { highWaterMark: 1 << 20 }) : process.stdin;
  const bytes = await readBounded(stream).catch((error: Error) => {
    throw new TargetError(`Cannot read the input (${error.message}).`);
  });
  const source = path ?? "<stdin>";
  const text = decodeManifest(bytes);
  const report = typeof text === "string" ? lintManifestOrResponse(text) : text;
  return { source, ...report, findings: addSource(source, report.findings) };
}
