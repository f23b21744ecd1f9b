import { UNKNOWN } from "../../page/description.ts";
import { isCheckableControl } from "../../page/elements.ts";
import { formatControlLabel } from "./shared/control-label.ts";
import { definePageRule } from "./shared/page-rule.ts";

const HONEYPOT_NAME = /honey_?-?pot|^_?honey$|^_gotcha$|^bot[-_]?(field|check)$/i;
const LEAVE_EMPTY_INSTRUCTION = /\b(empty|blank|never|not|ignore)\b/i;

export const spamTrapExposed = definePageRule({
  id: "spam-trap-exposed",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "In-page forms",
  supersededBy: ["password-exposed"],
  messages: {
    honeypotParameter: ({ name, attribute }: { name: string; attribute: string }) =>
      `${formatControlLabel(name)} looks like a spam trap, but agents get it as a normal parameter. An agent that fills it is treated as a spammer: make it \`${attribute}\`, or remove it.`,
  },
  create: (report) => ({
    control({ control, attributes: { name, toolparamdescription: description = "" } }) {
      if (!name || !(control.isVisuallyHidden || HONEYPOT_NAME.test(name))) return;
      if (description === UNKNOWN || LEAVE_EMPTY_INSTRUCTION.test(description)) return;
      const args = { name, attribute: isCheckableControl(control) ? "disabled" : "readonly" };
      report({ messageId: "honeypotParameter", args, location: control.location, subject: control, groupKey: "" });
    },
  }),
});
