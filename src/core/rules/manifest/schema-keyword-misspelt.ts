import { replaceWith } from "../../json/fix.ts";
import { toKeyLocation } from "../../json/location.ts";
import { getChildNode } from "../../json/value.ts";
import { isValidKeywordValue, KEYWORD_SET, suggestKeyword } from "../../manifest/meta-schema.ts";
import { quoteValue } from "../../text/quote.ts";
import { normalizeIdentifier } from "../../text/spelling.ts";
import { defineManifestRule } from "./define-rule.ts";

/** OpenAPI keywords that resemble JSON Schema keywords but are not misspellings. */
const OPENAPI_KEYWORDS = new Set(["example", "id"]);

export const schemaKeywordMisspelt = defineManifestRule({
  id: "schema-keyword-misspelt",
  severity: "warning",
  sourceLabel: "guidance",
  topic: "Input schemas",
  messages: {
    unknownKeyword: ({ key, keyword }: { key: string; keyword: string }) =>
      `${quoteValue(key)} is not a JSON Schema keyword, so it is ignored. Rename it to \`${keyword}\`.`,
  },
  create: (report) => ({
    subschema({ node, inputSchema }) {
      for (const key in node.value) {
        if (KEYWORD_SET.has(key) || OPENAPI_KEYWORDS.has(key)) continue;
        const keyword = KEYWORD_SET.has(`$${key}`) ? `$${key}` : suggestKeyword(key);
        if (!keyword) continue;
        // Only case and separators are fixed: a wrong guess at a typo would change what the schema accepts.
        const isCertain =
          normalizeIdentifier(key) === normalizeIdentifier(keyword) &&
          node.value[keyword] === undefined &&
          isValidKeywordValue(keyword, node.value[key]);
        const location = toKeyLocation(getChildNode(node, key));
        const getRewrites = isCertain && inputSchema.getReferences().planRename(location, keyword);
        const fix = getRewrites ? { transform: replaceWith(keyword), getRewrites } : undefined;
        report({ messageId: "unknownKeyword", args: { key, keyword }, location, fix });
      }
    },
  }),
});
