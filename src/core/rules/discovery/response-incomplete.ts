import { isBodyMissing } from "../../discovery/curl-output.ts";
import { quoteValue } from "../../text/quote.ts";
import { defineDiscoveryRule } from "./define-rule.ts";

export const responseIncompleteRule = defineDiscoveryRule({
  id: "response-incomplete",
  severity: "error",
  sourceLabel: "guidance",
  topic: "Discovery",
  supersededBy: ["redirect-elsewhere"],
  messages: {
    redirect: ({ status, href }: { status: number; href: string }) =>
      `The response is a ${status} redirect to ${quoteValue(href)}. Run curl with \`-iL\` to follow it.`,
    missingBody: "The response has headers but no body. Run curl with `-i`, not `-I`, and copy all of it.",
  },
  create: (report) => ({
    unfollowedRedirect({ status, href, location }) {
      report({ messageId: "redirect", args: { status, href }, location });
    },
    curlOutput(output) {
      if (isBodyMissing(output)) report({ messageId: "missingBody", location: { source: "manifest" } });
    },
  }),
});
