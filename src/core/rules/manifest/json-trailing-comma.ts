import { defineManifestRule } from "./define-rule.ts";

export const jsonTrailingComma = defineManifestRule({
  id: "json-trailing-comma",
  severity: "error",
  sourceLabel: "convention",
  topic: "File",
  messages: { trailingComma: "JSON allows no comma before a closing bracket. Remove this comma." },
  create: (report) => ({
    recoveredError({ error, document }) {
      // Editors allow trailing commas in their configuration files.
      if (error.code !== "trailingComma" || document.kind === "client-configuration") return;
      report({ messageId: "trailingComma", location: error, fix: () => "" });
    },
  }),
});
