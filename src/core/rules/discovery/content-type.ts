import { isServed } from "../../discovery/response.ts";
import { quoteValue } from "../../text/quote.ts";
import { defineDiscoveryRule } from "./define-rule.ts";

/** Browsers use the last value of a repeated header. */
const JSON_CONTENT_TYPE = /(^|,)\s*application\/json\s*(;[^,]*)?$/i;

export const contentTypeRule = defineDiscoveryRule({
  id: "content-type",
  severity: "error",
  sourceLabel: "convention",
  topic: "Discovery",
  messages: {
    notJson: ({ type }: { type: string }) =>
      `The manifest is served ${type ? `as ${quoteValue(type)}` : "without a Content-Type"}. Send \`Content-Type: application/json\`.`,
  },
  create: (report) => ({
    manifestResponse(response) {
      const type = response.headers.get("content-type") ?? "";
      if (!isServed(response) || JSON_CONTENT_TYPE.test(type)) return;
      report({ messageId: "notJson", args: { type }, location: { source: "manifest", header: "content-type" } });
    },
  }),
});
