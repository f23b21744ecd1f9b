import { describeType, isObject, type JsonObject } from "../../json/value.ts";
import { FUNCTION, type ScriptTool, UNKNOWN } from "../../page/description.ts";
import { definePageRule, locateToolField } from "./shared/page-rule.ts";
import { METADATA_KEY } from "./shared/tool-fields.ts";

interface FieldType {
  name: string;
  expected: string;
  isValid(value: unknown): boolean;
}

const OPTIONAL_OBJECT = "an object, or omit it";
const isObjectOrArray = (value: unknown) => typeof value === "object" && value !== null;
const EXECUTE_TYPE: FieldType = { name: "execute", expected: "a function", isValid: (value) => value === FUNCTION };
const ANNOTATIONS_TYPE: FieldType = {
  name: "annotations",
  expected: OPTIONAL_OBJECT,
  isValid: (value) => typeof value === "object" || value === FUNCTION,
};

const FIELD_TYPES = [
  EXECUTE_TYPE,
  { name: "inputSchema", expected: OPTIONAL_OBJECT, isValid: isObjectOrArray },
  ANNOTATIONS_TYPE,
];
const DRAFT_FIELD_TYPES = [
  EXECUTE_TYPE,
  { name: METADATA_KEY, expected: OPTIONAL_OBJECT, isValid: isObject },
  { name: "exposedToOrigins", expected: "an array", isValid: isObjectOrArray },
  { name: "composedUnderAncestorOrigins", expected: "an array", isValid: isObjectOrArray },
];
const METADATA_TYPES = [
  { name: "inputSchema", expected: "an object", isValid: isObjectOrArray },
  { name: "outputSchema", expected: "an object", isValid: isObjectOrArray },
  ANNOTATIONS_TYPE,
];

const describeScriptType = (value: unknown) =>
  value === FUNCTION ? "a function" : value === undefined ? "`undefined`" : describeType(value);

export const toolFieldType = definePageRule({
  id: "tool-field-type",
  severity: "error",
  sourceLabel: "draft",
  topic: "In-page scripts",
  messages: {
    argumentNotObject: ({ value }: { value: unknown }) =>
      `\`registerTool\` takes one object, with \`name\`, \`description\` and \`execute\`, but its argument is ${describeScriptType(value)}.`,
    wrongType: ({ name, value, expected }: { name: string; value: unknown; expected: string }) =>
      `\`${name}\` is ${describeScriptType(value)}, so the browser rejects the tool. Make it ${expected}.`,
  },
  create(report) {
    /** `path` leads from the tool to `fields`. */
    function checkTypes(tool: ScriptTool, path: string[], fields: JsonObject, types: FieldType[]): void {
      for (const { name, expected, isValid } of types) {
        const value = fields[name];
        if (value === undefined || value === UNKNOWN || isValid(value)) continue;
        const location = locateToolField(tool, [...path, name]);
        report({ messageId: "wrongType", args: { name, value, expected }, location, subject: tool });
      }
    }
    return {
      tool(tool) {
        const { value } = tool;
        if (isObject(value) || value === UNKNOWN) return;
        report({ messageId: "argumentNotObject", args: { value }, location: locateToolField(tool, []), subject: tool });
      },
      toolObject: ({ tool, fields }) => checkTypes(tool, [], fields, FIELD_TYPES),
      draftToolObject({ tool, fields, properties }) {
        checkTypes(tool, [], fields, DRAFT_FIELD_TYPES);
        if (!properties) return;
        // A value that both shapes share is reported once, as a top-level field.
        const isShared = (name: string) =>
          tool.api === "both" && name !== "outputSchema" && properties[name] === fields[name];
        checkTypes(
          tool,
          [METADATA_KEY],
          properties,
          METADATA_TYPES.filter(({ name }) => !isShared(name)),
        );
      },
    };
  },
});
