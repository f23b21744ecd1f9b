import { getAttributeLocation } from "../../page/elements.ts";
import { quoteValue } from "../../text/quote.ts";
import { createAttributeRenameFix, REQUIRED_FORM_ATTRIBUTES } from "./shared/attribute-spelling.ts";
import { definePageRule } from "./shared/page-rule.ts";

export const formAttributeMisspelt = definePageRule({
  id: "form-attribute-misspelt",
  severity: "error",
  sourceLabel: "chromium",
  topic: "In-page forms",
  messages: {
    misspelled: ({ name, expectedName }: { name: string; expectedName: string }) =>
      `The browser ignores ${quoteValue(name)}, so this form does not become a tool. Write \`${expectedName}\`.`,
    notForm: ({ tag }: { tag: string }) =>
      `Only a \`form\` becomes a tool, and this is a ${quoteValue(tag)}. Move the attributes to the form.`,
  },
  create: (report) => ({
    misspelledAttribute(misspelling) {
      const { form, name, expectedName } = misspelling;
      if (!REQUIRED_FORM_ATTRIBUTES.includes(expectedName)) return;
      report({
        messageId: "misspelled",
        args: { name, expectedName },
        location: getAttributeLocation(form, name),
        subject: form,
        fix: createAttributeRenameFix(misspelling),
      });
    },
    nonFormElement(element) {
      const location = getAttributeLocation(element, "toolname");
      report({ messageId: "notForm", args: { tag: element.tag }, location, subject: element });
    },
  }),
});
