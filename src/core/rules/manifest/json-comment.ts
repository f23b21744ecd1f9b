import { defineManifestRule } from "./define-rule.ts";

export const jsonComment = defineManifestRule({
  id: "json-comment",
  severity: "error",
  sourceLabel: "convention",
  topic: "File",
  messages: { comment: "JSON has no comments. Remove this one, or move its text into a field such as `$comment`." },
  create: (report) => ({
    recoveredError({ error, document }) {
      // Editors allow comments in their configuration files.
      if (error.code !== "comment" || document.kind === "client-configuration") return;
      report({ messageId: "comment", location: error });
    },
  }),
});
