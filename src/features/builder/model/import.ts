import { DOCUMENT_KINDS, type DocumentKind } from "../../../core/diagnostics/document-kinds.ts";
import type { Finding } from "../../../core/diagnostics/finding.ts";
import { getTreeValue, isJson, isTreeObject, parseJsonTree } from "../../../core/json/tree.ts";
import { lintManifest } from "../../../core/linter/lint-manifest.ts";
import { type BuilderForm, createFormFromManifest } from "./form.ts";

/** An in-page tool list is edited as a manifest without endpoints. */
const EDITABLE_KINDS: DocumentKind[] = ["manifest", "near-dialect", "in-page-tool-list"];

export interface ImportRejection {
  reason: string;
  findings: Finding[];
}

/** Accepts an invalid manifest if the form can represent all of its data. */
export function importManifest(text: string, { kind, findings } = lintManifest(text)): BuilderForm | ImportRejection {
  if (!EDITABLE_KINDS.includes(kind))
    return { reason: `Expected a manifest, but this is ${DOCUMENT_KINDS[kind].label}.`, findings };
  if (!isJson(text.trim())) return { reason: "The text is not valid JSON.", findings };
  const manifest = parseJsonTree(text.trim());
  if (!isTreeObject(manifest)) return { reason: "The top-level value is not a JSON object.", findings };
  const tools = getTreeValue(manifest, "tools");
  if (tools === undefined || Array.isArray(tools)) return createFormFromManifest(manifest);
  return { reason: "`tools` is not an array.", findings: findings.filter(({ pointer }) => pointer === "/tools") };
}
