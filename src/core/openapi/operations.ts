import { type HttpMethod, readMethod } from "../http/methods.ts";
import type { JsonObject } from "../json/value.ts";
import { type AddNote, resolveRefs, toArray, toObject, toTrimmedString } from "./document.ts";

export interface Operation {
  /** The tool's name, which is unique in the document. */
  name: string;
  method: HttpMethod;
  path: string;
  summary: string;
  /** The operation's own fields, with the parameters and servers that it inherits from its path item. */
  fields: JsonObject;
}

/** Leaves room under the limit of 128 for a number that distinguishes duplicates. */
const MAX_NAME_LENGTH = 120;

const toToolName = (text: string) =>
  text
    .replace(/[^\w.-]+/g, "_")
    .replace(/^_+|_+$/g, "")
    .slice(0, MAX_NAME_LENGTH);

export function listOperations(document: JsonObject, addNote: AddNote): Operation[] {
  const operations: Operation[] = [];
  const names = new Set<string>();
  for (const [path, source] of Object.entries(toObject(document.paths))) {
    if (path.startsWith("x-")) continue;
    const item = resolveRefs(document, source, addNote);
    const unsupportedMethods = [
      ...["trace", "query"].filter((key) => item[key]),
      ...Object.keys(toObject(item.additionalOperations)),
    ];
    for (const unsupportedMethod of unsupportedMethods)
      addNote(`\`${unsupportedMethod.toUpperCase()} ${path}\` has a method that a tool cannot have.`);
    for (const [key, value] of Object.entries(item)) {
      const method = key && readMethod(key);
      if (!method) continue;
      const operation = { ...resolveRefs(document, value, addNote) };
      // An unresolved operation would look like one without parameters.
      if (toObject(value).$ref && Object.keys(operation).length === 0) continue;
      const baseName = toToolName(toTrimmedString(operation.operationId)) || toToolName(`${key} ${path}`);
      let name = baseName;
      for (let suffix = 2; names.has(name); suffix++) name = `${baseName}_${suffix}`;
      names.add(name);
      const allParameters = [...toArray(item.parameters), ...toArray(operation.parameters)];
      // Documents converted from Swagger 2 still give the body as a parameter.
      const body = allParameters.find((parameter) => toObject(parameter).in === "body");
      operation.requestBody ??= body && { content: { "application/json": body } };
      const parameters = allParameters.filter((parameter) => parameter !== body);
      const fields = { servers: item.servers, description: item.description, ...operation, parameters };
      operations.push({ name, method, path, summary: toTrimmedString(operation.summary ?? item.summary), fields });
    }
  }
  if (Object.keys(toObject(document.webhooks)).length > 0)
    addNote("Webhooks are omitted: an agent cannot receive them.");
  return operations;
}
