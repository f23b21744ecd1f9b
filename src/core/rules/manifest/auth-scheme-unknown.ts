import { replaceWith } from "../../json/fix.ts";
import { defineManifestRule } from "./define-rule.ts";

export const authSchemeUnknown = defineManifestRule({
  id: "auth-scheme-unknown",
  severity: "error",
  sourceLabel: "convention",
  topic: "Security",
  messages: {
    spelling: ({ authType }: { authType: string }) =>
      `The convention has no such \`auth\` type. Write \`${authType}\`.`,
    token:
      'The convention has no such `auth` type. Declare a fixed token as `{"type": "apiKey", "in": "header", "name": "Authorization"}`, or use `oauth2`.',
    unknown: "The convention has no such `auth` type. Use `none`, `apiKey` or `oauth2`.",
    otherFlow:
      "The convention's only OAuth2 flow is client credentials. Use that, or register tools that act for a visitor in the page.",
  },
  create: (report) => ({
    auth({ type, authType }) {
      // The convention defines no `type` for OAuth2, so every spelling of it is valid.
      if (authType === "oauth2" || authType === type.value) return;
      if (authType) report({ messageId: "spelling", args: { authType }, location: type, fix: replaceWith(authType) });
      else report({ messageId: /bearer|token|jwt/i.test(type.value) ? "token" : "unknown", location: type });
    },
    oauth2({ otherFlow }) {
      if (otherFlow) report({ messageId: "otherFlow", location: otherFlow });
    },
  }),
});
