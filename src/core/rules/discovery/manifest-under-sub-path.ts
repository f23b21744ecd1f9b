import { isServed } from "../../discovery/response.ts";
import { WELL_KNOWN_PATH } from "../../http/url.ts";
import { quoteValue } from "../../text/quote.ts";
import { defineDiscoveryRule } from "./define-rule.ts";

export const manifestUnderSubPathRule = defineDiscoveryRule({
  id: "manifest-under-sub-path",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Discovery",
  messages: {
    underSubPath: ({ path, hasRootFile }: { path: string; hasRootFile: boolean }) =>
      `The manifest is at ${quoteValue(path)}, so agents that only request ${quoteValue(WELL_KNOWN_PATH)} will ${hasRootFile ? "get another file" : "miss it"}. If you control the origin's root, serve it there too.`,
  },
  create: (report) => ({
    site({ root, manifest, expectedPath }) {
      const hasRootFile = isServed(root);
      if (expectedPath === WELL_KNOWN_PATH || !isServed(manifest) || (hasRootFile && root.body === manifest.body))
        return;
      report({ messageId: "underSubPath", args: { path: expectedPath, hasRootFile }, location: { source: "page" } });
    },
  }),
});
