import { defineManifestRule } from "./define-rule.ts";

export const secretSuspected = defineManifestRule({
  id: "secret-suspected",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Security",
  messages: {
    suspected:
      "This could be a key or a password, and the file is public. If it is real, remove it; if it is an example, use a plain placeholder.",
  },
  create: (report) => ({
    secret(location) {
      if (!location.isCertain) report({ messageId: "suspected", location });
    },
  }),
});
