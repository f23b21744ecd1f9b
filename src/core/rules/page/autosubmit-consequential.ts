import { UNKNOWN } from "../../page/description.ts";
import { getAttributeLocation } from "../../page/elements.ts";
import { quoteValue } from "../../text/quote.ts";
import { findWriteVerb } from "./shared/effect-verbs.ts";
import { definePageRule } from "./shared/page-rule.ts";

const CARD_AUTOCOMPLETE = /\bcc-(number|csc)\b/;

export const autosubmitConsequential = definePageRule({
  id: "autosubmit-consequential",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "In-page forms",
  supersededBy: ["autosubmit-false"],
  messages: {
    unconfirmed: ({ verb }: { verb: string | undefined }) =>
      `An agent submits this form with no click, though ${verb ? `its name contains ${quoteValue(verb)}` : "it takes a payment card"}. Remove \`toolautosubmit\`, so that a person confirms.`,
  },
  create: (report) => ({
    form({ form, attributes: { toolname, tooldescription, toolautosubmit } }) {
      if (toolautosubmit === undefined || toolautosubmit === UNKNOWN) return;
      const verb = toolname && findWriteVerb(toolname, tooldescription, { isConsequentialOnly: true });
      if (!verb && !form.controls.some(({ attributes }) => CARD_AUTOCOMPLETE.test(attributes.autocomplete ?? "")))
        return;
      const location = getAttributeLocation(form, "toolautosubmit");
      report({ messageId: "unconfirmed", args: { verb }, location, subject: form });
    },
  }),
});
