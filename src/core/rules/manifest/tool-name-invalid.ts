import { TOOL_FIELDS } from "../../manifest/fields.ts";
import { defineManifestRule } from "./define-rule.ts";

export const toolNameInvalid = defineManifestRule({
  id: "tool-name-invalid",
  severity: "error",
  sourceLabel: "convention",
  topic: "Tools",
  messages: {
    empty: "This tool name is empty. Give the tool a name.",
    tooLong: "This tool name is over 128 characters long. Shorten it.",
    whitespace: "A tool name cannot contain spaces. Join its words with `_`.",
    characters: "A tool name contains only ASCII letters, digits, `_`, `.` and `-`. Replace the other characters.",
  },
  create: (report) => ({
    toolName(location) {
      const name = location.value;
      if (TOOL_FIELDS.name.pattern.test(name)) return;
      if (!name) report({ messageId: "empty", location });
      else if (name.length > 128) report({ messageId: "tooLong", location });
      else report({ messageId: /\s/.test(name) ? "whitespace" : "characters", location });
    },
  }),
});
