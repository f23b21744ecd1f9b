// The aliases that other dialects use for the convention's fields, and when renaming one keeps its meaning.

import { readMethod } from "../http/methods.ts";
import { ENDPOINT_PLACEHOLDER, hasRequestBody } from "../http/request.ts";
import { replaceWith, type SourceTransform } from "../json/fix.ts";
import { createFormatPreservingFix } from "../json/restyle.ts";
import { type JsonTree, toTree } from "../json/tree.ts";
import { isObject, type JsonNode, type JsonObject } from "../json/value.ts";
import { createSpellChecker, normalizeIdentifier } from "../text/spelling.ts";
import { AUTH_SYNONYMS, readAuth } from "./auth.ts";
import { type EndpointAmbiguity, findDeclaredMethod, readEndpointAlias } from "./endpoint-aliases.ts";
import { API_KEY_FIELDS, AUTH_FIELDS, type Field, type Fields, MANIFEST_FIELDS, TOOL_FIELDS } from "./fields.ts";
import { toInputSchema } from "./parameters.ts";

/** How the value under an alias relates to the field. */
export interface AliasResolution {
  code:
    | "sameType"
    | "otherType"
    | "formatVersion"
    | "unknownAuth"
    | "parameterList"
    | "relativeUrl"
    | EndpointAmbiguity["code"];
  /** Whether renaming the key keeps the meaning, once `transform` is applied to the value. */
  isEquivalent?: boolean;
  transform?: SourceTransform | undefined;
  baseUrl?: string;
}

interface AliasOptions {
  synonyms?: string[];
  /** Returns undefined if the value's type alone determines the resolution. */
  resolveAlias?: (node: JsonNode) => AliasResolution | undefined;
}

export type ShapeField = Field & { name: string; resolveAlias: AliasOptions["resolveAlias"] };

export interface Shape<Definitions extends Fields = Fields> {
  /** The subject of messages about the object. */
  label: string;
  fields: ShapeField[];
  /** Returns the field name of which `key` is a misspelling. */
  suggestFieldName(key: string): string | undefined;
  /** Returns the keys of `object` that may be aliases of the field `name`, most likely first. */
  findAliases(object: JsonObject, name: keyof Definitions & string): string[];
}

function createShape<Definitions extends Fields>(
  label: string,
  fields: Definitions,
  aliasOptions: Partial<Record<keyof Definitions, AliasOptions>>,
): Shape<Definitions> {
  const suggestSpelling = createSpellChecker(Object.keys(fields));
  const suggestFieldName = (key: string) => (Object.hasOwn(fields, key) ? undefined : suggestSpelling(key));
  return {
    label,
    fields: Object.entries(fields).map(([name, { required, type, rule }]) => ({
      name,
      required,
      type,
      rule,
      resolveAlias: aliasOptions[name]?.resolveAlias,
    })),
    suggestFieldName,
    findAliases(object, name) {
      const keys = Object.keys(object).filter((key) => suggestFieldName(key) === name);
      for (const synonym of aliasOptions[name]?.synonyms ?? []) if (object[synonym] !== undefined) keys.push(synonym);
      return keys;
    },
  };
}

function resolveEndpointAlias(node: JsonNode): AliasResolution | undefined {
  if (TOOL_SHAPE.suggestFieldName(`${node.key}`) && typeof node.value === "string") return undefined;
  const endpoint = readEndpointAlias(node);
  if (typeof endpoint !== "string") return endpoint;
  return endpoint === node.value
    ? undefined
    : { code: "relativeUrl", isEquivalent: true, transform: replaceWith(endpoint) };
}

const ARGUMENTS_KEY =
  /^(?:required|optional|(?:request)?body|query|path(?=param))(?:param(?:eter)?s|args|fields|schema)?$/;

const isObjectSchema = (value: unknown) => isObject(value) && (value.type === "object" || isObject(value.properties));

/** Returns the transform from an array or map of parameters to a schema, or undefined if that is ambiguous. */
export function createParametersFix({ value, key, parent }: JsonNode): SourceTransform | undefined {
  if (typeof value !== "object" || isObjectSchema(value)) return undefined;
  const tool = parent?.value as JsonObject;
  const method = readMethod(findDeclaredMethod(tool));
  // No fix if another key also declares arguments, or if these are query parameters of a method with a body.
  const isPartial = Object.keys(tool).some(
    (otherKey) => otherKey !== key && ARGUMENTS_KEY.test(normalizeIdentifier(otherKey)),
  );
  if (isPartial || (/^query/i.test(`${key}`) && method && hasRequestBody(method))) return undefined;
  const url = `${tool.endpoint ?? tool.url ?? tool.path}`;
  const pathNames = [...url.matchAll(ENDPOINT_PLACEHOLDER)].map(([, braced, bare]) => braced ?? bare ?? "");
  const convertParameters = (tree: JsonTree) => toInputSchema(tree, method, pathNames);
  return convertParameters(toTree(value)) ? createFormatPreservingFix(convertParameters) : undefined;
}

function resolveInputSchemaAlias(node: JsonNode): AliasResolution | undefined {
  if (isObjectSchema(node.value)) return undefined;
  const transform = createParametersFix(node);
  return { code: "parameterList", isEquivalent: Boolean(transform), transform };
}

export const MANIFEST_SHAPE = createShape("The manifest", MANIFEST_FIELDS, {
  name: { synonyms: ["title", "site_name", "siteName", "display_name", "displayName", "name_for_human"] },
  description: { synonyms: ["summary", "desc", "description_for_model", "description_for_human"] },
  version: {
    synonyms: ["schema_version", "schemaVersion", "spec_version", "specVersion", "mcp_version", "mcpVersion"],
    resolveAlias: ({ key }) => (/^(schema|spec|mcp)/.test(`${key}`) ? { code: "formatVersion" } : undefined),
  },
  tools: {
    synonyms: ["actions", "functions", "endpoints", "operations", "mcpTools", "mcp_tools"],
  },
  auth: {
    synonyms: AUTH_SYNONYMS,
    resolveAlias: ({ value }) => (readAuth({ auth: value }).kind === "unknown" ? { code: "unknownAuth" } : undefined),
  },
});

export const TOOL_SHAPE: Shape<typeof TOOL_FIELDS> = createShape("This tool", TOOL_FIELDS, {
  name: { synonyms: ["id", "tool", "tool_name", "toolName", "operationId"] },
  description: { synonyms: ["summary", "desc"] },
  endpoint: {
    synonyms: [
      "url",
      "path",
      "uri",
      "href",
      "route",
      "endpoint_url",
      "endpointUrl",
      "api_url",
      "urlTemplate",
      "page_url",
    ],
    resolveAlias: resolveEndpointAlias,
  },
  method: {
    synonyms: ["http_method", "httpMethod", "verb"],
  },
  inputSchema: {
    synonyms: [
      "parameters",
      "params",
      "input",
      "inputs",
      "schema",
      "arguments",
      "args",
      "input_parameters",
      "query_params",
      "queryParams",
    ],
    resolveAlias: resolveInputSchemaAlias,
  },
});

export const AUTH_SHAPE = createShape("`auth`", AUTH_FIELDS, { type: { synonyms: ["scheme", "method"] } });

export const API_KEY_SHAPE = createShape("`auth`", API_KEY_FIELDS, {
  in: { synonyms: ["location"] },
  name: { synonyms: ["header", "header_name", "headerName"] },
});
