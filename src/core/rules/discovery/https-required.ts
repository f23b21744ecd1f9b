import { isRedirect } from "../../discovery/response.ts";
import { isInsecureUrl } from "../../http/url.ts";
import { defineDiscoveryRule } from "./define-rule.ts";

export const httpsRequiredRule = defineDiscoveryRule({
  id: "https-required",
  severity: "error",
  sourceLabel: "convention",
  topic: "Discovery",
  messages: {
    insecureManifest: "The manifest is served over plain HTTP. Serve it over HTTPS, and redirect `http://` there.",
    insecurePage: "The page is served over plain HTTP. Redirect it to HTTPS too.",
  },
  create: (report) => ({
    site({ page, manifest }) {
      // The message for an insecure manifest also covers the page.
      if (isRedirect(page) || !isInsecureUrl(page.url) || isInsecureUrl(manifest.url)) return;
      report({ messageId: "insecurePage", location: { source: "page" } });
    },
    manifestResponse({ url }) {
      if (url && isInsecureUrl(url)) report({ messageId: "insecureManifest", location: { source: "manifest" } });
    },
  }),
});
