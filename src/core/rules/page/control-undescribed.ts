import { UNKNOWN } from "../../page/description.ts";
import { isCheckableControl } from "../../page/elements.ts";
import { quoteValue } from "../../text/quote.ts";
import { formatControlLabel } from "./shared/control-label.ts";
import { definePageRule } from "./shared/page-rule.ts";

const hasText = (text: string | undefined) => Boolean(text?.trim());

export const controlUndescribed = definePageRule({
  id: "control-undescribed",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "In-page forms",
  supersededBy: ["control-unnamed", "password-exposed", "spam-trap-exposed"],
  messages: {
    undescribedControl: ({ name }: { name: string | undefined }) =>
      `${formatControlLabel(name)} has no description for agents. Give it a \`label\` or \`toolparamdescription\`.`,
    undescribedGroup: ({ name }: { name: string }) =>
      `The group ${quoteValue(name)} has no description for agents. Put \`toolparamdescription\` on a \`fieldset\` around it.`,
  },
  create: (report) => ({
    control({ control, attributes, sameNameControls }) {
      const { name } = attributes;
      const diagnostic = { location: control.location, subject: control, groupKey: "" };
      if (isCheckableControl(control)) {
        if (hasText(control.groupDescription)) return;
        if (sameNameControls.length > 1) {
          if (control !== sameNameControls[0] || !name || name === UNKNOWN) return;
          return report({ messageId: "undescribedGroup", args: { name }, ...diagnostic });
        }
      } else if (name !== UNKNOWN && control === sameNameControls[1]) {
        // Two conditional alternatives are one parameter, which is checked on the first.
        if (sameNameControls.some(({ isConditional }) => isConditional)) return;
      }
      if ([attributes.toolparamdescription, attributes["aria-description"], control.label].some(hasText)) return;
      report({ messageId: "undescribedControl", args: { name }, ...diagnostic });
    },
  }),
});
