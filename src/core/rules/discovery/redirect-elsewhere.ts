import { isSameSite, resolveUrl } from "../../http/url.ts";
import { quoteValue } from "../../text/quote.ts";
import { defineDiscoveryRule } from "./define-rule.ts";

export const redirectElsewhereRule = defineDiscoveryRule({
  id: "redirect-elsewhere",
  severity: "error",
  sourceLabel: "guidance",
  topic: "Discovery",
  messages: {
    crossOrigin: ({ source, href }: { source: string; href: string }) =>
      `The ${source} redirects to ${quoteValue(href)}, outside this origin. Check that URL instead, or remove the redirect.`,
  },
  create: (report) => ({
    unfollowedRedirect({ href, fromUrl, location }) {
      const toUrl = resolveUrl(href, fromUrl);
      if (!fromUrl || (toUrl && isSameSite(fromUrl, toUrl))) return;
      report({ messageId: "crossOrigin", args: { source: location.source, href }, location });
    },
  }),
});
