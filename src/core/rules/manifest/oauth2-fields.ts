import { replaceWith } from "../../json/fix.ts";
import { toKeyLocation } from "../../json/location.ts";
import { getChildNode, type JsonNode } from "../../json/value.ts";
import { normalizeIdentifier } from "../../text/spelling.ts";
import { defineManifestRule } from "./define-rule.ts";

export const oauth2Fields = defineManifestRule({
  id: "oauth2-fields",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Security",
  messages: {
    key: ({ name }: { name: string }) => `The suggested name for this field is \`${name}\`. Rename it.`,
    type: "The suggested `type` for OAuth2 is `oauth2`. Write that.",
    flow: "Name the flow: set `flow` to `client_credentials`.",
    tokenUrl: "Say where agents get a token: set `tokenUrl` to a full `https://` URL.",
    scopes: "The suggested form of `scopes` is an array of names. Write it as one.",
  },
  create: (report) => ({
    oauth2({ node, type, flow, tokenUrl, otherFlow }) {
      function checkKey(field: JsonNode | undefined, name: string): void {
        if (!field || field.key === name) return;
        report({ messageId: "key", args: { name }, location: toKeyLocation(field), fix: replaceWith(name) });
      }
      function checkValue(field: JsonNode | undefined, messageId: "type" | "flow", expected: string): void {
        const value = field?.value;
        if (value === expected) return;
        const isFixable = typeof value === "string" && normalizeIdentifier(value) === normalizeIdentifier(expected);
        report({ messageId, location: field ?? node, fix: isFixable ? replaceWith(expected) : undefined });
      }

      checkKey(flow, "flow");
      // The remaining suggestions apply only to the client credentials flow.
      if (otherFlow) return;
      checkValue(type, "type", "oauth2");
      checkValue(flow, "flow", "client_credentials");
      checkKey(tokenUrl, "tokenUrl");
      if (typeof tokenUrl?.value !== "string" || !/^http(?::|s:\/\/.)/i.test(tokenUrl.value)) {
        report({ messageId: "tokenUrl", location: tokenUrl ?? node });
      }
      const { scopes = [] } = node.value;
      if (!Array.isArray(scopes) || scopes.some((scope) => typeof scope !== "string")) {
        report({ messageId: "scopes", location: getChildNode(node, "scopes") });
      }
    },
  }),
});
