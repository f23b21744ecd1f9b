import { defineManifestRule } from "./define-rule.ts";

export const noTools = defineManifestRule({
  id: "no-tools",
  severity: "error",
  sourceLabel: "convention",
  topic: "Manifest",
  messages: { empty: "`tools` is empty. List at least one tool." },
  create: (report) => ({
    manifest({ tools }) {
      if (tools?.value.length === 0) report({ messageId: "empty", location: tools });
    },
  }),
});
