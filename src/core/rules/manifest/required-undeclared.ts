import { getChildNode, isObject } from "../../json/value.ts";
import { isComposedSchema } from "../../manifest/subschemas.ts";
import { quoteValue } from "../../text/quote.ts";
import { defineManifestRule } from "./define-rule.ts";

/** In-place applicators: their subschemas describe the same object as the parent, so they may require its properties. */
const IN_PLACE_KEYWORDS = new Set<unknown>([
  "allOf",
  "anyOf",
  "oneOf",
  "not",
  "if",
  "then",
  "else",
  "dependentSchemas",
  "dependencies",
]);

export const requiredUndeclared = defineManifestRule({
  id: "required-undeclared",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Input schemas",
  messages: {
    undeclared: ({ name }: { name: string }) =>
      `\`required\` names ${quoteValue(name)}, which is not in \`properties\`. Declare it there, or correct the name.`,
  },
  create: (report) => ({
    subschema({ node, parentKeyword }) {
      const { required } = node.value;
      if (!Array.isArray(required) || IN_PLACE_KEYWORDS.has(parentKeyword)) return;
      const { properties = {}, patternProperties } = node.value;
      if (!isObject(properties) || patternProperties || isComposedSchema(node.value)) return;
      required.forEach((name, index) => {
        if (typeof name !== "string" || Object.hasOwn(properties, name)) return;
        const location = getChildNode(getChildNode(node, "required"), index);
        report({ messageId: "undeclared", args: { name }, location, groupKey: "" });
      });
    },
  }),
});
