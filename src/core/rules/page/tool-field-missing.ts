import type { JsonObject } from "../../json/value.ts";
import type { ScriptTool } from "../../page/description.ts";
import { quoteValue } from "../../text/quote.ts";
import { REQUIRED_TOOL_MEMBER_NAMES, suggestToolMemberName } from "./shared/field-spelling.ts";
import { definePageRule, locateToolField } from "./shared/page-rule.ts";
import { isMemberAbsent, METADATA_KEY } from "./shared/tool-fields.ts";

const HINT_BY_FIELD = {
  name: "Add a name.",
  description: "Describe what the tool does, when to use it, and what it returns.",
  execute: "Add the function that implements the tool.",
};

export const toolFieldMissing = definePageRule({
  id: "tool-field-missing",
  severity: "error",
  sourceLabel: "former-draft",
  topic: "In-page scripts",
  messages: {
    missing: ({ name }: { name: keyof typeof HINT_BY_FIELD }) =>
      `The browser rejects a tool with no \`${name}\`. ${HINT_BY_FIELD[name]}`,
    misnamed: ({ name, key }: { name: string; key: string }) =>
      `The browser rejects a tool with no \`${name}\`. Rename ${quoteValue(key)} to \`${name}\`.`,
    emptyDescription: `The browser rejects an empty \`description\`. ${HINT_BY_FIELD.description}`,
  },
  create(report) {
    /** `path` leads from the tool to `fields`. */
    function checkField(tool: ScriptTool, path: string[], fields: JsonObject, name: keyof typeof HINT_BY_FIELD): void {
      if (name === "description" && fields.description === "")
        report({ messageId: "emptyDescription", location: locateToolField(tool, [...path, name]), subject: tool });
      if (!isMemberAbsent(fields, name)) return;
      const key = Object.keys(fields).find((key) => key !== name && suggestToolMemberName(key) === name);
      const location = locateToolField(tool, key ? [...path, key] : path, { isKey: true });
      if (key) report({ messageId: "misnamed", args: { name, key }, location, subject: tool });
      else report({ messageId: "missing", args: { name }, location, subject: tool });
    }
    return {
      toolObject({ tool, fields }) {
        for (const name of REQUIRED_TOOL_MEMBER_NAMES) {
          // `flat-fields-missing` reports a description that is only in the draft's position.
          if (name !== "description" || name in fields || !(METADATA_KEY in fields)) checkField(tool, [], fields, name);
        }
      },
      draftToolObject({ tool, fields, properties }) {
        checkField(tool, [], fields, "name");
        checkField(tool, [], fields, "execute");
        if (properties) checkField(tool, [METADATA_KEY], properties, "description");
      },
    };
  },
});
