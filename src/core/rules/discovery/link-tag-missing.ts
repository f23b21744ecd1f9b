import { isRedirect } from "../../discovery/response.ts";
import { defineDiscoveryRule } from "./define-rule.ts";

export const linkTagMissingRule = defineDiscoveryRule({
  id: "link-tag-missing",
  severity: "error",
  sourceLabel: "convention",
  topic: "Discovery",
  messages: {
    missing: ({ expectedPath }: { expectedPath: string }) =>
      `The page has no link tag. Add \`<link rel="mcp-manifest" href="${expectedPath}">\` to the head of the HTML that the server sends.`,
    errorPage: ({ status }: { status: number }) =>
      `The page returned HTTP ${status}, without a link tag. Check a public page of the site.`,
    outsideHead: "The link tag is outside the head. Move it there, before any element that starts the body.",
  },
  create: (report) => ({
    site({ page, tags, expectedPath, isOtherFormat }) {
      // A file in another format, such as a server card, must not be advertised as a manifest.
      if (tags.hrefs.length > 0 || isRedirect(page) || isOtherFormat) return;
      const location = { source: "page" } as const;
      if (tags.isOutsideHead) report({ messageId: "outsideHead", location });
      else if (page.status === 200) report({ messageId: "missing", args: { expectedPath }, location });
      else report({ messageId: "errorPage", args: { status: page.status }, location });
    },
  }),
});
