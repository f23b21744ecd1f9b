import { quoteValue } from "../../text/quote.ts";
import { defineManifestRule } from "./define-rule.ts";

export const credentialsToOtherHost = defineManifestRule({
  id: "credentials-to-other-host",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Security",
  messages: {
    otherHost: ({ host }: { host: string }) =>
      `Agents will send credentials to ${quoteValue(host)}. If that is the manifest's own host, write a path. If not, check that you trust it.`,
  },
  create: (report) => ({
    endpoint({ node, host, tool: { manifest } }) {
      // The manifest's `homepage` is not trusted, because the manifest is what is being checked.
      if (!host || !manifest.isProtected || host === manifest.url?.host) return;
      report({ messageId: "otherHost", args: { host }, location: node, groupKey: "" });
    },
  }),
});
