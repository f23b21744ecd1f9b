import { isServed } from "../../discovery/response.ts";
import { defineDiscoveryRule } from "./define-rule.ts";

export const corsMissingRule = defineDiscoveryRule({
  id: "cors-missing",
  severity: "warning",
  sourceLabel: "convention",
  topic: "Discovery",
  messages: {
    missing: "Browser code on other origins cannot read the manifest. Send `Access-Control-Allow-Origin: *`.",
  },
  create: (report) => ({
    manifestResponse(response) {
      if (!isServed(response) || response.headers.has("access-control-allow-origin")) return;
      report({ messageId: "missing", location: { source: "manifest" } });
    },
  }),
});
