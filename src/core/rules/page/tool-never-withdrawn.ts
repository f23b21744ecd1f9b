import { definePageRule } from "./shared/page-rule.ts";
import { callsRegisterTool, getReplacementMember } from "./shared/removed-members.ts";

export const toolNeverWithdrawn = definePageRule({
  id: "tool-never-withdrawn",
  severity: "warning",
  sourceLabel: "draft",
  topic: "In-page scripts",
  supersededBy: ["removed-method"],
  messages: {
    staysRegistered: ({ name }: { name: string }) =>
      `Chromium has no \`${name}\`, so the tool stays registered, and registering it again fails. Pass \`{ signal }\` to \`registerTool\`, and abort that signal.`,
  },
  create(report) {
    let isSignalMissing = false;
    return {
      page(page) {
        isSignalMissing = callsRegisterTool(page) && !page.uses.some(({ kind }) => kind === "signal");
      },
      use(use) {
        if (use.kind !== "removed-member" || !isSignalMissing) return;
        if (getReplacementMember(use.name) !== "ModelContextRegisterToolOptions.signal") return;
        report({ messageId: "staysRegistered", args: { name: use.name }, location: use.location, subject: use });
      },
    };
  },
});
