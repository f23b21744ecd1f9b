import { definePageRule } from "./shared/page-rule.ts";

export const twoEntryPoints = definePageRule({
  id: "two-entry-points",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "In-page scripts",
  messages: {
    registeredTwice:
      "A browser that has both `document.modelContext` and `window.toolManager` gets this tool twice. Select one entry point, and register only there.",
  },
  create: (report) => ({
    use({ kind, location }) {
      if (kind === "double-registration") report({ messageId: "registeredTwice", location });
    },
  }),
});
