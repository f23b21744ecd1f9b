import { quoteValue } from "../../text/quote.ts";
import { defineManifestRule } from "./define-rule.ts";

export const duplicateKey = defineManifestRule({
  id: "duplicate-key",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "File",
  messages: {
    duplicate: ({ key }: { key: string }) =>
      `${quoteValue(key)} appears earlier in this object, and only the last one counts. Keep one.`,
  },
  create: (report) => ({
    manifestEnd({ sourceMap }) {
      for (const location of sourceMap?.findDuplicateKeys() ?? []) {
        report({ messageId: "duplicate", args: location, location, groupKey: "" });
      }
    },
  }),
});
