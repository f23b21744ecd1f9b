import { toKeyLocation } from "../../json/location.ts";
import { getChildNode, isObject } from "../../json/value.ts";
import { quoteValue } from "../../text/quote.ts";
import { defineManifestRule } from "./define-rule.ts";

const hasDescription = (schema: unknown) =>
  isObject(schema) && typeof schema.description === "string" && schema.description.trim() !== "";

export const parameterUndescribed = defineManifestRule({
  id: "parameter-undescribed",
  severity: "warning",
  sourceLabel: "convention",
  topic: "Input schemas",
  messages: {
    undescribed: ({ name }: { name: string }) =>
      `The parameter ${quoteValue(name)} has no \`description\`. Say what an agent should put in it.`,
  },
  create: (report) => ({
    parameters({ node, inputSchema }) {
      for (const name in node.value) {
        const parameter = node.value[name];
        if (parameter !== true) {
          if (!isObject(parameter) || hasDescription(parameter)) continue;
          if (
            typeof parameter.$ref === "string" &&
            hasDescription(inputSchema.getReferences().resolveRef(parameter).target)
          )
            continue;
        }
        report({
          messageId: "undescribed",
          args: { name },
          location: toKeyLocation(getChildNode(node, name)),
          groupKey: "",
        });
      }
    },
  }),
});
