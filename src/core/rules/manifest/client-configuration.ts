import { DOCUMENT_KINDS } from "../../diagnostics/document-kinds.ts";
import { FILE_START } from "../../json/location.ts";
import { defineManifestRule } from "./define-rule.ts";
import { describeOtherFormat } from "./shared/other-formats.ts";

export const clientConfiguration = defineManifestRule({
  id: "client-configuration",
  severity: "error",
  sourceLabel: "convention",
  topic: "Other formats",
  messages: { configuration: describeOtherFormat("client-configuration", "tells an MCP client which servers to use") },
  create: (report) => ({
    document({ kind, root = FILE_START }) {
      if (kind === "client-configuration")
        report({ messageId: "configuration", location: root, see: DOCUMENT_KINDS[kind].see });
    },
  }),
});
