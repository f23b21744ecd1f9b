import { FILE_START } from "../../json/location.ts";
import { defineManifestRule } from "./define-rule.ts";

export const emptyFile = defineManifestRule({
  id: "empty-file",
  severity: "error",
  sourceLabel: "convention",
  topic: "File",
  messages: {
    empty: "The file is empty. A manifest is a JSON object with `name`, `description`, `version` and `tools`.",
  },
  create: (report) => ({
    document({ kind, text }) {
      if (kind === "not-json" && !text.trim()) report({ messageId: "empty", location: FILE_START });
    },
  }),
});
