import type { DocumentKind } from "../diagnostics/document-kinds.ts";
import { isObject, type JsonObject } from "../json/value.ts";
import { normalizeIdentifier } from "../text/spelling.ts";
import { MANIFEST_FIELDS } from "./fields.ts";
import { MANIFEST_SHAPE, TOOL_SHAPE } from "./shapes.ts";

type OtherVariant = "notObject" | "plugin" | "singleTool" | "toolMap" | "pointer" | "noTools";

export type DocumentFormat =
  { kind: "other"; variant: OtherVariant } | { kind: Exclude<DocumentKind, "other">; variant?: "swagger" };

// These match keys after `normalizeIdentifier`.
const CARD_KEY = /^(serverinfo|(mcp)?protocolversions?|transports?|transporttype|remotes|packages|mcpserver)$/;
const PROTOCOL_KEY = /protocolversion/;
const CLIENT_KEY = /^(mcp|context)servers$/;
const SERVER_URL_KEY = /^((mcp|server|mcpserver|sse|remote|http|base|api)(endpoints?|url|uri)|endpoint)$/;
const LOOSE_URL_KEY = /^(url|endpoints)$/;
const SERVER_BLOCK_KEY = /^(mcp|server|servers|connection|remote)$/;
const SERVER_URL = /mcp|\bsse\b|rpc|\bwss?:/i;

const CARD: DocumentFormat = { kind: "mcp-server-card" };
const IN_PAGE: DocumentFormat = { kind: "in-page-tool-list" };
const MANIFEST: DocumentFormat = { kind: "manifest" };
const NEAR_DIALECT: DocumentFormat = { kind: "near-dialect" };

const toOtherFormat = (variant: OtherVariant): DocumentFormat => ({ kind: "other", variant });

/** Classifies a parsed JSON value. */
export function detectDocumentFormat(file: unknown): DocumentFormat {
  if (!isObject(file)) return toOtherFormat("notObject");
  const tools: unknown[] = Array.isArray(file.tools) ? file.tools : [];
  const hasTool = (predicate: (tool: JsonObject) => unknown) => tools.some((tool) => isObject(tool) && predicate(tool));
  if (hasTool(hasEndpoint)) {
    // A server card may also list URLs for its tools, but a valid manifest is never classified as another format.
    const isManifestShaped = file.name && hasTool((tool) => tool.endpoint && tool.inputSchema);
    if (!isManifestShaped && hasMcpMarker(file)) return CARD;
    return hasTool(usesDialectAlias) ? NEAR_DIALECT : MANIFEST;
  }

  const keys = Object.keys(file).map(normalizeIdentifier);
  if (typeof (file.openapi ?? file.swagger) === "string" && (file.paths || file.info))
    return file.openapi ? { kind: "openapi" } : { kind: "openapi", variant: "swagger" };
  const hasTools = tools.length > 0 || hasToolList(file.webmcp) || hasToolList(file.capabilities);
  if (hasTools && mentionsInPageApi(file) && !hasServerUrl(file) && !hasServerTransport(file)) return IN_PAGE;
  if (hasMcpMarker(file) || keys.some((key) => CARD_KEY.test(key) && !(hasTools && PROTOCOL_KEY.test(key))))
    return CARD;
  if (isClientConfiguration(file, keys)) return { kind: "client-configuration" };
  if (file.name_for_model || (isObject(file.api) && file.api.type === "openapi")) return toOtherFormat("plugin");
  if (file.tools === undefined && hasToolsUnderAlias(file)) return NEAR_DIALECT;
  if (file.tools === undefined && file.inputSchema) return toOtherFormat("singleTool");
  if (hasServerUrl(file) || file.capabilities || isObject(file.server)) return CARD;

  if (isObject(file.tools) && !file.tools.name) return toOtherFormat("toolMap");
  const hasHttpFields = file.auth || hasTool((tool) => tool.method);
  if (!hasHttpFields && tools.some((tool) => (isObject(tool) ? tool.name : typeof tool === "string"))) return IN_PAGE;
  if (file.tools !== undefined) return MANIFEST;
  if (keys.some((key) => /^(servercard|manifest|redirect|ref$)/.test(key.replace("$", "")))) {
    return toOtherFormat("pointer");
  }
  return hasMostlyManifestKeys(file) ? MANIFEST : toOtherFormat("noTools");
}

const hasOnlyAlias = (tool: JsonObject, name: "name" | "endpoint" | "inputSchema") =>
  tool[name] === undefined && TOOL_SHAPE.findAliases(tool, name).length > 0;

