import { defineManifestRule } from "./define-rule.ts";

export const schemaRefRemote = defineManifestRule({
  id: "schema-ref-remote",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Input schemas",
  messages: {
    remote: "This `$ref` points outside the schema, and agents may not fetch it. Copy its target into `$defs`.",
  },
  create: (report) => ({
    reference({ node, isRemote }) {
      if (isRemote) report({ messageId: "remote", location: node });
    },
  }),
});
