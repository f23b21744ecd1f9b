import { DOCUMENT_KINDS } from "../../diagnostics/document-kinds.ts";
import { FILE_START } from "../../json/location.ts";
import { defineManifestRule } from "./define-rule.ts";
import { describeOtherFormat } from "./shared/other-formats.ts";

export const mcpServerCard = defineManifestRule({
  id: "mcp-server-card",
  severity: "error",
  sourceLabel: "convention",
  topic: "Other formats",
  messages: { serverCard: describeOtherFormat("mcp-server-card", "describes a server rather than HTTP tools") },
  create: (report) => ({
    document({ kind, root = FILE_START }) {
      if (kind === "mcp-server-card")
        report({ messageId: "serverCard", location: root, see: DOCUMENT_KINDS[kind].see });
    },
  }),
});
