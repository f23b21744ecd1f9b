import { parseRef } from "../../../core/json/pointer.ts";
import {
  getTreeEntries,
  getTreeItems,
  getTreeValue,
  isTreeNumber,
  isTreeObject,
  type JsonTree,
  setTreeValue,
  type TreeEntry,
} from "../../../core/json/tree.ts";
import type { BuilderParameter, TypedSchema } from "./form.ts";

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;
const NUMERIC_FORMAT = /^(u?int\d+|float|double)$/;
const NUMERIC_TYPES: unknown[] = ["number", "integer"];
/** The types whose enum values can be edited in a text input. */
const TEXT_INPUT_TYPES: unknown[] = ["string", ...NUMERIC_TYPES];
const SCALAR_TYPES = [...TEXT_INPUT_TYPES, "boolean"];

const KEYWORDS_BY_TYPE: [types: unknown[], keywords: RegExp][] = [
  [["string"], /^(m..Length|pattern|format|content\w+)$/],
  [NUMERIC_TYPES, /^(m..imum|exclusiveM..imum|multipleOf)$/],
  [["array"], /^(items|\w+Items|contains|m..Contains)$/],
  [["object"], /^(properties|\w+Properties|propertyNames|required|dependen\w+)$/],
];
const getKeywordTypes = (keyword: string) => KEYWORDS_BY_TYPE.find(([, keywords]) => keywords.test(keyword))?.[0];

/** Returns undefined for a value that a text input cannot represent, such as `null` or an object. */
export function formatChoice(choice: JsonTree): string | undefined {
  if (typeof choice === "string") return choice;
  return isTreeNumber(choice) ? choice.digits : undefined;
}

/** Returns an incomplete number, such as `-` or `1.`, as a string, so that the user can continue typing. */
export function parseChoice(text: string, schema: JsonTree | undefined): JsonTree {
  const type = getTreeValue(schema, "type");
  const isNumeric = type
    ? [type].flat().some((item) => NUMERIC_TYPES.includes(item))
    : getChoices(schema).some(isTreeNumber);
  return isNumeric && JSON_NUMBER.test(text) ? { digits: text } : text;
}

export const getChoices = (schema: JsonTree | undefined) => getTreeItems(getTreeValue(schema, "enum"));

export function isOfType(value: JsonTree, type: JsonTree): boolean {
  if (Array.isArray(type)) return type.some((item) => isOfType(value, item));
  if (isTreeNumber(value)) return type === "number" || (type === "integer" && Number.isInteger(Number(value.digits)));
  return type === (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);
}

/** Returns the path to the schema that holds the editable `enum`. For an array, that is `items`. */
export const getChoicesPath = (schema: JsonTree): string[] =>
  getTreeValue(schema, "type") === "array" && getTreeValue(schema, "enum") === undefined ? ["items"] : [];

export function supportsChoices(schema: JsonTree | undefined): boolean {
  const type = getTreeValue(schema, "type");
  return (
    isTreeObject(schema) &&
    (getTreeValue(schema, "enum") !== undefined || !["boolean", "array", "object"].includes(type as string))
  );
}

export const allowsType = (schema: JsonTree | undefined, type: string, rootSchema: JsonTree | undefined): boolean =>
  getTreeEntries(schema).every((entry) => getKeywordTypes(entry[0]) || isKeywordCompatible(entry, type, rootSchema));

/** Whether the keyword applies to `type` and accepts some value of that type. `rootSchema` resolves a `$ref`. */
function isKeywordCompatible([keyword, value]: TreeEntry, type: string, rootSchema: JsonTree | undefined): boolean {
  switch (keyword) {
    case "type":
      return [value]
        .flat()
        .some((item) => item === type || (NUMERIC_TYPES.includes(item) && NUMERIC_TYPES.includes(type)));
    case "enum":
      return getTreeItems(value).some((choice) => isOfType(choice, type));
    case "format":
      return NUMERIC_FORMAT.test(String(value)) ? NUMERIC_TYPES.includes(type) : type === "string";
    case "default":
      return value === null || isOfType(value, type);
    case "const":
      return isOfType(value, type);
    case "examples":
      return getTreeItems(value).every((example) => isOfType(example, type));
    case "anyOf":
    case "oneOf":
      return getTreeItems(value).some((branch) => allowsType(branch, type, rootSchema));
    case "allOf":
      return getTreeItems(value).every((branch) => allowsType(branch, type, rootSchema));
    case "$ref":
      // Resolves one level only, because references can form a cycle.
      return allowsType(getTreeValue(rootSchema, ...(parseRef(String(value)) ?? [""])), type, null);
    default:
      return getKeywordTypes(keyword)?.includes(type) ?? true;
  }
}

