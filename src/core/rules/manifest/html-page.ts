import { DOCUMENT_KINDS } from "../../diagnostics/document-kinds.ts";
import { defineManifestRule } from "./define-rule.ts";

export const htmlPage = defineManifestRule({
  id: "html-page",
  severity: "error",
  sourceLabel: "convention",
  topic: "File",
  messages: {
    html: "This is an HTML page. The server probably returns a fallback or error page for unknown paths: serve the real file ahead of that rule.",
  },
  create: (report) => ({
    document({ kind, text }) {
      if (kind === "html")
        report({
          messageId: "html",
          location: { offset: text.indexOf("<"), length: 1 },
          see: DOCUMENT_KINDS[kind].see,
        });
    },
  }),
});
