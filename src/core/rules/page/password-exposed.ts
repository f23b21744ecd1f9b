import { getControlType } from "../../page/elements.ts";
import { formatControlLabel } from "./shared/control-label.ts";
import { definePageRule } from "./shared/page-rule.ts";

export const passwordExposed = definePageRule({
  id: "password-exposed",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "In-page forms",
  messages: {
    passwordParameter: ({ name }: { name: string }) =>
      `${formatControlLabel(name)} is a password, which the agent must supply. Leave sign-in to the user, outside any tool.`,
  },
  create: (report) => ({
    control({ control, attributes: { name } }) {
      if (!name || getControlType(control) !== "password") return;
      report({
        messageId: "passwordParameter",
        args: { name },
        location: control.location,
        subject: control,
        groupKey: "",
      });
    },
  }),
});
