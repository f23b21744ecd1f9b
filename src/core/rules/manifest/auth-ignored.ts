import { toKeyLocation } from "../../json/location.ts";
import { getChildNode, type JsonNode } from "../../json/value.ts";
import { findCredentialKeys, findMisplacedAuthKeys } from "../../manifest/auth.ts";
import { MANIFEST_SHAPE } from "../../manifest/shapes.ts";
import { quoteValue } from "../../text/quote.ts";
import { defineManifestRule } from "./define-rule.ts";

export const authIgnored = defineManifestRule({
  id: "auth-ignored",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Security",
  messages: {
    ignored: ({ key, isOnTool }: { key: string; isOnTool: boolean }) =>
      `Agents ignore ${quoteValue(key)} ${isOnTool ? "on a tool" : "here"}: they read only the \`type\` of the manifest's \`auth\` block. Declare the protection there.`,
  },
  create(report) {
    const reportKey = (owner: JsonNode, key: string, isOnTool = false) =>
      report({ messageId: "ignored", args: { key, isOnTool }, location: toKeyLocation(getChildNode(owner, key)) });
    // With a valid `auth` block, a nested auth key is not misleading, so the search depth is 0.
    return {
      auth({ node, type }) {
        if (type.value === "none") for (const key of findCredentialKeys(node.value)) reportKey(node, key);
      },
      manifest({ node, isProtected }) {
        for (const key of findMisplacedAuthKeys(node.value, false, isProtected ? 0 : undefined)) {
          // A misspelling or an alias of a field is not a misplaced key.
          const isAlias = node.value.auth === undefined && MANIFEST_SHAPE.findAliases(node.value, "auth").includes(key);
          if (!isAlias && !MANIFEST_SHAPE.suggestFieldName(key)) reportKey(node, key);
        }
      },
      tool({ node, manifest: { isProtected } }) {
        for (const key of findMisplacedAuthKeys(node.value, true, isProtected ? 0 : undefined)) {
          // `"requiresAuth": true` only repeats a valid `auth` block.
          if (!isProtected || node.value[key] !== true) reportKey(node, key, true);
        }
      },
    };
  },
});
