// The message and the fix for a field under another key, whether it is required or optional.

import { type JsonFix, replaceWith } from "../../../json/fix.ts";
import { TYPE_LABELS } from "../../../json/value.ts";
import type { FieldAlias } from "../../../manifest/match-field.ts";
import { quoteValue } from "../../../text/quote.ts";

const ENDPOINT_HINT = "give it in `endpoint`, as a full URL or a path from the root.";

function getAliasHint({ field, resolution }: FieldAlias): string {
  switch (resolution.code) {
    case "sameType":
      return `Rename it to \`${field.name}\`.`;
    case "otherType":
      return `Write \`${field.name}\` as ${TYPE_LABELS[field.type]}.`;
    case "formatVersion":
      return "That is the version of a format: add `version` for your own tools, such as `1.0.0`.";
    case "unknownAuth":
      return "Agents read only `auth`, so the tools look open: declare `none`, `apiKey` or `oauth2` as its `type`.";
    case "parameterList":
      return 'Rewrite that as `inputSchema`, in the form `{"type": "object", "properties": {…}, "required": […]}`.';
    case "notUrl":
      return `If the tool has one URL, ${ENDPOINT_HINT}`;
    case "pageUrl":
      return `That may be a web page, not an endpoint. If it takes the arguments and returns JSON, ${ENDPOINT_HINT}`;
    case "relativeUrl":
      return "Rename it to `endpoint`, and write the full URL, since agents ignore the file's base URL.";
    case "ambiguousBase":
      return `It seems to be relative to ${quoteValue(resolution.baseUrl ?? "")}, which agents ignore. Give the full URL in \`endpoint\`.`;
    case "noMethod":
      return "Rename it to `endpoint`, and add its `method`: agents use `POST` when there is none.";
  }
}

export const formatAliasMessage = (alias: FieldAlias): string =>
  `${alias.shape.label} has no \`${alias.field.name}\`, but has ${quoteValue(`${alias.node.key}`)}. ${getAliasHint(alias)}`;

export function createAliasFix({ field, node, resolution: { transform }, isCertain }: FieldAlias): JsonFix | undefined {
  if (!isCertain) return undefined;
  return { transform: replaceWith(field.name), getRewrites: () => (transform ? [{ node, transform }] : []) };
}
