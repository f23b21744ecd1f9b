import { UNKNOWN } from "../../page/description.ts";
import { getAttributeLocation } from "../../page/elements.ts";
import { REQUIRED_FORM_ATTRIBUTES } from "./shared/attribute-spelling.ts";
import { definePageRule } from "./shared/page-rule.ts";

export const formAttributeMissing = definePageRule({
  id: "form-attribute-missing",
  severity: "error",
  sourceLabel: "chromium",
  topic: "In-page forms",
  messages: {
    missing: ({ name }: { name: string }) => `A form with no \`${name}\` does not become a tool. Add it.`,
  },
  create: (report) => ({
    form({ form, attributes }) {
      if (UNKNOWN in attributes) return;
      for (const name of REQUIRED_FORM_ATTRIBUTES) {
        if (name in attributes) continue;
        report({ messageId: "missing", args: { name }, location: getAttributeLocation(form, name), subject: form });
      }
    },
  }),
});
