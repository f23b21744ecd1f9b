import { toKeyLocation } from "../../json/location.ts";
import { getChildNode } from "../../json/value.ts";
import { quoteValue } from "../../text/quote.ts";
import { defineManifestRule } from "./define-rule.ts";
import { createAliasFix, formatAliasMessage } from "./shared/field-alias.ts";

export const nearMissField = defineManifestRule({
  id: "near-miss-field",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Manifest",
  messages: {
    alias: formatAliasMessage,
    duplicate: ({ key, name }: { key: string; name: string }) =>
      `${quoteValue(key)} looks like \`${name}\`, which is also here and is the one that counts. Keep only \`${name}\`.`,
  },
  create: (report) => ({
    field({ field, alias }) {
      if (!alias || field.required) return;
      report({ messageId: "alias", args: alias, location: toKeyLocation(alias.node), fix: createAliasFix(alias) });
    },
    object({ node, shape }) {
      for (const key in node.value) {
        const name = shape.suggestFieldName(key);
        if (!name || node.value[name] === undefined || key === `${name}s`) continue;
        report({ messageId: "duplicate", args: { key, name }, location: toKeyLocation(getChildNode(node, key)) });
      }
    },
  }),
});
