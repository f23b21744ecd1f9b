import type { JsonObject } from "../json/value.ts";
import { flattenObjectSchema, isJsonMediaType } from "./body.ts";
import { getBranches, getSchemaTypes, listComposedSchemas, resolveSchema } from "./composition.ts";
import { type AddNote, resolveRefs, toArray, toObject, toTrimmedString } from "./document.ts";

/** An argument that is sent in the URL. */
export interface UrlParameter {
  key: string;
  location: "path" | "query";
  required: boolean;
  schema: JsonObject;
}

const SEPARATORS = new Map([
  ["spaceDelimited", "spaces"],
  ["pipeDelimited", "|"],
]);
/** OpenAPI requires these to be ignored as parameters. */
const CLIENT_HEADER = /^(accept|content-type|authorization)$/i;

/** Converts a parameter to arguments for which `toRequest` produces the parameter's `style`. */
function convertParameter(
  document: JsonObject,
  parameter: JsonObject,
  location: UrlParameter["location"],
  addNote: AddNote,
): UrlParameter[] {
  const key = String(parameter.name);
  const [[mediaType, media] = []] = Object.entries(toObject(parameter.content));
  const source = resolveSchema(document, parameter.schema ?? resolveRefs(document, media, addNote).schema, addNote);
  const description = toTrimmedString(parameter.description) || toTrimmedString(source.description) || undefined;
  const required = location === "path" || parameter.required === true;
  const schema = { ...source, description, example: parameter.example ?? source.example };
  const unchanged = [{ key, location, required, schema }];
  const style = toTrimmedString(parameter.style) || (location === "path" ? "simple" : "form");
  const isExploded = style === "deepObject" || (parameter.explode ?? style === "form");
  const separator = SEPARATORS.get(style) ?? "commas";
  const types = getSchemaTypes(document, source);

  function toStringArgument(format: string): UrlParameter[] {
    addNote(`\`${key}\` becomes a string, which only your server validates: ${format}.`);
    const choices = listComposedSchemas(document, source, true)
      .flatMap(({ items }) => listComposedSchemas(document, items, true))
      .flatMap((item) => toArray(item.enum))
      .filter((choice) => typeof choice !== "object");
    const hints = [description, `Write it as ${format}.`, choices.length > 0 && `Choose from ${choices.join(", ")}.`];
    return [{ key, location, required, schema: { type: "string", description: hints.filter(Boolean).join(" ") } }];
  }

  function toPropertyArguments(): UrlParameter[] {
    const fields = flattenObjectSchema(document, source, addNote);
    const properties = [...(fields?.properties ?? [])].map(([name, property]) => ({
      key: style === "deepObject" ? `${key}[${name}]` : name,
      location,
      required: required && Boolean(fields?.required.includes(name)),
      schema: resolveSchema(document, property, addNote),
    }));
    addNote(
      properties.length > 0
        ? `\`${key}\` becomes one argument for each of its named properties.`
        : `\`${key}\` is an object with no named properties, so it is omitted.`,
    );
    for (const property of properties) {
      const propertyTypes = getSchemaTypes(document, property.schema);
      if (propertyTypes.has("object")) addNote(`\`${property.key}\` is a nested object, which is sent as JSON.`);
      if (propertyTypes.has("array")) addNote(`\`${property.key}\` is a nested array, which repeats its key.`);
    }
    // In a union such as a timestamp or a range, the other branches keep the parameter's own name.
    const anyOf = listComposedSchemas(document, source)
      .flatMap(getBranches)
      .filter((branch) => getSchemaTypes(document, branch).size > 0 && !getSchemaTypes(document, branch).has("object"));
    if (anyOf.length === 0) return properties;
    return [{ key, location, schema: { description, anyOf } }, ...properties].map((argument) => ({
      ...argument,
      required: false,
    }));
  }

  if (parameter.deprecated === true) addNote(`The parameter \`${key}\` is deprecated.`);
  if (parameter.in === "querystring") return toPropertyArguments();
  if (style === "matrix" || style === "label") addNote(`\`${key}\` is sent without the \`${style}\` style.`);
  if (mediaType && isJsonMediaType(mediaType)) {
    // `toRequest` sends strings without quotes, repeats an array's key, and puts no object in a path.
    const isSentAsJson = location === "query" && types.size > 0 && !types.has("string") && !types.has("array");
    return isSentAsJson ? unchanged : toStringArgument(types.has("string") ? "JSON, with its quotes" : "JSON");
  }
  if (!types.has("array") && !types.has("object")) return unchanged;
  if (mediaType) return toStringArgument(mediaType);
  if (!types.has("object")) {
    if (location === "path" || !isExploded) return toStringArgument(`values separated by ${separator}`);
    if (style === "deepObject") addNote(`\`${key}\` repeats its key: \`deepObject\` is undefined for an array.`);
    return unchanged;
  }
  if (!isExploded) return toStringArgument(`names and values separated by ${separator}`);
  return location === "path" ? toStringArgument("name=value pairs separated by commas") : toPropertyArguments();
}

export function convertParameters(
  document: JsonObject,
  parameters: unknown,
  pathNames: string[],
  addNote: AddNote,
): UrlParameter[] {
  // Later entries override earlier ones: an undeclared placeholder, then the path item's parameter, then the operation's.
  const implied = pathNames.map((name): JsonObject => ({ name, in: "path", schema: { type: "string" } }));
  const allParameters = [
    ...implied,
    ...toArray(parameters).map((parameter) => resolveRefs(document, parameter, addNote)),
  ];
  const unique = new Map(
    allParameters
      .filter(({ name }) => name !== undefined)
      .map((parameter) => [`${parameter.in} ${parameter.name}`, parameter]),
  );
  return [...unique.values()].flatMap((parameter) => {
    const [name, location] = [String(parameter.name), parameter.in];
    if (location === "query" || (location === "path" && pathNames.includes(name)))
      return convertParameter(document, parameter, location, addNote);
    if (location === "querystring" && /form-urlencoded/i.test(Object.keys(toObject(parameter.content)).join()))
      return convertParameter(document, parameter, "query", addNote);
    if (location === "path") addNote(`\`${name}\` has no placeholder in the path, so it is omitted.`);
    else if (/csrf|xsrf/i.test(name))
      addNote(`\`${name}\` is not an argument. In the page code, put this name and your token in \`csrfHeaders\`.`);
    else if (location !== "header" || !CLIENT_HEADER.test(name)) {
      addNote(
        `The ${parameter.required === true ? "required " : ""}${location} parameter \`${name}\` is omitted: a tool cannot send it.`,
      );
    }
    return [];
  });
}
