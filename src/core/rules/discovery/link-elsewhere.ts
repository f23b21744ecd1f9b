import { isSameSite } from "../../http/url.ts";
import { quoteValue } from "../../text/quote.ts";
import { defineDiscoveryRule } from "./define-rule.ts";

export const linkElsewhereRule = defineDiscoveryRule({
  id: "link-elsewhere",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Discovery",
  messages: {
    crossOrigin: ({ signal, url, expectedPath }: { signal: "tag" | "header"; url: string; expectedPath: string }) =>
      `The ${signal === "tag" ? "link tag" : "Link header"} points to ${quoteValue(url)}, outside this origin, and was not followed. Point it to ${quoteValue(expectedPath)}.`,
  },
  create: (report) => ({
    link({ signal, targetUrl, contextUrl, expectedPath, location }) {
      if (!targetUrl || isSameSite(contextUrl, targetUrl)) return;
      report({ messageId: "crossOrigin", args: { signal, url: targetUrl.href, expectedPath }, location });
    },
  }),
});
