import { definePageRule } from "./shared/page-rule.ts";

export const unguardedCall = definePageRule({
  id: "unguarded-call",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "In-page scripts",
  messages: {
    throwsWithoutApi:
      "This throws for visitors whose browser lacks the API, and the code after it does not run. Test for the API first, or use `?.`.",
  },
  create: (report) => ({
    use({ kind, location }) {
      if (kind === "unguarded") report({ messageId: "throwsWithoutApi", location });
    },
  }),
});
