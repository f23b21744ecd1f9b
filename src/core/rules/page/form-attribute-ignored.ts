import { DROPPED_AUTOSUBMIT } from "../../page/description.ts";
import { getAttributeLocation } from "../../page/elements.ts";
import { quoteValue } from "../../text/quote.ts";
import { createAttributeRenameFix, REQUIRED_FORM_ATTRIBUTES } from "./shared/attribute-spelling.ts";
import { definePageRule } from "./shared/page-rule.ts";

export const formAttributeIgnored = definePageRule({
  id: "form-attribute-ignored",
  severity: "warning",
  sourceLabel: "chromium",
  topic: "In-page forms",
  messages: {
    misspelled: ({ name, expectedName }: { name: string; expectedName: string }) =>
      `The browser ignores ${quoteValue(name)}. Write \`${expectedName}\`.`,
    droppedByReact: 'React omits an unknown attribute whose value is `true`. Write `toolautosubmit=""`.',
  },
  create: (report) => ({
    misspelledAttribute(misspelling) {
      const { element, name, expectedName } = misspelling;
      if (REQUIRED_FORM_ATTRIBUTES.includes(expectedName)) return;
      // Any value enables `toolautosubmit`, so the rename is safe only if the value shows that intent.
      const isRenameSafe = expectedName !== "toolautosubmit" || /^(true)?$/.test(element.attributes[name] ?? "");
      report({
        messageId: "misspelled",
        args: { name, expectedName },
        location: getAttributeLocation(element, name),
        fix: isRenameSafe ? createAttributeRenameFix(misspelling) : undefined,
      });
    },
    form({ form, attributes }) {
      if (!(DROPPED_AUTOSUBMIT in attributes)) return;
      report({ messageId: "droppedByReact", location: getAttributeLocation(form, DROPPED_AUTOSUBMIT) });
    },
  }),
});
