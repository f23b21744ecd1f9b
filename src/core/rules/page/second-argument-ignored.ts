import { definePageRule, locateToolField } from "./shared/page-rule.ts";
import { isMemberAbsent } from "./shared/tool-fields.ts";

/** The drafts of December 2026 had the last three in the second argument. */
const MEMBER_BY_OPTION = new Map([
  ["signal", "signal"],
  ["exposedTo", "exposedToOrigins"],
  ["exposedToOrigins", "exposedToOrigins"],
  ["compositionUnderAncestors", "composedUnderAncestorOrigins"],
  ["composedUnderAncestorOrigins", "composedUnderAncestorOrigins"],
]);

export const secondArgumentIgnored = definePageRule({
  id: "second-argument-ignored",
  severity: "warning",
  sourceLabel: "draft",
  topic: "In-page scripts",
  messages: {
    ignoredOption: ({ option, member }: { option: string; member: string }) =>
      `\`window.toolManager\` takes no second argument, so it ignores this tool's \`${option}\` option${option === "signal" ? ", and aborting does not unregister the tool" : ""}. Set \`${member}\` in the tool too.`,
  },
  create: (report) => ({
    draftToolObject({ tool, fields }) {
      for (const option of tool.optionNames ?? []) {
        const member = MEMBER_BY_OPTION.get(option);
        if (member && isMemberAbsent(fields, member))
          report({ messageId: "ignoredOption", args: { option, member }, location: locateToolField(tool, []) });
      }
    },
  }),
});
