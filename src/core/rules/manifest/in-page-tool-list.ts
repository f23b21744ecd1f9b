import { DOCUMENT_KINDS } from "../../diagnostics/document-kinds.ts";
import { FILE_START } from "../../json/location.ts";
import { defineManifestRule } from "./define-rule.ts";
import { KEEP_FILE_HINT } from "./shared/other-formats.ts";

export const inPageToolList = defineManifestRule({
  id: "in-page-tool-list",
  severity: "error",
  sourceLabel: "convention",
  topic: "Other formats",
  messages: {
    toolList: `No tool here has an \`endpoint\`, so this reads as a list of in-page tools, a different format. ${KEEP_FILE_HINT}. To make it a manifest, give each tool an \`endpoint\`.`,
  },
  create: (report) => ({
    document({ kind, root = FILE_START }) {
      if (kind === "in-page-tool-list")
        report({ messageId: "toolList", location: root, see: DOCUMENT_KINDS[kind].see });
    },
  }),
});
