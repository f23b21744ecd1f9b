import { defineManifestRule } from "./define-rule.ts";
import { createRecoveryFix } from "./shared/recovery-fix.ts";

export const markdownFence = defineManifestRule({
  id: "markdown-fence",
  severity: "error",
  sourceLabel: "convention",
  topic: "File",
  messages: { fence: "This is Markdown around JSON. Remove the fence lines and any words outside them." },
  create: (report) => ({
    recoveredError({ error, document }) {
      if (error.code === "fence")
        report({ messageId: "fence", location: error, fix: createRecoveryFix(error, document) });
    },
  }),
});
