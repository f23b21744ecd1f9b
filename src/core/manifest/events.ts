import type { HttpMethod } from "../http/methods.ts";
import type { SourceTransform } from "../json/fix.ts";
import type { JsonNode, JsonObject } from "../json/value.ts";
import type { Auth, AuthType } from "./auth.ts";
import type { FatalSyntaxError, RecoverableSyntaxError } from "./error-recovery.ts";
import type { FieldMatch } from "./match-field.ts";
import type { ParsedDocument } from "./parse.ts";
import type { ReferenceIndex } from "./references.ts";
import type { Secret } from "./secrets.ts";
import type { Shape } from "./shapes.ts";

// In these models, a field's node is undefined if the field is absent, blank or of the wrong type.

export interface ManifestModel {
  node: JsonNode<JsonObject>;
  version: JsonNode<string | number> | undefined;
  tools: JsonNode<unknown[]> | undefined;
  /** The URL that served the manifest, if known. */
  url: URL | undefined;
  authKind: Auth["kind"];
  /** Whether `auth` is a valid API key or OAuth2 block. */
  isProtected: boolean;
}

export interface ToolModel {
  node: JsonNode<JsonObject>;
  name: JsonNode<string> | undefined;
  endpoint: JsonNode<string> | undefined;
  method: JsonNode<string> | undefined;
  inputSchema: JsonNode<JsonObject> | undefined;
  /** `method` in upper case, or the default. Undefined if `method` is not an HTTP method. */
  httpMethod: HttpMethod | undefined;
  manifest: ManifestModel;
}

export interface InputSchemaModel {
  node: JsonNode<JsonObject>;
  /** The result of `getSchemaDialect`. */
  dialect: string;
  /** Set if `node` is a map of parameters that converts to a schema without ambiguity. */
  convertParameterMap: SourceTransform | undefined;
  getReferences(): ReferenceIndex;
}

/** The payload of each event of `traverseDocument`, in the order of emission. */
export interface ManifestEvents {
  recoveredError: { error: RecoverableSyntaxError; document: ParsedDocument };
  fatalError: { error: FatalSyntaxError; token: string; document: ParsedDocument };
  /** Emitted for every input. The events from `field` to `manifestEnd` are emitted only for a manifest. */
  document: ParsedDocument;
  /** Each field that the convention defines for the manifest, `auth` or a tool, whether present or not. */
  field: FieldMatch;
  /** The object that owns the preceding `field` events. */
  object: { node: JsonNode<JsonObject>; shape: Shape };
  auth: { node: JsonNode<JsonObject>; type: JsonNode<string>; authType: AuthType | undefined };
  apiKey: { in?: JsonNode<string>; name?: JsonNode<string> };
  oauth2: {
    node: JsonNode<JsonObject>;
    type: JsonNode<string>;
    flow: JsonNode | undefined;
    tokenUrl: JsonNode | undefined;
    /** The field that names a flow other than client credentials. */
    otherFlow: JsonNode | undefined;
    manifest: ManifestModel;
  };
  manifest: ManifestModel;
  toolName: JsonNode<string>;
  toolDescription: JsonNode<string>;
  inputSchema: InputSchemaModel;
  /** Each schema object in an input schema. `parentKeyword` is undefined for the root. */
  subschema: { node: JsonNode<JsonObject>; parentKeyword: string | undefined; inputSchema: InputSchemaModel };
  /** Each `$ref`. `target` is undefined if it does not resolve. */
  reference: { node: JsonNode; isRemote: boolean; target: unknown };
  /** The top-level `properties` of an input schema. */
  parameters: { node: JsonNode<JsonObject>; inputSchema: InputSchemaModel };
  /** `host` is set if the endpoint is a valid `https://` URL. */
  endpoint: { node: JsonNode<string>; host: string | undefined; tool: ToolModel };
  tool: ToolModel;
  manifestEnd: ParsedDocument;
  /** Each possible secret in the source text. */
  secret: Secret;
}
