import { hasRequestBody } from "../../http/request.ts";
import { getChildNode, isObject, isObjectNode } from "../../json/value.ts";
import { defineManifestRule } from "./define-rule.ts";

export const getNeedsBody = defineManifestRule({
  id: "get-needs-body",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Tools",
  messages: {
    noBody: ({ httpMethod }: { httpMethod: string }) =>
      `A \`${httpMethod}\` has no body. Use \`POST\` for a parameter that is an array or an object.`,
  },
  create: (report) => ({
    tool({ inputSchema, httpMethod }) {
      if (!inputSchema || !httpMethod || hasRequestBody(httpMethod)) return;
      const properties = getChildNode(inputSchema, "properties");
      if (!isObjectNode(properties)) return;
      for (const [name, parameter] of Object.entries(properties.value)) {
        if (!isObject(parameter) || (parameter.type !== "object" && parameter.type !== "array")) continue;
        report({ messageId: "noBody", args: { httpMethod }, location: getChildNode(properties, name) });
      }
    },
  }),
});
