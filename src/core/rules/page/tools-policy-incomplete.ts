import { definePageRule } from "./shared/page-rule.ts";
import { getPolicyAllowlist } from "./shared/permissions-policy.ts";

export const toolsPolicyIncomplete = definePageRule({
  id: "tools-policy-incomplete",
  severity: "warning",
  sourceLabel: "draft",
  topic: "Live pages",
  messages: {
    onlyTools:
      "The `Permissions-Policy` header restricts `tools`, which has no effect on `window.toolManager`. Add `tool-composition` with the same allowlist.",
    onlyToolComposition:
      "The `Permissions-Policy` header restricts `tool-composition`, which has no effect on `document.modelContext`. Add `tools` with the same allowlist.",
  },
  create: (report) => ({
    context({ context, location }) {
      const tools = getPolicyAllowlist(context, "tools");
      const composition = getPolicyAllowlist(context, "tool-composition");
      if ((tools === undefined) === (composition === undefined)) return;
      // An allowlist of every origin restricts nothing.
      if (/(^|[\s(])\*([\s)]|$)/.test(tools ?? composition ?? "")) return;
      report({ messageId: tools === undefined ? "onlyToolComposition" : "onlyTools", location });
    },
  }),
});
