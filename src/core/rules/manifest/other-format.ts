import { DOCUMENT_KINDS } from "../../diagnostics/document-kinds.ts";
import { describeType } from "../../json/value.ts";
import { defineManifestRule } from "./define-rule.ts";
import { KEEP_FILE_HINT } from "./shared/other-formats.ts";

const describeFile = (description: string) =>
  `This is ${description}. ${KEEP_FILE_HINT}; a manifest is an object with a \`tools\` array.`;

export const otherFormat = defineManifestRule({
  id: "other-format",
  severity: "error",
  sourceLabel: "convention",
  topic: "Other formats",
  messages: {
    notObject: ({ value }: { value: unknown }) => describeFile(`${describeType(value)}, not an object`),
    plugin: describeFile("a plugin manifest"),
    singleTool: describeFile("one tool on its own, outside a manifest"),
    toolMap: describeFile("a file whose `tools` is a map of names, not an array"),
    pointer: describeFile("a pointer to another file"),
    noTools: describeFile("JSON that lists no tools"),
  },
  create: (report) => ({
    document(document) {
      const { root } = document;
      if (document.kind !== "other" || !root) return;
      const { see } = DOCUMENT_KINDS.other;
      if (document.variant === "notObject") report({ messageId: "notObject", args: root, location: root, see });
      else report({ messageId: document.variant, location: root, see });
    },
  }),
});
