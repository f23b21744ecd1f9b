import { definePageRule } from "./shared/page-rule.ts";

export const oldEntryPoint = definePageRule({
  id: "old-entry-point",
  severity: "error",
  sourceLabel: "chromium",
  topic: "In-page scripts",
  messages: {
    missingInChromium: ({ entryPoint }: { entryPoint: string }) =>
      `Chromium has no \`${entryPoint}.modelContext\`, and this code depends on it. Use \`document.modelContext ?? navigator.modelContext\`.`,
  },
  create(report) {
    const sourcesWithDocumentRead = new Set<string>();
    return {
      page({ uses }) {
        for (const use of uses)
          if (use.kind === "entry-point" && use.target === "document") sourcesWithDocumentRead.add(use.location.source);
      },
      use(use) {
        if (use.kind !== "entry-point" || use.target === "document") return;
        if (!use.isRequired && sourcesWithDocumentRead.has(use.location.source)) return;
        report({
          messageId: "missingInChromium",
          args: { entryPoint: use.target },
          location: use.location,
          fix: use.fix,
        });
      },
    };
  },
});
