import { toKeyLocation } from "../../json/location.ts";
import { getChildNode, getDescendantNode, isObject } from "../../json/value.ts";
import { defineManifestRule } from "./define-rule.ts";

function isValidPattern(source: string): boolean {
  try {
    new RegExp(source, "u");
    return true;
  } catch {
    return false;
  }
}

export const schemaPatternInvalid = defineManifestRule({
  id: "schema-pattern-invalid",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Input schemas",
  messages: {
    invalid:
      "This is not a well-formed regular expression in Unicode mode. Check its brackets, and escape only special characters.",
  },
  create: (report) => ({
    subschema({ node }) {
      const { pattern, patternProperties } = node.value;
      if (typeof pattern === "string" && !isValidPattern(pattern))
        report({ messageId: "invalid", location: getChildNode(node, "pattern") });
      if (!isObject(patternProperties)) return;
      for (const key in patternProperties) {
        if (isValidPattern(key)) continue;
        report({ messageId: "invalid", location: toKeyLocation(getDescendantNode(node, ["patternProperties", key])) });
      }
    },
  }),
});
