import { definePageRule } from "./shared/page-rule.ts";

export const standIn = definePageRule({
  id: "stand-in",
  severity: "error",
  sourceLabel: "chromium",
  topic: "In-page scripts",
  messages: {
    registeredOnShim:
      "This tool is registered on a page-defined `modelContext` shim, so agents cannot discover it. Register it with the browser's `document.modelContext`, and use the shim only where that is missing.",
  },
  create: (report) => ({
    registration(tool) {
      if ("isOnShim" in tool && tool.isOnShim)
        report({ messageId: "registeredOnShim", location: tool.location, subject: tool });
    },
  }),
});
