import { isObject } from "../../json/value.ts";
import { isComposedSchema } from "../../manifest/subschemas.ts";
import { defineManifestRule } from "./define-rule.ts";

const lacksDefault = (parameter: unknown) =>
  parameter === true || (isObject(parameter) && parameter.default === undefined);

export const requiredNotListed = defineManifestRule({
  id: "required-not-listed",
  severity: "warning",
  sourceLabel: "convention",
  topic: "Input schemas",
  messages: {
    notListed:
      'This schema does not say which parameters are required. List them in `required`, or write `"required": []` for none.',
  },
  create: (report) => ({
    parameters({ node, inputSchema: { node: location } }) {
      if (location.value.required !== undefined || isComposedSchema(location.value)) return;
      if (Object.values(node.value).some(lacksDefault)) report({ messageId: "notListed", location });
    },
  }),
});
