import { isServed } from "../../discovery/response.ts";
import { WELL_KNOWN_PATH } from "../../http/url.ts";
import { quoteValue } from "../../text/quote.ts";
import { defineDiscoveryRule } from "./define-rule.ts";

export const manifestMisplacedRule = defineDiscoveryRule({
  id: "manifest-misplaced",
  severity: "error",
  sourceLabel: "convention",
  topic: "Discovery",
  messages: {
    notAtWellKnownPath: ({ path, rootStatus }: { path: string; rootStatus: number }) =>
      `The manifest is at ${quoteValue(path)}, and ${quoteValue(WELL_KNOWN_PATH)} returned ${rootStatus === 200 ? "an HTML page" : `HTTP ${rootStatus}`}. Serve the file there.`,
  },
  create: (report) => ({
    site({ root, manifest, expectedPath }) {
      if (expectedPath !== WELL_KNOWN_PATH || !isServed(manifest) || isServed(root)) return;
      const args = { path: manifest.requestedUrl.pathname, rootStatus: root.status };
      report({ messageId: "notAtWellKnownPath", args, location: { source: "page" } });
    },
  }),
});
