import { defineManifestRule } from "./define-rule.ts";

export const secretInFile = defineManifestRule({
  id: "secret-in-file",
  severity: "error",
  sourceLabel: "convention",
  topic: "Security",
  messages: {
    secret:
      "This looks like a real key or secret, and the file is public. Remove it, and revoke it if it was ever served.",
  },
  create: (report) => ({
    secret(location) {
      if (location.isCertain) report({ messageId: "secret", location });
    },
  }),
});
