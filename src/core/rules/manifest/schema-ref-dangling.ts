import { isObject } from "../../json/value.ts";
import { defineManifestRule } from "./define-rule.ts";

export const schemaRefDangling = defineManifestRule({
  id: "schema-ref-dangling",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Input schemas",
  messages: {
    dangling:
      "This `$ref` resolves to no schema. It is relative to this `inputSchema`, not to the file: define its target there, or correct it.",
  },
  create: (report) => ({
    reference({ node, isRemote, target }) {
      if (!isRemote && !isObject(target) && typeof target !== "boolean")
        report({ messageId: "dangling", location: node });
    },
  }),
});
