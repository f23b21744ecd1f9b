import { isObject } from "../../json/value.ts";
import { definePageRule, locateToolField } from "./shared/page-rule.ts";
import { isMemberAbsent, METADATA_KEY } from "./shared/tool-fields.ts";

export const flatFieldsMissing = definePageRule({
  id: "flat-fields-missing",
  severity: "error",
  sourceLabel: "chromium",
  topic: "In-page scripts",
  messages: {
    noDescription: `\`document.modelContext\` ignores \`${METADATA_KEY}\`, and rejects a tool with no top-level \`description\`. Spread the same fields into the tool too.`,
    noInputSchema: `\`document.modelContext\` ignores \`${METADATA_KEY}\`, so agents see none of this tool's parameters. Set \`inputSchema\` at the top level too.`,
  },
  create: (report) => ({
    toolObject({ tool, fields }) {
      const properties = fields[METADATA_KEY];
      if (properties === undefined) return;
      const location = locateToolField(tool, [METADATA_KEY], { isKey: true });
      const parameters = isObject(properties) && isObject(properties.inputSchema) && properties.inputSchema.properties;
      if (isMemberAbsent(fields, "description")) report({ messageId: "noDescription", location, subject: tool });
      else if (isMemberAbsent(fields, "inputSchema") && isObject(parameters) && Object.keys(parameters).length > 0)
        report({ messageId: "noInputSchema", location });
    },
  }),
});
