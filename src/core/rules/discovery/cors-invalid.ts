import { isServed } from "../../discovery/response.ts";
import { resolveUrl } from "../../http/url.ts";
import { quoteValue } from "../../text/quote.ts";
import { defineDiscoveryRule } from "./define-rule.ts";

const isExactOrigin = (value: string) => !value.includes("*") && resolveUrl(value)?.origin === value;

export const corsInvalidRule = defineDiscoveryRule({
  id: "cors-invalid",
  severity: "warning",
  sourceLabel: "convention",
  topic: "Discovery",
  messages: {
    multipleValues: ({ value }: { value: string }) =>
      `Browsers reject ${quoteValue(value)} as an allowed origin. Send one value, once: a proxy and the application may both be adding it.`,
    invalidOrigin: ({ value }: { value: string }) =>
      `Browsers reject ${quoteValue(value)} as an allowed origin. Send \`*\` or one exact origin, with its scheme and no trailing slash.`,
  },
  create: (report) => ({
    manifestResponse(response) {
      const header = "access-control-allow-origin";
      const value = response.headers.get(header);
      if (!isServed(response) || value === undefined || value === "*" || isExactOrigin(value)) return;
      const messageId = value.includes(",") ? "multipleValues" : "invalidOrigin";
      report({ messageId, args: { value }, location: { source: "manifest", header } });
    },
  }),
});
