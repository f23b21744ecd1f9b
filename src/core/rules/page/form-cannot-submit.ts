import { UNKNOWN } from "../../page/description.ts";
import { getAttributeLocation, getControlType, isDisabledControl } from "../../page/elements.ts";
import { definePageRule } from "./shared/page-rule.ts";

export const formCannotSubmit = definePageRule({
  id: "form-cannot-submit",
  severity: "error",
  sourceLabel: "chromium",
  topic: "In-page forms",
  messages: {
    noButton:
      "Every call of this form fails, since it has no submit button. Add one, or add `toolautosubmit` if that is harmless.",
    disabledButton:
      "Every call of this form fails, since its submit button is disabled. Enable it, or add `toolautosubmit` if that is harmless.",
  },
  create: (report) => ({
    form({ form, attributes }) {
      if (attributes.toolautosubmit !== undefined || UNKNOWN in attributes || form.isPartial) return;
      const buttons = form.controls.filter((control) => ["submit", "image", UNKNOWN].includes(getControlType(control)));
      if (!buttons.every(isDisabledControl)) return;
      const messageId = buttons.length > 0 ? "disabledButton" : "noButton";
      report({ messageId, location: getAttributeLocation(form, "toolname"), subject: form });
    },
  }),
});
