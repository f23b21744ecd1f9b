import { quoteValue } from "../../text/quote.ts";
import { definePageRule, locateToolField } from "./shared/page-rule.ts";
import { isMemberAbsent, METADATA_KEY } from "./shared/tool-fields.ts";

export const toolHiddenFromAgents = definePageRule({
  id: "tool-hidden-from-agents",
  severity: "error",
  sourceLabel: "draft",
  topic: "In-page scripts",
  messages: {
    flatDescriptor:
      "`window.toolManager` ignores a top-level `description`, so it registers this tool for scripts only, and agents never see it. Add `naturalLanguageProperties` with `description`, `inputSchema` and `outputSchema`.",
    misnamed: ({ key }: { key: string }) =>
      `\`window.toolManager\` ignores ${quoteValue(key)}, so agents never see this tool. Rename it to \`${METADATA_KEY}\`.`,
  },
  create: (report) => ({
    draftToolObject({ tool, fields }) {
      if (!isMemberAbsent(fields, METADATA_KEY)) return;
      const key = Object.keys(fields).find((name) => /^natural_?lang/i.test(name));
      const location = locateToolField(tool, [key ?? "description"], { isKey: true });
      if (key) report({ messageId: "misnamed", args: { key }, location });
      // A tool with no description at all is a script-only tool.
      else if (fields.description !== undefined) report({ messageId: "flatDescriptor", location });
    },
  }),
});
