import { isObject } from "../../json/value.ts";
import { UNKNOWN } from "../../page/description.ts";
import { quoteValue } from "../../text/quote.ts";
import { createSpellChecker } from "../../text/spelling.ts";
import { DRAFT_HINT_VALUES } from "../../webmcp/draft-members.ts";
import { definePageRule, locateToolField } from "./shared/page-rule.ts";
import { METADATA_KEY } from "./shared/tool-fields.ts";

export const hintValueInvalid = definePageRule({
  id: "hint-value-invalid",
  severity: "error",
  sourceLabel: "draft",
  topic: "In-page scripts",
  messages: {
    invalid: ({ hint, values, suggestion }: { hint: string; values: string[]; suggestion: string | undefined }) =>
      `\`window.toolManager\` rejects a tool with this \`${hint}\`. ${suggestion ? `Write ${quoteValue(suggestion)}` : `Use one of ${values.map((value) => quoteValue(value)).join(", ")}`}.`,
  },
  create: (report) => ({
    draftToolObject({ tool, properties }) {
      if (!isObject(properties?.annotations)) return;
      for (const [hint, values] of Object.entries(DRAFT_HINT_VALUES)) {
        const value = properties.annotations[hint];
        if (value === undefined || value === UNKNOWN || values.includes(value as string)) continue;
        const suggestion = typeof value === "string" ? createSpellChecker(values)(value) : undefined;
        const location = locateToolField(tool, [METADATA_KEY, "annotations", hint]);
        report({ messageId: "invalid", args: { hint, values, suggestion }, location, subject: tool });
      }
    },
  }),
});
