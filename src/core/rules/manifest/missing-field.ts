import { toKeyLocation } from "../../json/location.ts";
import { type FieldMatch, isBlankField } from "../../manifest/match-field.ts";
import type { ShapeField } from "../../manifest/shapes.ts";
import { defineManifestRule } from "./define-rule.ts";
import { createAliasFix, formatAliasMessage } from "./shared/field-alias.ts";

const formatRequirement = ({ rule }: ShapeField) => rule.charAt(0).toLowerCase() + rule.slice(1);

export const missingField = defineManifestRule({
  id: "missing-field",
  severity: "error",
  sourceLabel: "convention",
  topic: "Manifest",
  messages: {
    blank: ({ field }: FieldMatch) => `\`${field.name}\` is blank. Fill it in: ${formatRequirement(field)}`,
    missing: ({ shape, field }: FieldMatch) =>
      `${shape.label} has no \`${field.name}\`. Add it: ${formatRequirement(field)}${field.name === "inputSchema" ? ' For a tool without arguments, write `{"type": "object"}`.' : ""}`,
    alias: formatAliasMessage,
  },
  create: (report) => ({
    field(match) {
      const { owner, shape, field, node, alias } = match;
      if (!field.required) return;
      if (node) {
        if (isBlankField(node.value, field)) report({ messageId: "blank", args: match, location: node });
      } else if (alias) {
        report({ messageId: "alias", args: alias, location: toKeyLocation(alias.node), fix: createAliasFix(alias) });
      } else {
        report({ messageId: "missing", args: match, location: owner, groupKey: shape.label + field.name });
      }
    },
  }),
});
