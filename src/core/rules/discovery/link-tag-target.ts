import { quoteValue } from "../../text/quote.ts";
import { defineDiscoveryRule } from "./define-rule.ts";

export const linkTagTargetRule = defineDiscoveryRule({
  id: "link-tag-target",
  severity: "error",
  sourceLabel: "convention",
  topic: "Discovery",
  supersededBy: ["link-elsewhere"],
  messages: {
    wrongTarget: ({ path, expectedPath }: { path: string; expectedPath: string }) =>
      `The link tag points to ${quoteValue(path)}. Point it to ${quoteValue(expectedPath)}.`,
  },
  create: (report) => ({
    link({ signal, href, targetUrl, expectedPath, location }) {
      if (signal !== "tag" || targetUrl?.pathname === expectedPath) return;
      const path = href && (targetUrl?.pathname ?? href);
      report({ messageId: "wrongTarget", args: { path, expectedPath }, location });
    },
  }),
});
