import { defineManifestRule } from "./define-rule.ts";

export const jsonTruncated = defineManifestRule({
  id: "json-truncated",
  severity: "error",
  sourceLabel: "convention",
  topic: "File",
  messages: {
    truncated: "The file ends before its JSON does. Copy the whole file again, or add the missing closing brackets.",
  },
  create: (report) => ({
    fatalError({ error, token, document }) {
      const endOffset = document.text.trimEnd().length;
      const isInsideValue = !["expectedStart", "expectedEnd", "tooManyErrors"].includes(error.code);
      if (!isInsideValue || error.offset + error.length < endOffset || /[\]}]$/.test(token.trimEnd())) return;
      report({ messageId: "truncated", location: { offset: endOffset - 1, length: 1 }, subject: error });
    },
  }),
});
