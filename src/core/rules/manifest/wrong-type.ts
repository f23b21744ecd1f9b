import { createValueFix } from "../../json/fix.ts";
import { describeType, getChildNode, isObject, TYPE_LABELS } from "../../json/value.ts";
import { hasFieldType } from "../../manifest/match-field.ts";
import type { ShapeField } from "../../manifest/shapes.ts";
import { defineManifestRule } from "./define-rule.ts";

export const wrongType = defineManifestRule({
  id: "wrong-type",
  severity: "error",
  sourceLabel: "convention",
  topic: "Manifest",
  messages: {
    field: ({ field, value }: { field: ShapeField; value: unknown }) =>
      `\`${field.name}\` is ${describeType(value)}. Make it ${TYPE_LABELS[field.type]}${field.required ? "" : ", or leave it out"}.`,
    tool: ({ value }: { value: unknown }) =>
      `This tool is ${describeType(value)}. Make it an object with \`name\`, \`description\`, \`endpoint\` and \`inputSchema\`.`,
  },
  create: (report) => ({
    field({ field, node }) {
      if (!node || hasFieldType(node.value, field)) return;
      const transform = field.resolveAlias?.(node)?.transform;
      report({
        messageId: "field",
        args: { field, value: node.value },
        location: node,
        fix: transform && createValueFix(node, transform),
      });
    },
    manifest({ tools }) {
      tools?.value.forEach((value, index) => {
        if (!isObject(value)) report({ messageId: "tool", args: { value }, location: getChildNode(tools, index) });
      });
    },
  }),
});
