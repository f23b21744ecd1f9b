import { definePageRule, locateToolField } from "./shared/page-rule.ts";
import { isMemberAbsent, METADATA_KEY } from "./shared/tool-fields.ts";

const MINIMAL_SCHEMAS = { inputSchema: '{ type: "object" }', outputSchema: "{}" };

export const toolSchemaMissing = definePageRule({
  id: "tool-schema-missing",
  severity: "error",
  sourceLabel: "draft",
  topic: "In-page scripts",
  messages: {
    missing: ({ name, schema }: { name: string; schema: string }) =>
      `\`window.toolManager\` rejects a tool with no \`${name}\` in \`${METADATA_KEY}\`. Add one: \`${schema}\` is enough.`,
  },
  create: (report) => ({
    draftToolObject({ tool, properties }) {
      for (const [name, schema] of Object.entries(MINIMAL_SCHEMAS)) {
        if (!properties || !isMemberAbsent(properties, name)) continue;
        const location = locateToolField(tool, [METADATA_KEY], { isKey: true });
        report({ messageId: "missing", args: { name, schema }, location, subject: tool });
      }
    },
  }),
});
