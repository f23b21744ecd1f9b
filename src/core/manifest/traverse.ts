import type { Emit } from "../diagnostics/run-rules.ts";
import { readMethod } from "../http/methods.ts";
import { resolveUrl } from "../http/url.ts";
import { getChildNode, isObjectNode, type JsonNode, type JsonObject } from "../json/value.ts";
import { findOAuth2Key, findOtherFlowKey, readAuth, readAuthType } from "./auth.ts";
import type { ManifestEvents, ManifestModel } from "./events.ts";
import type { Field, Fields } from "./fields.ts";
import { getUsableNode, matchField } from "./match-field.ts";
import type { ParsedDocument } from "./parse.ts";
import type { Secret } from "./secrets.ts";
import { API_KEY_SHAPE, AUTH_SHAPE, createParametersFix, MANIFEST_SHAPE, type Shape, TOOL_SHAPE } from "./shapes.ts";
import { traverseDefinition } from "./traverse-definition.ts";

export interface TraversalOptions {
  /** The URL that served the document. */
  servedFrom?: string | undefined;
  /** The result of `findSecrets`. A caller that needs only fixes omits it, which saves the scan. */
  secrets?: Secret[];
}

type FieldNode<Definition extends Field> = JsonNode<
  { string: string; object: JsonObject; array: unknown[] }[Definition["type"]]
>;

/** The single traversal that all manifest rules share. */
export function traverseDocument(
  document: ParsedDocument,
  emit: Emit<ManifestEvents>,
  { servedFrom, secrets = [] }: TraversalOptions,
): void {
  const { kind, text, root, recoveredErrors = [], fatalError: error } = document;
  for (const error of recoveredErrors) emit("recoveredError", { error, document });
  if (error) emit("fatalError", { error, token: text.slice(error.offset, error.offset + error.length), document });
  emit("document", document);
  if (root && isObjectNode(root) && (kind === "manifest" || kind === "near-dialect")) {
    traverseManifest(root, servedFrom ? resolveUrl(servedFrom) : undefined, emit);
    emit("manifestEnd", document);
  }
  for (const secret of secrets) emit("secret", secret);
}

/** Returns the nodes of the fields whose values can be traversed further. */
function traverseFields<Definitions extends Fields>(
  node: JsonNode<JsonObject>,
  shape: Shape<Definitions>,
  emit: Emit<ManifestEvents>,
) {
  const nodes: Record<string, JsonNode | undefined> = {};
  for (const field of shape.fields) {
    const match = matchField(node, shape, field);
    emit("field", match);
    nodes[field.name] = getUsableNode(match);
  }
  emit("object", { node, shape });
  return nodes as { [Name in keyof Definitions]?: FieldNode<Definitions[Name]> };
}

function traverseManifest(node: JsonNode<JsonObject>, url: URL | undefined, emit: Emit<ManifestEvents>): void {
  const { version, tools, auth } = traverseFields(node, MANIFEST_SHAPE, emit);
  const authKind = readAuth(node.value).kind;
  const manifest = { node, version, tools, url, authKind, isProtected: authKind === "apiKey" || authKind === "oauth2" };
  if (auth) traverseAuth(auth, manifest, emit);
  emit("manifest", manifest);
  tools?.value.forEach((_, index) => {
    const tool = getChildNode(tools, index);
    if (isObjectNode(tool)) traverseTool(tool, manifest, emit);
  });
}

function traverseAuth(node: JsonNode<JsonObject>, manifest: ManifestModel, emit: Emit<ManifestEvents>): void {
  const { type } = traverseFields(node, AUTH_SHAPE, emit);
  if (!type) return;
  const authType = readAuthType(type.value);
  emit("auth", { node, type, authType });
  if (authType === "apiKey") emit("apiKey", traverseFields(node, API_KEY_SHAPE, emit));
  if (authType !== "oauth2") return;
  const [flow, tokenUrl, otherFlow] = [
    findOAuth2Key(node.value, "flow"),
    findOAuth2Key(node.value, "tokenUrl"),
    findOtherFlowKey(node.value),
  ].map((key) => (key ? getChildNode(node, key) : undefined));
  emit("oauth2", { node, type, flow, tokenUrl, otherFlow, manifest });
}

function traverseTool(node: JsonNode<JsonObject>, manifest: ManifestModel, emit: Emit<ManifestEvents>): void {
  const fields = traverseFields(node, TOOL_SHAPE, emit);
  const { name, endpoint, method, inputSchema } = fields;
  const mayBeParameterMap =
    inputSchema && inputSchema.value.type !== "object" && Object.keys(inputSchema.value).length > 0;
  traverseDefinition(fields, emit, mayBeParameterMap ? createParametersFix(inputSchema) : undefined);

  const tool = {
    node,
    name,
    endpoint,
    method,
    inputSchema,
    httpMethod: method ? readMethod(method.value) : "POST",
    manifest,
  } as const;
  if (endpoint) {
    const host = /^https:\/\/[^/\\\s]/i.test(endpoint.value) ? resolveUrl(endpoint.value)?.host : undefined;
    emit("endpoint", { node: endpoint, host, tool });
  }
  emit("tool", tool);
}