const hasEndpoint = (tool: JsonObject) => tool.endpoint !== undefined || hasOnlyAlias(tool, "endpoint");

const usesDialectAlias = (tool: JsonObject) => hasOnlyAlias(tool, "endpoint") || hasOnlyAlias(tool, "inputSchema");

/** Returns the top-level fields and those of the blocks that describe the server, with normalized keys. */
function getServerFields(file: JsonObject): [string, unknown][] {
  const getNormalizedEntries = (block: unknown) =>
    Object.entries(isObject(block) ? block : {}).map(([key, value]): [string, unknown] => [
      normalizeIdentifier(key),
      value,
    ]);
  const rootFields = getNormalizedEntries(file);
  // `servers` is excluded: it is a client configuration, which describes other servers.
  return [
    ...rootFields,
    ...rootFields.flatMap(([key, block]) =>
      /^(mcp|server|connection|remote)$/.test(key) ? getNormalizedEntries(block) : [],
    ),
  ];
}

const hasServerTransport = (file: JsonObject) =>
  getServerFields(file).some(
    ([key, value]) =>
      /^(transport|remotes|packages)/.test(key) &&
      /stdio|\bsse\b|streamable|mcp"|"http"/i.test(JSON.stringify(value)) &&
      !/webmcp/i.test(JSON.stringify(value)),
  );

/** Whether the file has a field that is specific to MCP, whose protocol versions are dates. */
const hasMcpMarker = (file: JsonObject) =>
  getServerFields(file).some(([key, value]) => {
    if (key === "serverinfo" || key === "remotes") return true;
    const pattern =
      key === "$schema"
        ? /server[.-](card|schema)/
        : PROTOCOL_KEY.test(key)
          ? /\d{4}-\d\d-\d\d/
          : key.startsWith("transport")
            ? /stdio|\bsse\b|streamable/i
            : undefined;
    return pattern?.test(JSON.stringify(value));
  });

const mentionsInPageApi = ({ tools, ...rest }: JsonObject) =>
  /web-?mcp|modelContext\b|\bin[- ](page|browser)\b/i.test(JSON.stringify(rest));

/** An array of servers beside `name` or `description` is a server descriptor, not a client configuration. */
function isClientConfiguration(file: JsonObject, keys: string[]): boolean {
  const servers = file.servers ?? (isObject(file.mcp) ? file.mcp.servers : undefined);
  if (keys.some((key) => CLIENT_KEY.test(key))) return true;
  if (file.tools !== undefined) return false;
  return (
    isObject(servers) ||
    (Array.isArray(servers) && !file.name && !file.description && servers.some((server) => server?.command))
  );
}

const hasToolList = (block: unknown) => isObject(block) && Array.isArray(block.tools);

/** Nameless `endpoints` are a server's transports, not tools. */
function hasToolsUnderAlias(file: JsonObject): boolean {
  const isTool = (item: unknown) =>
    isObject(item) && hasEndpoint(item) && (item.name || hasOnlyAlias(item, "name") || item.path);
  return MANIFEST_SHAPE.findAliases(file, "tools").some((key) => Array.isArray(file[key]) && file[key].some(isTool));
}

/** Whether the file declares one server URL. A plain `url` is often the home page, so its value is tested too. */
function hasServerUrl(file: JsonObject): boolean {
  return Object.entries(file).some(([rawKey, value]) => {
    const key = normalizeIdentifier(rawKey);
    if (LOOSE_URL_KEY.test(key)) return SERVER_URL.test(JSON.stringify(value).replace(/webmcp/gi, ""));
    if (!SERVER_BLOCK_KEY.test(key)) return SERVER_URL_KEY.test(key);
    if (Array.isArray(value)) return value.length > 0;
    if (!isObject(value)) return typeof value === "string" && value.includes("/");
    if (key === "servers") return true;
    const patterns = [CARD_KEY, SERVER_URL_KEY, LOOSE_URL_KEY, SERVER_BLOCK_KEY];
    return Object.keys(value).some((innerKey) =>
      patterns.some((pattern) => pattern.test(normalizeIdentifier(innerKey))),
    );
  });
}

function hasMostlyManifestKeys(file: JsonObject): boolean {
  const keys = Object.keys(file).filter((key) => key !== "$schema");
  const manifestKeys = keys.filter(
    (key) => Object.hasOwn(MANIFEST_FIELDS, key) || MANIFEST_SHAPE.suggestFieldName(key),
  );
  return manifestKeys.length * 3 >= keys.length * 2;
}
