import { ALL_REGISTRATIONS, definePageRule } from "./shared/page-rule.ts";

export const agentClusterOff = definePageRule({
  id: "agent-cluster-off",
  severity: "error",
  sourceLabel: "chromium",
  topic: "Live pages",
  messages: {
    disabledByHeader:
      "Chromium rejects tools on a page sent with `Origin-Agent-Cluster: ?0`. Remove the header, or send `?1`.",
  },
  create: (report) => ({
    context({ context, location }) {
      if (context.headers["origin-agent-cluster"]?.trim() !== "?0") return;
      report({ messageId: "disabledByHeader", location, subject: ALL_REGISTRATIONS });
    },
  }),
});
