// Parses a manifest's auth. This file imports nothing, because the generated server includes a copy of it.

type JsonObject = Record<string, unknown>;

/** `unknown` is auth that is misnamed, misplaced, incomplete or outside the convention. Never treat it as open access. */
export type Auth =
  | { kind: "none" | "unknown" }
  | { kind: "apiKey"; header: string }
  | { kind: "oauth2"; tokenUrl: string | undefined; scopes: string[] };

export const AUTH_TYPES = ["none", "apiKey", "oauth2"] as const;
export type AuthType = (typeof AUTH_TYPES)[number];

export const HEADER_NAME = /^[!#$%&'*+.^_`|~0-9A-Za-z-]+$/;
/** What other formats call the `auth` block. */
export const AUTH_SYNONYMS = ["authentication", "authorization", "security", "securitySchemes"];

/** The convention defines no `type` for OAuth2, so any spelling matches. It has no `i` flag, which JSON Schema lacks. */
export const OAUTH2_TYPE = /^(?:[Oo][Aa][Uu][Tt][Hh]|[Cc]lient[ _-]?[Cc]redentials$)(?![ _-]?1)/;
export const OTHER_OAUTH2_FLOW = /[Cc]ode|[Ii]mplicit|[Pp]assword|[Dd]evice|pkce|PKCE/;

const OAUTH2_SPELLINGS = { flow: ["flow", "granttype", "grant"], tokenUrl: ["tokenurl", "tokenendpoint", "tokenuri"] };
const AUTH_KEY =
  /^x?(?:(?:requires?|required|needs|bearer|basic)?(?:o?auth(?!or(?!i[sz])).*|a[uth]{2,4}s?|a.th|au.h|(?:security|apikey)(?:required|schemes?|definitions|types?|methods?|config|header)?|credentials|scopes|protected)|(?:requires?|needs)login|loginrequired)$/;
/** Keys whose values are user data, in which a key such as `auth` has no special meaning. */
const DATA_KEY = /^(?:auth|tools|param.*|.*(?:schema|examples?)|returns|responses?|input|output)$/;
/** Fast path: these keys are not tested against `AUTH_KEY`. */
const STANDARD_KEYS = new Set(["name", "description", "endpoint", "method", "inputSchema"]);
const CREDENTIAL_TERM = /auth(?!or\b)|api.?key|bearer|token|basic|scheme|session|login/i;
const OPEN_ACCESS = /^(?:none|no|public|open|anonymous|)$/i;

const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const normalizeKey = (name: string) => name.toLowerCase().replace(/[\s_-]/g, "");

/** Returns the auth type that `rawType` names, in any spelling. */
export function readAuthType(rawType: unknown): AuthType | undefined {
  if (typeof rawType !== "string") return undefined;
  return OAUTH2_TYPE.test(rawType) ? "oauth2" : AUTH_TYPES.find((type) => normalizeKey(type) === normalizeKey(rawType));
}

/** Returns the key of the field `name` in an OAuth2 block, in any spelling. */
export const findOAuth2Key = (block: JsonObject, name: keyof typeof OAUTH2_SPELLINGS): string | undefined =>
  block[name] === undefined
    ? Object.keys(block).find((key) => OAUTH2_SPELLINGS[name].includes(normalizeKey(key)))
    : name;

/** Returns the key whose value names an OAuth2 flow other than client credentials. */
export function findOtherFlowKey(block: JsonObject): string | undefined {
  const isOtherFlow = (name: unknown) => typeof name === "string" && OTHER_OAUTH2_FLOW.test(name);
  const flow = findOAuth2Key(block, "flow");
  const flowNames = !flow && isObject(block.flows) ? Object.keys(block.flows) : [];
  const flowKey = [flow, "type"].find((key) => key && isOtherFlow(block[key]));
  return flowKey ?? (flowNames.length > 0 && flowNames.every(isOtherFlow) ? "flows" : undefined);
}

function isOpenAccess(value: unknown): boolean {
  // In OpenAPI's form, an item's keys name the schemes that it needs.
  if (Array.isArray(value)) return value.every((item) => (isObject(item) ? item.type === "none" : isOpenAccess(item)));
  if (!isObject(value)) return !value || (typeof value === "string" && OPEN_ACCESS.test(value));
  return findCredentialKeys(value).length === 0;
}

/** Returns the keys of `block` that require credentials. A scheme name counts even without settings: `{"bearer": []}`. */
export const findCredentialKeys = (block: JsonObject): string[] =>
  Object.keys(block).filter((key) => {
    const value = block[key];
    const isSchemeName = typeof value === "object" && value && CREDENTIAL_TERM.test(key) && !/^schemes$/.test(key);
    return !/^(?:description|notes?|comment)$/.test(key) && (isSchemeName || !isOpenAccess(value));
  });

function declaresProtection(key: string, value: unknown, depth: number): boolean {
  if (AUTH_KEY.test(key) && typeof value !== "number") {
    // A `security` object is as often about contacts or rate limits.
    const isUnrelated = key === "security" && isObject(value) && !CREDENTIAL_TERM.test(JSON.stringify(value));
    return !isUnrelated && !isOpenAccess(value);
  }
  const entries = depth > 0 && isObject(value) && !DATA_KEY.test(key) ? Object.entries(value) : [];
  return entries.some(([childKey, item]) => declaresProtection(normalizeKey(childKey), item, depth - 1));
}

/** Returns the keys of `owner` that declare protection but that agents ignore. Searches `depth` nested objects at most. */
export function findMisplacedAuthKeys(owner: JsonObject, isTool = false, depth = 2): string[] {
  const keys = [];
  for (const key in owner) {
    if (
      !STANDARD_KEYS.has(key) &&
      (key !== "auth" || isTool) &&
      declaresProtection(normalizeKey(key), owner[key], depth)
    )
      keys.push(key);
  }
  return keys;
}

function readOAuth2(block: JsonObject): Auth {
  if (findOtherFlowKey(block)) return { kind: "unknown" };
  const tokenUrl = block[findOAuth2Key(block, "tokenUrl") ?? "tokenUrl"];
  const { scopes } = block;
  const names = typeof scopes === "string" ? scopes.split(/\s+/) : isObject(scopes) ? Object.keys(scopes) : scopes;
  return {
    kind: "oauth2",
    tokenUrl: typeof tokenUrl === "string" && tokenUrl ? tokenUrl : undefined,
    scopes: Array.isArray(names) ? names.filter((name) => name && typeof name === "string") : [],
  };
}

/** Accepts any parsed JSON value, including an incomplete manifest. */
export function readAuth(manifest: unknown): Auth {
  if (!isObject(manifest)) return { kind: "unknown" };
  const { auth: block, tools } = manifest;
  if (block === undefined || (isObject(block) && block.type === "none" && isOpenAccess(block))) {
    const isMisnamed = block === undefined && AUTH_SYNONYMS.some((key) => manifest[key] !== undefined);
    const hasProtectedTool =
      Array.isArray(tools) && tools.some((tool) => isObject(tool) && findMisplacedAuthKeys(tool, true).length);
    return { kind: isMisnamed || hasProtectedTool || findMisplacedAuthKeys(manifest).length > 0 ? "unknown" : "none" };
  }
  if (!isObject(block)) return { kind: "unknown" };
  const type = readAuthType(block.type);
  if (type === "oauth2") return readOAuth2(block);
  const header = typeof block.name === "string" ? block.name : "";
  const isApiKey = type === "apiKey" && block.in === "header" && HEADER_NAME.test(header);
  return isApiKey ? { kind: "apiKey", header } : { kind: "unknown" };
}
