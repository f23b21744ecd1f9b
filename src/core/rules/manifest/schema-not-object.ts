import { createValueFix } from "../../json/fix.ts";
import { createFormatPreservingFix } from "../../json/restyle.ts";
import { getTreeEntries } from "../../json/tree.ts";
import { getChildNode, isObject } from "../../json/value.ts";
import { KEYWORD_SET, suggestKeyword } from "../../manifest/meta-schema.ts";
import { defineManifestRule } from "./define-rule.ts";

const addObjectType = createFormatPreservingFix((schema) => ({
  entries: [["type", "object"], ...getTreeEntries(schema)],
}));

export const schemaNotObject = defineManifestRule({
  id: "schema-not-object",
  severity: "error",
  sourceLabel: "convention",
  topic: "Input schemas",
  messages: {
    parameterMap: 'This is a bare map of parameters. Move them into `properties`, beside `"type": "object"`.',
    missingType: 'This schema has no `type`. Add `"type": "object"`.',
    array: 'Arguments always form one object. Write `{ type: "object", properties: { … } }` instead of this array.',
    otherType:
      'Arguments always form one object. Set the schema\'s `type` to `"object"`, with the parameters in `properties`.',
  },
  create: (report) => ({
    inputSchema({ node, convertParameterMap }) {
      const { type, properties } = node.value;
      if (type === "object") return;
      const keys = Object.keys(node.value);
      if (
        convertParameterMap ||
        (type === undefined && keys.some((key) => !KEYWORD_SET.has(key) && isObject(node.value[key])))
      ) {
        report({
          messageId: "parameterMap",
          location: node,
          fix: convertParameterMap && createValueFix(node, convertParameterMap),
        });
      } else if (type === undefined) {
        const isFixable =
          keys.length === 0 || (isObject(properties) && !keys.some((key) => suggestKeyword(key) === "type"));
        report({
          messageId: "missingType",
          location: node,
          fix: isFixable ? createValueFix(node, addObjectType) : undefined,
        });
      } else {
        report({ messageId: "otherType", location: getChildNode(node, "type") });
      }
    },
  }),
});
