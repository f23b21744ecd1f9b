// Determines whether a URL under an alias of `endpoint` is an endpoint, and on which host.

import { HTTP_METHODS, readMethod } from "../http/methods.ts";
import { hasRequestBody } from "../http/request.ts";
import { getChildNode, isObject, isObjectNode, type JsonNode, type JsonObject } from "../json/value.ts";
import { normalizeIdentifier } from "../text/spelling.ts";

/** Why an alias cannot be renamed to `endpoint` with certainty. */
export interface EndpointAmbiguity {
  code: "notUrl" | "ambiguousBase" | "pageUrl" | "noMethod";
  baseUrl?: string;
}

/** The method in an endpoint such as `GET /orders`. */
export const METHOD_PREFIX = new RegExp(`^(${HTTP_METHODS.join("|")}) +(?=/|https?:)`, "i");

// These match keys after `normalizeIdentifier`.
const BASE_KEY =
  /^(?:(?:api|rest|http)?base(?:ur[il]|path|endpoint)?|(?:api|server)(?:url|root|host|endpoint)?|host|endpoint)$/;
const BLOCK_KEY = /^(?:api|rest|http|servers?|service|backend|transport|config|configuration|settings)$/;
/** The URL of an API description or of an MCP server is not a base URL. */
const NON_BASE_URL = /\.(?:json|ya?ml)$|\/(?:mcp|sse)\/?$/;

const API_URL = /\b(?:api|rest|rpc|mcp|v\d+|json|functions|webhooks?)\b/i;
const PAGE_URL = /#|\.html?(?:$|\?)/;
const PAGE_WORDS = /text\/html|form-urlencoded|form-data|\bHTML\b|\b(?:opens?|navigates?|redirects?)\b|\bform\b/i;

const baseUrlCache = new WeakMap<object, JsonNode | undefined>();

/** Finds a dialect's base URL, such as `base_url` or `server.url`. The convention has none. */
export function findBaseUrl(manifest: JsonNode): JsonNode | undefined {
  const searchValue = (owner: JsonNode, isBlock: boolean): JsonNode | undefined => {
    if (Array.isArray(owner.value)) return searchValue(getChildNode(owner, 0), isBlock);
    if (!isObjectNode(owner)) return undefined;
    for (const [rawKey, value] of Object.entries(owner.value)) {
      const key = normalizeIdentifier(rawKey);
      const isUrl = typeof value === "string" && /^(?:https?:\/\/|\/\w|[\w-]{1,63}\.[\w.-]{2,200}$)/.test(value);
      const isBase = isUrl && (BASE_KEY.test(key) || (key === "url" && (isBlock || /\/(?:api|v\d)\b/.test(value))));
      if (isBase && !NON_BASE_URL.test(value)) return getChildNode(owner, rawKey);
      const nested = !isBlock && BLOCK_KEY.test(key) && searchValue(getChildNode(owner, rawKey), true);
      if (nested) return nested;
    }
    return undefined;
  };
  const file = manifest.value as object;
  if (!baseUrlCache.has(file)) baseUrlCache.set(file, searchValue(manifest, false));
  return baseUrlCache.get(file);
}

const BASE_CANDIDATE_KEY = /^(?:api|rest|http)?(?:base|root|origin$|domain|host|(?:path|url)?prefix|server)/;
const baseCandidateCache = new WeakMap<object, string[]>();

/** Returns each string in `owner` or in its direct children that could be a base URL. An ambiguous one prevents a fix. */
function findBaseCandidates(owner: JsonObject): string[] {
  const candidates: string[] = [];
  const searchValue = (value: unknown, isUnderBaseKey: boolean, depth: number): void => {
    if (typeof value === "string") {
      if (isUnderBaseKey && /^[^\s./{$]*[./{$]\S*$/.test(value) && !NON_BASE_URL.test(value)) candidates.push(value);
    } else if (Array.isArray(value)) {
      if (isUnderBaseKey) for (const item of value) searchValue(item, true, depth);
    } else if (isObject(value) && depth <= 1) {
      for (const key in value) {
        searchValue(
          value[key],
          BASE_CANDIDATE_KEY.test(normalizeIdentifier(key)) || (isUnderBaseKey && key === "url"),
          depth + 1,
        );
      }
    }
  };
  searchValue(owner, false, 0);
  return candidates;
}

function getManifestBaseCandidates(manifest: JsonObject): string[] {
  if (!baseCandidateCache.has(manifest)) baseCandidateCache.set(manifest, findBaseCandidates(manifest));
  return baseCandidateCache.get(manifest) ?? [];
}

/** Returns the origin of a base URL that has no path, for which every way of joining a path gives the same URL. */
export const getBareOrigin = ({ value }: JsonNode): string | undefined =>
  /^(https:\/\/[^/?#@]+)\/?$/i.exec(value as string)?.[1];

/** Returns a tool's method from any of the fields that dialects use for it. */
export const findDeclaredMethod = (tool: JsonObject): unknown =>
  tool.method ??
  tool.http_method ??
  tool.httpMethod ??
  tool.verb ??
  /^([A-Za-z]+) /.exec([tool.endpoint, tool.url, tool.path].find((field) => typeof field === "string") ?? "")?.[1];

/** Returns the `endpoint` that a tool's `url` or `path` is equivalent to, or the reason why that is ambiguous. */
export function readEndpointAlias({ value, key, parent }: JsonNode): string | EndpointAmbiguity {
  const [tool, manifest] = [parent?.value, parent?.parent?.parent];
  if (typeof value !== "string" || !isObject(tool) || !manifest) return { code: "notUrl" };

  const isRelative = !/^(?:\w+ )?https?:/.test(value);
  const base = isRelative ? findBaseUrl(manifest) : undefined;
  const origin = base && /^\/(?![/\\])/.test(value) && getBareOrigin(base);
  const candidates = isRelative
    ? [base?.value, ...findBaseCandidates(tool), ...getManifestBaseCandidates(manifest.value as JsonObject)]
    : [];
  const ambiguousBase = candidates.find(
    (candidate) => candidate !== undefined && !(origin && candidate === base.value),
  );
  if (ambiguousBase) return { code: "ambiguousBase", baseUrl: ambiguousBase as string };
  const endpoint = (origin || "") + value;

  const declaredMethod = findDeclaredMethod(tool);
  const method = declaredMethod === undefined ? undefined : readMethod(declaredMethod);
  const toolText = Object.values(tool)
    .filter((field) => typeof field === "string")
    .join("\n");
  const looksLikeApi = API_URL.test(endpoint) || /json/i.test(toolText);
  // A form also posts to a page, so a method with a body counts only with a schema or a key such as `path` or `route`.
  const hasSchema = Object.values(tool).some((field) => isObject(field) && field.type === "object");
  const acceptsJson =
    method &&
    hasRequestBody(method) &&
    (hasSchema || /^(?:path|route|endpoint|api)/.test(`${key}`)) &&
    !PAGE_WORDS.test(toolText);
  const isPage = key === "page_url" || PAGE_URL.test(value) || !(looksLikeApi || acceptsJson);
  if (isPage || /text\/html|form-(?:urlencoded|data)/.test(toolText)) return { code: "pageUrl" };
  return method ? endpoint : { code: "noMethod" };
}
