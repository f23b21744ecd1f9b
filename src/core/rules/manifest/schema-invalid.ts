import { checkDraft07, checkDraft2020, type MetaError } from "../../../generated/meta-schemas.js";
import { createValueFix, type JsonFix, replaceWith } from "../../json/fix.ts";
import { parsePointer } from "../../json/pointer.ts";
import { createFormatPreservingFix } from "../../json/restyle.ts";
import {
  describeType,
  getDescendantNode,
  isObject,
  type JsonNode,
  type JsonObject,
  TYPE_LABELS,
} from "../../json/value.ts";
import { readType, SCHEMA_TYPES } from "../../manifest/meta-schema.ts";
import { hoistRequiredFlags } from "../../manifest/parameters.ts";
import { quoteValue } from "../../text/quote.ts";
import { defineManifestRule } from "./define-rule.ts";

/** Drafts other than 07 and 2020-12 are checked only for these keywords, whose syntax is the same as in draft-07. */
const SINCE_DRAFT_03 =
  /^(?:properties|patternProperties|items|additional\w+|(?:min|max)(?:imum|Items|Length)|pattern|title|description)$/;
const SINCE_DRAFT_04 = /^(?:type|required|allOf|anyOf|oneOf|not|multipleOf)$/;

const isCheckedKeyword = (dialect: string, keyword: string) =>
  dialect === "2020" ||
  dialect === "07" ||
  SINCE_DRAFT_03.test(keyword) ||
  (dialect !== "03" && SINCE_DRAFT_04.test(keyword));

interface KeywordError {
  keyword: string;
  /** True if `node` is inside the keyword's value, false if it is that value. */
  isEntry: boolean;
  node: JsonNode;
  metaError: MetaError;
}

/** Validates the keywords of `schema`, but not its subschemas, against the meta-schema of `dialect`. */
function findKeywordErrors(schema: JsonNode, dialect: string): KeywordError[] {
  const validate = dialect === "2020" ? checkDraft2020 : checkDraft07;
  if (validate(schema.value)) return [];

  // An `anyOf` fails once for each branch. Keep the first error for each pointer, and only the deepest pointers.
  const errorsByPointer = new Map<string, MetaError>();
  const errors = validate.errors ?? [];
  for (const error of errors)
    if (!errorsByPointer.has(error.instancePath)) errorsByPointer.set(error.instancePath, error);
  for (const { instancePath } of errors) errorsByPointer.delete(instancePath.slice(0, instancePath.lastIndexOf("/")));

  return [...errorsByPointer.values()].map((metaError) => {
    const path = parsePointer(metaError.instancePath);
    return { keyword: path[0] ?? "", isEntry: path.length > 1, node: getDescendantNode(schema, path), metaError };
  });
}

const moveRequiredFlags = createFormatPreservingFix(hoistRequiredFlags);

/** Moves a boolean `required` from a top-level parameter to the `required` array of `root`. */
function createRequiredFix({ key, value, parent }: JsonNode, root: JsonNode<JsonObject>): JsonFix | undefined {
  const isParameterFlag =
    key === "required" &&
    typeof value === "boolean" &&
    parent?.parent?.key === "properties" &&
    parent.parent.parent === root;
  return isParameterFlag && Array.isArray(root.value.required ?? [])
    ? createValueFix(root, moveRequiredFlags)
    : undefined;
}

const formatSubject = ({ keyword, isEntry }: KeywordError) => (isEntry ? "This entry of " : "") + quoteValue(keyword);

const formatExpectedType = ({ params: { type = "" } }: MetaError) =>
  Array.isArray(type) ? 'a schema, such as `{"type": "string"}`' : TYPE_LABELS[type];

function selectMessageId({ keyword, isEntry, node: { value }, metaError }: KeywordError) {
  if (keyword === "required" && !isEntry && typeof value === "boolean") return "requiredFlag";
  if (keyword === "items" && !isEntry && Array.isArray(value) && value.some(isObject)) return "tupleItems";
  if (keyword === "type" || metaError.keyword === "uniqueItems" || metaError.keyword === "minItems") {
    return (value as unknown[]).length ? "duplicateEntry" : "empty";
  }
  if (metaError.keyword === "type") return "wrongType";
  return metaError.keyword === "pattern" ? "invalidIdentifier" : "tooLow";
}

export const schemaInvalid = defineManifestRule({
  id: "schema-invalid",
  severity: "error",
  sourceLabel: "convention",
  topic: "Input schemas",
  messages: {
    unknownType: ({ suggestion }: { suggestion: string | undefined }) =>
      `JSON Schema has no such \`type\`. ${suggestion ? `Write \`${suggestion}` : `Use one of \`${SCHEMA_TYPES.join("`, `")}`}\`.`,
    requiredFlag:
      "`required` is an array of names beside `properties`, not a flag on a parameter. Move the name there.",
    tupleItems: "In JSON Schema 2020-12, `items` is one schema. Use `prefixItems` for an array of them.",
    duplicateEntry: (error: KeywordError) => `${formatSubject(error)} repeats an entry. List each once.`,
    empty: (error: KeywordError) => `${formatSubject(error)} is empty. Fill it in, or remove it.`,
    wrongType: (error: KeywordError) =>
      `${formatSubject(error)} is ${describeType(error.node.value)}. Make it ${formatExpectedType(error.metaError)}.`,
    invalidIdentifier: (error: KeywordError) =>
      `${formatSubject(error)} is not a well-formed identifier. Correct it, or remove it.`,
    tooLow: (error: KeywordError) =>
      `${formatSubject(error)} is too low. Make it ${error.metaError.keyword === "minimum" ? "0 or more" : "more than 0"}.`,
  },
  create: (report) => ({
    subschema({ node, inputSchema }) {
      for (const error of findKeywordErrors(node, inputSchema.dialect)) {
        const location = error.node;
        if (!isCheckedKeyword(inputSchema.dialect, error.keyword)) continue;
        if (error.keyword === "type" && !Array.isArray(location.value)) {
          const suggestion = readType(location.value);
          report({
            messageId: "unknownType",
            args: { suggestion },
            location,
            fix: suggestion ? replaceWith(suggestion) : undefined,
          });
        } else {
          report({
            messageId: selectMessageId(error),
            args: error,
            location,
            fix: createRequiredFix(location, inputSchema.node),
          });
        }
      }
    },
  }),
});
