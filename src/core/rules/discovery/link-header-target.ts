import { quoteValue } from "../../text/quote.ts";
import { defineDiscoveryRule } from "./define-rule.ts";

export const linkHeaderTargetRule = defineDiscoveryRule({
  id: "link-header-target",
  severity: "warning",
  sourceLabel: "convention",
  topic: "Discovery",
  supersededBy: ["link-elsewhere"],
  messages: {
    wrongTarget: ({ path, expectedPath }: { path: string; expectedPath: string }) =>
      `The Link header points to ${quoteValue(path)}. Point it to ${quoteValue(expectedPath)}.`,
  },
  create: (report) => ({
    link({ signal, href, targetUrl, expectedPath, location }) {
      if (signal !== "header" || targetUrl?.pathname === expectedPath) return;
      const path = href && (targetUrl?.pathname ?? href);
      report({ messageId: "wrongTarget", args: { path, expectedPath }, location });
    },
  }),
});
