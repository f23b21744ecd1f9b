// Reads the import panel's input with the validator's functions. Loaded only with the panel.
import { getResponseBody } from "../../../core/discovery/curl-output.ts";
import { decodeManifest } from "../../../core/linter/lint-manifest.ts";
import { lintManifestOrResponse } from "../../../core/linter/lint-response.ts";
import { importManifest } from "./import.ts";

/** Throws if `file` is not UTF-8 or is larger than `maxBytes`. */
export async function readImportFile(file: Blob, maxBytes?: number): Promise<string> {
  const text = decodeManifest(new Uint8Array(await file.arrayBuffer()), maxBytes);
  if (typeof text !== "string") throw new Error(text.findings[0]?.message);
  return text;
}

/** Imports a manifest or the body of `curl -i` output. Finding offsets refer to `text`. */
export const importManifestOrResponse = (text: string) =>
  importManifest(getResponseBody(text), lintManifestOrResponse(text));
