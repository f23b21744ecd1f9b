// Converts the parameter lists of other dialects to an equivalent JSON Schema.

import { KEYWORDS } from "../../generated/meta-schemas.js";
import type { HttpMethod } from "../http/methods.ts";
import { hasRequestBody } from "../http/request.ts";
import {
  createTreeObject,
  getTreeEntries,
  getTreeString,
  getTreeValue,
  isTreeObject,
  type JsonTree,
  setTreeValue,
  type TreeEntry,
  type TreeObject,
  toPlainValue,
} from "../json/tree.ts";
import { normalizeIdentifier } from "../text/spelling.ts";
import { isValidKeywordValue, readType } from "./meta-schema.ts";

/** A type with optional text after it: `string`, `string?`, `integer (optional)`, `string, required: a city`. */
const TYPE_SHORTHAND = /^(\w+)(\?$|$|\s*[(,:–—]|\s+-\s)/;
/** Keys that group parameters by their location in the request, which one schema cannot express. */
const PARAMETER_LOCATIONS = ["query", "body", "path", "headers"];

/** Other dialects' names for schema keywords, after `normalizeIdentifier`. */
const KEYWORD_BY_SYNONYM = new Map([
  ...["location", "paramtype"].map((word) => [word, "in"] as const),
  ...["options", "values", "choices", "allowedvalues"].map((word) => [word, "enum"] as const),
  ["isrequired", "required"],
  ["desc", "description"],
]);
const LIMIT_KEY = /^(?:min|max)$/;
const PARAMETER_NAME = /^[\p{L}\p{N}_$][\p{L}\p{N}_.$-]*$/u;

/** Converts `parameter` to schema keywords. Returns undefined if one of its keys has no equivalent. */
function toParameterSchema(parameter: JsonTree): TreeObject | undefined {
  const declaredType = getTreeString(getTreeValue(parameter, "type"));
  const itemType = readType(/^(\w+)\[\]$/.exec(declaredType)?.[1]);
  const isNumber = /^(?:number|integer)$/.test(readType(declaredType) ?? "");
  const entries = getTreeEntries(parameter).flatMap(([key, value]): TreeEntry[] => {
    const keyword =
      KEYWORD_BY_SYNONYM.get(normalizeIdentifier(key)) ?? (isNumber && LIMIT_KEY.test(key) ? `${key}imum` : key);
    if (keyword === "type" && itemType)
      return [
        ["type", "array"],
        ["items", createTreeObject({ type: itemType })],
      ];
    if (keyword === "type" && declaredType === "enum") return [];
    if (keyword === "optional" && typeof value === "boolean") return [["required", !value]];
    if (keyword === "required" && (value === "true" || value === "false")) return [[keyword, value === "true"]];
    return [[keyword, value]];
  });
  const keys = new Set(entries.map(([key]) => key));
  const isSupportedKey = (key: string) => KEYWORDS.includes(key) || /^(?:in|example|x-.*)$/.test(key);
  const isUnambiguous =
    keys.size === entries.length && [...keys].every(isSupportedKey) && (declaredType !== "enum" || keys.has("enum"));
  return isUnambiguous ? (hoistRequiredFlags({ entries }) as TreeObject) : undefined;
}

/** `pathNames` are the placeholders in the tool's URL. Returns undefined if any parameter is ambiguous. */
export function toInputSchema(
  declared: JsonTree,
  method: HttpMethod | undefined,
  pathNames: string[],
): JsonTree | undefined {
  const defaultLocation = method && hasRequestBody(method) ? "body" : "query";
  const entries: TreeEntry[] = [];
  for (const parameter of (Array.isArray(declared)
    ? declared.map(parseParameterItem)
    : parseParameterMap(declared)) ?? [undefined]) {
    const schema = parameter && PARAMETER_NAME.test(parameter[0]) && toParameterSchema(parameter[1]);
    if (!schema) return undefined;
    if (
      ![pathNames.includes(parameter[0]) ? "path" : defaultLocation, ""].includes(
        getTreeString(getTreeValue(schema, "in")),
      )
    )
      return undefined;
    entries.push([parameter[0], setTreeValue(schema, ["in"], undefined)]);
  }
  if (new Set(entries.map(([name]) => name)).size < entries.length) return undefined;
  return hoistRequiredFlags(createTreeObject({ type: "object", properties: { entries } }));
}

/** Moves `"required": true` from the parameters of `schema` to its `required` array. */
export function hoistRequiredFlags(schema: JsonTree): JsonTree {
  const getRequiredFlag = (parameter: JsonTree) => getTreeValue(parameter, "required");
  const parameters = getTreeEntries(getTreeValue(schema, "properties"));
  const declared = getTreeValue(schema, "required") ?? [];
  if (!Array.isArray(declared) || !parameters.some(([, parameter]) => typeof getRequiredFlag(parameter) === "boolean"))
    return schema;
  const names = parameters.filter(([, parameter]) => getRequiredFlag(parameter) === true).map(([name]) => name);
  const entries = parameters.map(
    ([name, parameter]): TreeEntry => [
      name,
      typeof getRequiredFlag(parameter) === "boolean" ? setTreeValue(parameter, ["required"], undefined) : parameter,
    ],
  );
  return setTreeValue(
    setTreeValue(schema, ["properties"], { entries }),
    ["required"],
    [...new Set([...declared, ...names])],
  );
}

/** `"q"`, `{"name": "q", "type": "string"}`, or OpenAPI's form, where the keywords are in `schema`. */
function parseParameterItem(item: JsonTree): TreeEntry | undefined {
  if (typeof item === "string") return /^[\w.-]+$/.test(item) ? [item, createTreeObject({})] : undefined;
  const name = getTreeString(getTreeValue(item, "name"));
  const entries = getTreeEntries(item).flatMap(([key, value]): TreeEntry[] =>
    key === "name" ? [] : key === "schema" && isTreeObject(value) ? value.entries : [[key, value]],
  );
  return name && new Map(entries).size === entries.length ? [name, { entries }] : undefined;
}

/** `{"q": {"type": "string"}}`, or `{"q": "string"}`. */
function parseParameterMap(map: JsonTree): (TreeEntry | undefined)[] | undefined {
  if (!isTreeObject(map)) return undefined;
  // A map whose keys are all keywords may already be a schema, such as that of an array.
  const couldBeSchema =
    map.entries.every(([name]) => KEYWORDS.includes(name)) &&
    map.entries.some(([name, value]) => typeof value === "string" || isValidKeywordValue(name, toPlainValue(value)));
  if (couldBeSchema) return undefined;
  return map.entries.map(([name, value]) => {
    const schema = typeof value === "string" ? parseShorthand(value) : value;
    const isGroup = PARAMETER_LOCATIONS.includes(name) && getTreeValue(schema, "properties") !== undefined;
    const hasSchemaKeyword = ["type", "description", "enum"].some(
      (key) => getTreeValue(schema, key) !== undefined && !isTreeObject(getTreeValue(schema, key)),
    );
    return schema && hasSchemaKeyword && !isGroup ? [name, schema] : undefined;
  });
}

/** Returns undefined for up to two words that name no type, since they may be an example or a constant. */
function parseShorthand(shorthand: string): TreeObject | undefined {
  const [, typeName = "", separator = ""] = TYPE_SHORTHAND.exec(shorthand) ?? [];
  const type = readType(typeName);
  const requirement =
    /(?:^|[(,.:;–—-])\s*(required|optional)\s*(?:$|[).,:;–—-])/i.exec(shorthand)?.[1]?.toLowerCase() ??
    (separator === "?" && "optional");
  // A conditional requirement, such as "required unless a city is given", has no equivalent.
  if (!requirement && /\brequired\b/i.test(shorthand)) return undefined;
  const requiredFlag = requirement && { required: requirement === "required" };
  if (!type)
    return shorthand.trim().split(/\s+/).length > 2
      ? createTreeObject({ description: shorthand, ...requiredFlag })
      : undefined;
  const hasDescription = !/^\w+\W*(?:(?:required|optional)\W*)?$/i.test(shorthand);
  return createTreeObject({ type, ...(hasDescription && { description: shorthand }), ...requiredFlag });
}
