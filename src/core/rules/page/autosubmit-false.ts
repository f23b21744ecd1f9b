import { getAttributeLocation } from "../../page/elements.ts";
import { definePageRule } from "./shared/page-rule.ts";

export const autosubmitFalse = definePageRule({
  id: "autosubmit-false",
  severity: "warning",
  sourceLabel: "chromium",
  topic: "In-page forms",
  messages: {
    valueIgnored:
      "`toolautosubmit` is enabled whatever its value, so an agent submits this form without confirmation. Remove the attribute.",
  },
  create: (report) => ({
    form({ form, attributes: { toolautosubmit = "" } }) {
      if (!/^(false|no|off|0)$/i.test(toolautosubmit.trim())) return;
      report({ messageId: "valueIgnored", location: getAttributeLocation(form, "toolautosubmit"), subject: form });
    },
  }),
});
