import { ENDPOINT_PLACEHOLDER, splitEndpoint } from "../../http/request.ts";
import { isObject } from "../../json/value.ts";
import { METHOD_PREFIX } from "../../manifest/endpoint-aliases.ts";
import { quoteValue } from "../../text/quote.ts";
import { defineManifestRule } from "./define-rule.ts";

const TEMPLATE = /\{[^{}]*\}|\/:[A-Za-z_]|<\w+>/;

export const endpointTemplate = defineManifestRule({
  id: "endpoint-template",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Tools",
  messages: {
    unsupported: "Nothing fills this placeholder. Write `{name}` in the path, or as a whole value in the query.",
    undeclared: ({ name }: { name: string }) =>
      `The placeholder ${quoteValue(name)} names no parameter. Declare it in \`properties\`.`,
    notPortable: "The bridge and the builder's code fill placeholders, but another agent may need a fixed URL.",
  },
  create: (report) => ({
    endpoint({ node, tool }) {
      if (!TEMPLATE.test(node.value)) return;
      const { origin, path, pathNames, query } = splitEndpoint(node.value.replace(METHOD_PREFIX, ""));
      const literalParts = [
        origin.replace("//", ""),
        path.replace(ENDPOINT_PLACEHOLDER, ""),
        ...query.flatMap(({ key, text, name }) => [key, name ? "" : text]),
      ];
      const schema = tool.inputSchema?.value;
      const properties = isObject(schema?.properties) ? schema.properties : {};
      const name = [...pathNames, ...query.map(({ name }) => name)].find(
        (name) => name && !Object.hasOwn(properties, name),
      );
      if (literalParts.some((part) => TEMPLATE.test(part))) report({ messageId: "unsupported", location: node });
      else if (name && schema) report({ messageId: "undeclared", args: { name }, location: node });
      else report({ messageId: "notPortable", location: node });
    },
  }),
});
