import { definePageRule } from "./shared/page-rule.ts";

export const scriptSyntax = definePageRule({
  id: "script-syntax",
  severity: "error",
  sourceLabel: "chromium",
  topic: "In-page scripts",
  messages: {
    parseError: ({ reason }: { reason: string }) => `This script cannot be parsed, so none of it runs. ${reason}`,
  },
  create: (report) => ({
    use(use) {
      if (use.kind === "syntax-error")
        report({ messageId: "parseError", args: { reason: use.message }, location: use.location });
    },
  }),
});
