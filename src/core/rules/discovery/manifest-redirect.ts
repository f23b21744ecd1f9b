import { isHttpsUpgrade } from "../../http/url.ts";
import { quoteValue } from "../../text/quote.ts";
import { defineDiscoveryRule } from "./define-rule.ts";

/** Without `fromUrl`, any redirect to HTTPS is assumed to be an upgrade. */
const changesOnlyScheme = (fromUrl: URL | undefined, toUrl: URL) =>
  fromUrl ? isHttpsUpgrade(fromUrl, toUrl) && fromUrl.pathname === toUrl.pathname : toUrl.protocol === "https:";

export const manifestRedirectRule = defineDiscoveryRule({
  id: "manifest-redirect",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Discovery",
  messages: {
    redirect: ({ href }: { href: string }) =>
      `The manifest redirects to ${quoteValue(href)}. Not every agent follows redirects: serve the file at the requested URL.`,
  },
  create(report) {
    let hasReported = false;
    return {
      followedRedirect({ href, fromUrl, toUrl }) {
        if (hasReported || (toUrl && changesOnlyScheme(fromUrl, toUrl))) return;
        hasReported = true;
        report({ messageId: "redirect", args: { href }, location: { source: "manifest" } });
      },
    };
  },
});
