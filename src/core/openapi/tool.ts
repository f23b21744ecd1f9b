import { ENDPOINT_PLACEHOLDER, hasRequestBody, splitEndpoint } from "../http/request.ts";
import type { JsonObject } from "../json/value.ts";
import { convertBody, createEmptyFields } from "./body.ts";
import { resolveSchema } from "./composition.ts";
import { type AddNote, resolveRefs, toObject, toTrimmedString } from "./document.ts";
import type { Operation } from "./operations.ts";
import { convertParameters } from "./parameters.ts";
import { createSchemaConverter } from "./schema.ts";

const toSentence = (text: string) => text.replace(/(?<![.!?])$/, ".");

/** Appends the success response's description, unless it is generic, such as "OK". */
function appendResultDescription(description: string, document: JsonObject, responses: unknown): string {
  const [, success] = Object.entries(toObject(responses)).find(([status]) => status.startsWith("2")) ?? [];
  const result = toTrimmedString(resolveRefs(document, success, () => {}).description);
  const isInformative =
    /^(an?|the|all|list|array) .{1,200}$/i.test(result) && !/\b(returns?|succe\w+)\b/i.test(`${description} ${result}`);
  return isInformative ? `${toSentence(description)} Returns: ${toSentence(result)}` : description;
}

/** Returns a tool whose endpoint lacks the base URL. Throws if the operation cannot be a tool. */
export function convertOperation(
  document: JsonObject,
  { name, method, path, summary, fields }: Operation,
  addNote: AddNote,
) {
  if (fields.requestBody && !hasRequestBody(method)) addNote(`${method} cannot have a body, so that is omitted.`);
  if (fields.deprecated === true) addNote("It is deprecated, which its tool does not state.");
  const operationId = toTrimmedString(fields.operationId);
  if (operationId && operationId !== name)
    addNote(`Its \`operationId\`, \`${operationId}\`, is invalid or repeated as a tool name.`);
  if (fields.callbacks) addNote("Its callbacks are omitted: an agent cannot receive them.");
  const body = hasRequestBody(method) ? convertBody(document, fields.requestBody, addNote) : createEmptyFields();
  // Some documents distinguish operations at one path by a fragment.
  const pathTemplate = path.replace(/#.*/s, "").replace(/^\/*/, "/");
  const parameters = convertParameters(document, fields.parameters, splitEndpoint(pathTemplate).pathNames, addNote);

  const properties = new Map<string, unknown>();
  const required: string[] = [];
  const pathNames = new Map<string, string>();
  const query: string[] = [];
  for (const { key, location, ...parameter } of parameters) {
    let argument = key.replace(/[{}]/g, "_");
    while (properties.has(argument) || body.properties.has(argument)) argument = `${location}_${argument}`;
    if (argument !== key)
      addNote(`The ${location} parameter \`${key}\` is named \`${argument}\`, since its name is in use or has braces.`);
    properties.set(argument, parameter.schema);
    if (parameter.required) required.push(argument);
    if (location === "path") pathNames.set(key, argument);
    else if (hasRequestBody(method) || argument !== key)
      query.push(`${encodeURIComponent(key)}={${encodeURIComponent(argument)}}`);
  }
  for (const [key, schema] of body.properties) {
    properties.set(key, typeof schema === "boolean" ? schema : resolveSchema(document, schema, addNote));
  }

  const { convertSchema, convertDefinitions } = createSchemaConverter(document, addNote);
  const hasBody = hasRequestBody(method) && fields.requestBody;
  const inputSchema = {
    type: "object",
    // One at a time, so that a URL parameter is kept even if it reuses the schema of a read-only id.
    properties: Object.fromEntries([...properties].map(([key, schema]) => [key, convertSchema(schema, 2)])),
    required: [...new Set([...required, ...body.required])],
    ...toObject(convertSchema(hasBody ? body.keywords : { additionalProperties: false })),
  };
  const endpointPath = pathTemplate.replace(ENDPOINT_PLACEHOLDER, (match, braced, bare) => {
    const argument = pathNames.get(braced ?? bare);
    return argument ? `{${argument}}` : match;
  });
  const details = toTrimmedString(fields.description);
  const summarySentence = details.startsWith(summary) ? "" : toSentence(summary);
  return {
    name,
    ...(summary && { title: summary }),
    description: appendResultDescription(
      `${summarySentence} ${details}`.trim() || `${method} ${path}`,
      document,
      fields.responses,
    ),
    endpoint: endpointPath + (query.length > 0 ? `${endpointPath.includes("?") ? "&" : "?"}${query.join("&")}` : ""),
    method,
    inputSchema: { ...inputSchema, $defs: convertDefinitions() },
  };
}
