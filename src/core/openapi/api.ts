// Converts operations of an OpenAPI 3 document to a manifest, for the builder.
import { getRouteTarget } from "../http/route-target.ts";
import type { JsonObject } from "../json/value.ts";
import { MANIFEST_FIELDS } from "../manifest/fields.ts";
import { convertAuth } from "./auth.ts";
import { type AddNote, readDocument, toArray, toObject, toTrimmedString } from "./document.ts";
import { listOperations, type Operation } from "./operations.ts";
import { convertOperation } from "./tool.ts";

export interface OpenApiImport {
  title: string;
  operations: Operation[];
  /** The endpoints' prefix, from the document's `servers`. */
  base: string;
  convert(selected: Operation[], base: string): Conversion;
}

export interface Conversion {
  manifest: JsonObject & { tools: JsonObject[] };
  /** Each change or omission, with the names of the tools that it affects. */
  notes: Map<string, Set<string>>;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

/** A loopback or relative server URL means the site itself, so its base is a path. */
function getBaseUrl(servers: unknown): string | undefined {
  const bases = toArray(servers).map((server) => {
    const { url, variables } = toObject(server);
    const getDefault = (match: string, name: string) => String(toObject(toObject(variables)[name]).default ?? match);
    const serverUrl = toTrimmedString(url)
      .replace(/\{([^{}]+)\}/g, getDefault)
      .replace(/^\/\//, "https://")
      .replace(/\/+$/, "");
    if (!/^https?:/i.test(serverUrl) || !URL.canParse(serverUrl)) return serverUrl.replace(/^\.?\/?(?=.)/, "/");
    const { hostname, pathname } = new URL(serverUrl);
    return LOOPBACK.test(hostname) ? pathname.replace(/\/$/, "") : serverUrl;
  });
  return bases.find((base) => !/^https?:/i.test(base)) ?? bases.find((base) => /^https:/i.test(base)) ?? bases[0];
}

function convertVersion(source: unknown, addNote: AddNote): string {
  const unprefixed = String(source).replace(/^v/i, "");
  const version = [unprefixed, `${unprefixed}.0`, `${unprefixed}.0.0`].find((candidate) =>
    MANIFEST_FIELDS.version.pattern.test(candidate),
  );
  if (!version && source !== undefined)
    addNote(`The version \`${source}\` is not a semantic version, so it becomes 1.0.0.`);
  if (version && version !== source) addNote(`The version \`${source}\` becomes ${version}.`);
  return version ?? "1.0.0";
}

/** Returns undefined if `text` is not OpenAPI, and throws if it is unusable. */
export function readOpenApi(text: string): OpenApiImport | undefined {
  const document = readDocument(text);
  if (!document) return undefined;
  const info = toObject(document.info);
  const title = toTrimmedString(info.title);
  const generalNotes: string[] = [];
  const operations = listOperations(document, (message) => generalNotes.push(message));
  if (operations.length === 0) {
    throw new Error(["This OpenAPI document has no operations to call.", ...generalNotes.slice(0, 1)].join(" "));
  }

  // The picker converts the whole selection on each change, so each operation's result is cached.
  const cache = new Map<Operation, { tool?: ReturnType<typeof convertOperation>; messages: string[] }>();
  function convertCached(operation: Operation) {
    let result = cache.get(operation);
    if (result) return result;
    const messages: string[] = [];
    try {
      result = {
        tool: convertOperation(document as JsonObject, operation, (message) => messages.push(message)),
        messages,
      };
    } catch (error) {
      result = { messages: [`Not imported. ${(error as Error).message}`] };
    }
    cache.set(operation, result);
    return result;
  }

  function convert(selected: Operation[], base: string): Conversion {
    const notes: Conversion["notes"] = new Map();
    const addNote = (message: string, toolName?: string) => {
      const names = notes.get(message) ?? new Set();
      notes.set(message, toolName ? names.add(toolName) : names);
    };
    const prefix = base.trim().replace(/\/+$/, "");
    const tools = selected.flatMap((operation) => {
      const { tool, messages } = convertCached(operation);
      const operationBase = getBaseUrl(operation.fields.servers);
      for (const message of messages) addNote(message, operation.name);
      if (tool && operationBase !== undefined)
        addNote(`It keeps its own server, \`${operationBase || "/"}\`.`, operation.name);
      return tool ? [{ ...tool, endpoint: (operationBase ?? prefix) + tool.endpoint }] : [];
    });
    const toolNameByRoute = new Map<string, string>();
    for (const { name, method, endpoint } of tools) {
      const route = `${method} ${getRouteTarget(endpoint)}`;
      const duplicateName = toolNameByRoute.get(route);
      if (duplicateName)
        addNote(
          `It has the method and endpoint of \`${duplicateName}\`. Import only one, or change an endpoint.`,
          name,
        );
      else toolNameByRoute.set(route, name);
    }
    for (const message of generalNotes) addNote(message);
    const manifest = {
      name: title,
      description: toTrimmedString(info.summary) || toTrimmedString(info.description).split(/\n\s*\n/)[0] || title,
      version: convertVersion(info.version, addNote),
      auth: convertAuth(document as JsonObject, selected, prefix, addNote),
      tools,
    };
    return { manifest, notes };
  }
  return { title, operations, base: getBaseUrl(document.servers) ?? "", convert };
}
