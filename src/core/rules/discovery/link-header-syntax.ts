import { hasMalformedManifestLink } from "../../discovery/link-header.ts";
import { defineDiscoveryRule } from "./define-rule.ts";

export const linkHeaderSyntaxRule = defineDiscoveryRule({
  id: "link-header-syntax",
  severity: "warning",
  sourceLabel: "convention",
  topic: "Discovery",
  messages: {
    malformed: ({ expectedPath }: { expectedPath: string }) =>
      `The Link header cannot be parsed. Write it as \`<${expectedPath}>; rel="mcp-manifest"\`.`,
  },
  create: (report) => ({
    linkHeader({ value, hrefs, expectedPath }) {
      if (hrefs.length > 0 || !hasMalformedManifestLink(value)) return;
      report({ messageId: "malformed", args: { expectedPath }, location: { source: "page", header: "link" } });
    },
  }),
});
