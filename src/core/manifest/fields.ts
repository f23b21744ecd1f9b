// The one description of a manifest's fields. The types, the published JSON Schema, the field tables and the
// validator's checks for presence and type all come from it.
import type { JsonObject } from "../json/value.ts";
import { AUTH_TYPES, HEADER_NAME } from "./auth.ts";

export interface Field {
  required: boolean;
  type: "string" | "object" | "array";
  /** The convention's rule, in one sentence. */
  rule: string;
  /** The pattern that a string value must match, in addition to not being blank. */
  pattern?: RegExp;
  values?: readonly string[];
}

export type Fields = Record<string, Field>;

const NUMBER = "(?:0|[1-9][0-9]*)";
const PRERELEASE = `(?:${NUMBER}|[0-9]*[A-Za-z-][0-9A-Za-z-]*)`;
const BUILD = "[0-9A-Za-z-]+";

export const MANIFEST_FIELDS = {
  name: { required: true, type: "string", rule: "The name of the site." },
  description: { required: true, type: "string", rule: "What the site provides." },
  version: {
    required: true,
    type: "string",
    rule: "A semantic version, such as `1.0.0`.",
    pattern: new RegExp(
      `^${NUMBER}\\.${NUMBER}\\.${NUMBER}(?:-${PRERELEASE}(?:\\.${PRERELEASE})*)?(?:\\+${BUILD}(?:\\.${BUILD})*)?$`,
    ),
  },
  tools: { required: true, type: "array", rule: "An array of at least one tool." },
  author: { required: false, type: "string", rule: "Who publishes the tools." },
  auth: { required: false, type: "object", rule: "How the tools are protected." },
} as const satisfies Fields;

export const TOOL_FIELDS = {
  name: {
    required: true,
    type: "string",
    rule: "1 to 128 letters, digits, `_`, `.` or `-`, unique in the manifest.",
    pattern: /^[A-Za-z0-9_.-]{1,128}$/,
  },
  description: { required: true, type: "string", rule: "What the tool does, when to use it, and what it returns." },
  endpoint: { required: true, type: "string", rule: "A path that starts with `/`, or a full `https://` URL." },
  method: { required: false, type: "string", rule: "The HTTP method; the default is `POST`." },
  inputSchema: {
    required: true,
    type: "object",
    rule: 'A JSON Schema whose `type` is `"object"`, with each parameter described and the required ones listed.',
  },
} as const satisfies Fields;

export const AUTH_FIELDS = {
  type: {
    required: true,
    type: "string",
    rule: "One of none, an API key (`apiKey`) and OAuth2 client credentials.",
    values: AUTH_TYPES,
  },
} as const satisfies Fields;

export const API_KEY_FIELDS = {
  in: { required: true, type: "string", rule: "Always `header`, for an API key.", values: ["header"] },
  name: {
    required: true,
    type: "string",
    rule: "The name of the header that carries the API key.",
    pattern: HEADER_NAME,
  },
} as const satisfies Fields;

type FieldValue<Definition extends Field> = {
  string: string;
  object: JsonObject;
  array: unknown[];
}[Definition["type"]];
type ObjectType<Definitions extends Fields> = {
  -readonly [Name in keyof Definitions as Definitions[Name]["required"] extends true ? Name : never]: FieldValue<
    Definitions[Name]
  >;
} & { -readonly [Name in keyof Definitions]?: FieldValue<Definitions[Name]> } & JsonObject;

export type ManifestTool = ObjectType<typeof TOOL_FIELDS>;
type AuthBlock = ObjectType<typeof AUTH_FIELDS> & Partial<ObjectType<typeof API_KEY_FIELDS>>;
export type Manifest = { tools: ManifestTool[]; auth?: AuthBlock } & ObjectType<
  Omit<typeof MANIFEST_FIELDS, "tools" | "auth">
>;

export interface FieldRow {
  name: string;
  required: boolean;
  type: Field["type"];
  rule: string;
}

const toFieldRows = (fields: Fields): FieldRow[] =>
  Object.entries(fields).map(([name, { required, type, rule }]) => ({ name, required, type, rule }));

/** Rows for a field table. The API key's fields are not required of every `auth` block. */
export function getFieldRows(owner: "manifest" | "tool" | "auth"): FieldRow[] {
  if (owner !== "auth") return toFieldRows(owner === "tool" ? TOOL_FIELDS : MANIFEST_FIELDS);
  return [...toFieldRows(AUTH_FIELDS), ...toFieldRows(API_KEY_FIELDS).map((row) => ({ ...row, required: false }))];
}
