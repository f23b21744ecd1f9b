import type { JsonFix } from "../../json/fix.ts";
import type { JsonNode, JsonObject } from "../../json/value.ts";
import { METHOD_PREFIX } from "../../manifest/endpoint-aliases.ts";
import { defineManifestRule } from "./define-rule.ts";

function createMoveMethodFix({ value, parent }: JsonNode<string>): JsonFix | undefined {
  const [prefix = "", rawMethod = ""] = METHOD_PREFIX.exec(value) ?? [];
  const method = rawMethod.toUpperCase();
  const endpointJson = JSON.stringify(value.slice(prefix.length));
  const tool = parent?.value as JsonObject;
  if (tool.method === method) return () => endpointJson;
  return Object.keys(tool).some((key) => /^m|method|verb/i.test(key))
    ? undefined
    : () => `${endpointJson}, "method": "${method}"`;
}

export const endpointInvalid = defineManifestRule({
  id: "endpoint-invalid",
  severity: "error",
  sourceLabel: "convention",
  topic: "Tools",
  supersededBy: ["url-not-https"],
  messages: {
    methodPrefix: "The method is inside the endpoint. Move it to `method`.",
    invalid: "This endpoint is not valid. Use a path that starts with `/`, or a full `https://` URL.",
  },
  create: (report) => ({
    endpoint({ node, host }) {
      if (host || node.value.startsWith("/")) return;
      if (METHOD_PREFIX.test(node.value))
        report({ messageId: "methodPrefix", location: node, fix: createMoveMethodFix(node) });
      else report({ messageId: "invalid", location: node });
    },
  }),
});
