import { definePageRule } from "./shared/page-rule.ts";

export const formNeverAnswers = definePageRule({
  id: "form-never-answers",
  severity: "error",
  sourceLabel: "chromium",
  topic: "In-page forms",
  messages: {
    lateResponse:
      "`respondWith` throws after an `await`, so every call of the form fails. Call it first, with a promise of the result.",
    noResponse:
      "This prevents the submission and never calls `respondWith`, so every call of the form fails. Call it when `agentInvoked` is true.",
  },
  create: (report) => ({
    use(use) {
      if (use.kind === "missing-response")
        report({ messageId: use.isLate ? "lateResponse" : "noResponse", location: use.location });
    },
  }),
});
