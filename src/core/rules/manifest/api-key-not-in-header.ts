import { replaceWith } from "../../json/fix.ts";
import { HEADER_NAME } from "../../manifest/auth.ts";
import { normalizeIdentifier } from "../../text/spelling.ts";
import { defineManifestRule } from "./define-rule.ts";

export const apiKeyNotInHeader = defineManifestRule({
  id: "api-key-not-in-header",
  severity: "error",
  sourceLabel: "convention",
  topic: "Security",
  messages: {
    notHeader: "An API key is sent in a header. Send it there, and set `in` to `header`.",
    invalidName: "This is not a valid header name. Give the name alone, such as `X-API-Key`.",
  },
  create: (report) => ({
    apiKey({ in: location, name }) {
      if (location && location.value !== "header") {
        const fix = /^headers?$/.test(normalizeIdentifier(location.value)) ? replaceWith("header") : undefined;
        report({ messageId: "notHeader", location, fix });
      }
      if (name && !HEADER_NAME.test(name.value)) report({ messageId: "invalidName", location: name });
    },
  }),
});
