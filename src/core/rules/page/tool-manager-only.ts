import { definePageRule } from "./shared/page-rule.ts";

export const toolManagerOnly = definePageRule({
  id: "tool-manager-only",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "In-page scripts",
  messages: {
    noStableBrowser:
      "This code registers tools only on `window.toolManager`, which no stable browser is known to have. Register on `document.modelContext` where it exists, with a descriptor that has both shapes.",
  },
  create: (report) => ({
    use(use) {
      if (use.kind === "single-api" && use.api === "toolManager")
        report({ messageId: "noStableBrowser", location: use.location });
    },
  }),
});