/** Converts a keyword's values between string and number to match `type`, preserving their characters. */
function convertKeywordValues([keyword, value]: TreeEntry, type: string): TreeEntry {
  const convertValue = (item: JsonTree) => {
    const text = formatChoice(item);
    return text === undefined ? item : parseChoice(text, { entries: [["type", type]] });
  };
  if (!TEXT_INPUT_TYPES.includes(type)) return [keyword, value];
  if (keyword === "const" || keyword === "default") return [keyword, convertValue(value)];
  return [keyword, /^(enum|examples)$/.test(keyword) && Array.isArray(value) ? value.map(convertValue) : value];
}

/** Partitions the keywords of `schema` and `savedKeywords` by whether they apply to `type`. */
function partitionKeywords(
  schema: JsonTree | undefined,
  savedKeywords: TreeEntry[],
  type: string | undefined,
  rootSchema: JsonTree | undefined,
) {
  const currentEntries = setTreeValue(schema, ["type"], type).entries;
  const activeSchema = { entries: [] as TreeEntry[] };
  const inactiveKeywords: TreeEntry[] = [];
  for (const originalEntry of [...currentEntries, ...savedKeywords]) {
    const entry = type ? convertKeywordValues(originalEntry, type) : originalEntry;
    // An editable `enum` is retained, so that the form can warn about values of the wrong type.
    const isEditableEnum =
      entry[0] === "enum" && TEXT_INPUT_TYPES.includes(type) && getTreeItems(entry[1]).some(formatChoice);
    const isActive = type
      ? isEditableEnum || isKeywordCompatible(entry, type, rootSchema)
      : currentEntries.includes(originalEntry);
    const isDuplicate = !currentEntries.includes(originalEntry) && getTreeValue(activeSchema, entry[0]) !== undefined;
    if (isActive && !isDuplicate) activeSchema.entries.push(entry);
    else inactiveKeywords.push(originalEntry);
  }
  return { activeSchema, inactiveKeywords };
}

const isScalarKeyword = ([keyword]: TreeEntry) =>
  /^(type|enum|const)$/.test(keyword) || getKeywordTypes(keyword)?.some((type) => SCALAR_TYPES.includes(type));

/** Converts between a scalar schema and an array of that scalar, moving `enum` and constraints to or from `items`. */
function convertScalarOrArray({ schema, inactiveKeywords }: TypedSchema, type: string | undefined): JsonTree {
  const [previousType, items] = [getTreeValue(schema, "type"), getTreeValue(schema, "items")];
  const entries = getTreeEntries(schema);
  const hasItems = getTreeValue({ entries: [...entries, ...inactiveKeywords] }, "items") !== undefined;
  if (type === "array" && !hasItems && (SCALAR_TYPES.includes(previousType) || getChoices(schema).some(formatChoice))) {
    const rest = entries.filter((entry) => entry[0] === "type" || !isScalarKeyword(entry));
    return setTreeValue({ entries: rest }, ["items"], { entries: entries.filter(isScalarKeyword) });
  }
  const isScalarArray =
    previousType === "array" &&
    isTreeObject(items) &&
    getTreeValue(items, "type") !== "object" &&
    items.entries.every(isScalarKeyword);
  if (!isScalarArray || type === "array") return schema;
  const rest = setTreeValue(schema, ["items"], undefined);
  return {
    entries: [...rest.entries, ...items.entries.filter(([keyword]) => getTreeValue(rest, keyword) === undefined)],
  };
}

/** Computes consecutive changes from the initial schema, because arrow keys select each intermediate type. */
export function setParameterType(
  parameter: BuilderParameter,
  type: string | undefined,
  rootSchema?: JsonTree,
): BuilderParameter {
  const { schema, inactiveKeywords = [], lastTypeChange, originalSchema = schema } = parameter;
  const isConsecutiveChange = lastTypeChange && JSON.stringify(lastTypeChange.to) === JSON.stringify(schema);
  const from = isConsecutiveChange ? lastTypeChange.from : { schema, inactiveKeywords };
  if (type === getTreeValue(from.schema, "type")) return { ...parameter, ...from, lastTypeChange: undefined };
  const result = partitionKeywords(convertScalarOrArray(from, type), from.inactiveKeywords, type, rootSchema);
  return {
    ...parameter,
    originalSchema,
    schema: result.activeSchema,
    inactiveKeywords: result.inactiveKeywords,
    lastTypeChange: { from, to: result.activeSchema },
  };
}

export function setItemType(
  parameter: BuilderParameter,
  type: string | undefined,
  rootSchema?: JsonTree,
): BuilderParameter {
  const { activeSchema, inactiveKeywords } = partitionKeywords(
    getTreeValue(parameter.schema, "items"),
    parameter.inactiveItemKeywords ?? [],
    type,
    rootSchema,
  );
  const schema = setTreeValue(parameter.schema, ["items"], activeSchema.entries.length > 0 ? activeSchema : undefined);
  return { ...parameter, schema, inactiveItemKeywords: inactiveKeywords };
}
