import { ALL_REGISTRATIONS, definePageRule } from "./shared/page-rule.ts";

export const insecurePage = definePageRule({
  id: "insecure-page",
  severity: "error",
  sourceLabel: "draft",
  topic: "Live pages",
  messages: {
    insecureContext: "The API exists only in a secure context, and this page is not one. Serve it over HTTPS.",
  },
  create: (report) => ({
    context({ context, location }) {
      if (!context.isSecure) report({ messageId: "insecureContext", location, subject: ALL_REGISTRATIONS });
    },
  }),
});
