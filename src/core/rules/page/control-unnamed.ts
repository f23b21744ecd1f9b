import { UNKNOWN } from "../../page/description.ts";
import { isCheckableControl } from "../../page/elements.ts";
import { quoteValue } from "../../text/quote.ts";
import { definePageRule } from "./shared/page-rule.ts";

export const controlUnnamed = definePageRule({
  id: "control-unnamed",
  severity: "warning",
  sourceLabel: "chromium",
  topic: "In-page forms",
  supersededBy: ["password-exposed", "spam-trap-exposed"],
  messages: {
    missingName: "This field has no `name`, so agents get it as an unnamed parameter, or not at all. Add a name.",
    duplicateName: ({ name }: { name: string }) =>
      `Two fields are named ${quoteValue(name)}, so the browser omits both from the tool. Give each a unique name.`,
  },
  create: (report) => ({
    control({ control, attributes: { name }, sameNameControls }) {
      const diagnostic = { location: control.location, subject: control, groupKey: "" };
      if (!name) return report({ messageId: "missingName", ...diagnostic });
      if (name === UNKNOWN || control !== sameNameControls[1] || isCheckableControl(control)) return;
      if (sameNameControls.some(({ isConditional }) => isConditional)) return;
      report({ messageId: "duplicateName", args: { name }, ...diagnostic });
    },
  }),
});
