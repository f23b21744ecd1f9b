import { HTTP_METHODS } from "../http/methods.ts";
import type { JsonObject } from "../json/value.ts";
import { OAUTH2_TYPE, OTHER_OAUTH2_FLOW } from "./auth.ts";
import { API_KEY_FIELDS, AUTH_FIELDS, type Field, type Fields, MANIFEST_FIELDS, TOOL_FIELDS } from "./fields.ts";
import { DRAFT_07, OTHER_DRAFT } from "./meta-schema.ts";

const META_SCHEMA = "https://json-schema.org/draft/2020-12/schema";

/** A path whose second character cannot start a host, or an HTTPS URL. URL parsers skip tabs and line breaks. */
const ENDPOINT = /^(?:\/(?![\t\n\r]*[/\\])|[Hh][Tt][Tt][Pp][Ss]:\/\/[^/\\\s])/;

function createFieldSchema({ type, rule, required, pattern, values }: Field): JsonObject {
  const stringKeywords = values ? { enum: values } : { pattern: pattern?.source ?? "\\S" };
  return { description: rule, type, ...(type === "string" && required && stringKeywords) };
}

function createObjectSchema<Definitions extends Fields>(
  fields: Definitions,
  details: Partial<Record<keyof Definitions, JsonObject>> = {},
) {
  const entries = Object.entries(fields);
  return {
    type: "object",
    required: entries.filter(([, field]) => field.required).map(([name]) => name),
    properties: Object.fromEntries(
      entries.map(([name, field]) => [name, { ...createFieldSchema(field), ...details[name] }]),
    ),
  };
}

const requireProperty = (name: string, schema: JsonObject) => ({
  type: "object",
  required: [name],
  properties: { [name]: schema },
});
const createPatternSchema = ({ source }: RegExp) => ({ type: "string", pattern: source });
const createConditional = (condition: JsonObject, then: JsonObject) => ({ if: condition, then });

/** The convention's errors, as far as JSON Schema can express them. Warnings are left to the validator. */
export function createManifestJsonSchema(): JsonObject {
  const oauth2Schema = createPatternSchema(OAUTH2_TYPE);
  const otherFlowSchema = createPatternSchema(OTHER_OAUTH2_FLOW);
  return {
    $schema: META_SCHEMA,
    title: "Manifest at /.well-known/mcp.json",
    description: "A site's list of HTTP tools for agents. This convention is part of neither the WebMCP draft nor MCP.",
    ...createObjectSchema(MANIFEST_FIELDS, {
      tools: { minItems: 1, items: { $ref: "#/$defs/tool" } },
      auth: { $ref: "#/$defs/auth" },
    }),
    $defs: {
      tool: createObjectSchema(TOOL_FIELDS, {
        endpoint: { pattern: ENDPOINT.source },
        method: { examples: HTTP_METHODS },
        inputSchema: {
          ...requireProperty("type", { const: "object" }),
          // A 2020-12 validator need not know the older drafts, so such schemas get no further check here.
          ...createConditional(
            { not: requireProperty("$schema", { anyOf: [DRAFT_07, OTHER_DRAFT].map(createPatternSchema) }) },
            { $ref: META_SCHEMA },
          ),
        },
      }),
      auth: {
        ...createObjectSchema(AUTH_FIELDS, {
          type: {
            enum: undefined,
            anyOf: [{ enum: AUTH_FIELDS.type.values }, { ...oauth2Schema, not: otherFlowSchema }],
          },
        }),
        allOf: [
          createConditional(requireProperty("type", { const: "apiKey" }), createObjectSchema(API_KEY_FIELDS)),
          createConditional(requireProperty("type", oauth2Schema), {
            properties: {
              flow: { description: "Suggested: the flow.", examples: ["client_credentials"], not: otherFlowSchema },
              tokenUrl: {
                description: "Suggested: the HTTPS URL that issues tokens.",
                not: createPatternSchema(/^[Hh][Tt][Tt][Pp]:/),
              },
              scopes: { description: "Suggested: an array of the scopes to request." },
            },
          }),
        ],
      },
    },
  };
}
