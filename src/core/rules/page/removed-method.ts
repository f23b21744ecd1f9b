import { definePageRule } from "./shared/page-rule.ts";
import { callsRegisterTool, getReplacementMember } from "./shared/removed-members.ts";

const SIGNAL_HINT = "Pass `{ signal }` to `registerTool`, and abort that signal.";
const HINT_BY_REPLACEMENT = {
  "ModelContext.registerTool": "Call `registerTool` once for each tool.",
  "ModelContextRegisterToolOptions.signal": SIGNAL_HINT,
  "ModelContext.getTools": "Use `getTools` and `executeTool` of `document.modelContext`.",
};

function getMigrationHint(name: string): string {
  if (name === "unregister") return `\`registerTool\` returns a promise, not a handle. ${SIGNAL_HINT}`;
  const replacement = getReplacementMember(name);
  return replacement ? HINT_BY_REPLACEMENT[replacement] : "Request confirmation in your own page.";
}

export const removedMethod = definePageRule({
  id: "removed-method",
  severity: "error",
  sourceLabel: "draft",
  topic: "In-page scripts",
  messages: {
    removed: ({ name }: { name: string }) => `Chrome's API has no \`${name}\`. ${getMigrationHint(name)}`,
    missingInDraft: ({ name }: { name: string }) =>
      `\`window.toolManager\` has no \`${name}\`. Add tools with \`registerTool\`, remove one by aborting its \`signal\`, and list them with \`ToolSource\`.`,
  },
  create(report) {
    let hasRegisterToolCall = false;
    return {
      page(page) {
        hasRegisterToolCall = callsRegisterTool(page);
      },
      use(use) {
        if (use.kind === "missing-draft-method")
          report({ messageId: "missingInDraft", args: { name: use.name }, location: use.location });
        if (use.kind !== "removed-member") return;
        // A feature test is harmless, unless it guards the page's only way to register tools.
        const isOnlyRegistration =
          getReplacementMember(use.name) === "ModelContext.registerTool" && !hasRegisterToolCall;
        if (use.isFeatureTest && !isOnlyRegistration) return;
        report({ messageId: "removed", args: { name: use.name }, location: use.location, subject: use, fix: use.fix });
      },
    };
  },
});
