import { ENDPOINT_PLACEHOLDER } from "../../../core/http/request.ts";
import {
  createTreeObject,
  getTreeEntries,
  getTreeItems,
  getTreeString,
  getTreeValue,
  isTreeObject,
  type JsonTree,
  setTreeValue,
  type TreeEntry,
  type TreeObject,
  toPlainValue,
} from "../../../core/json/tree.ts";
import { TOOL_SHAPE } from "../../../core/manifest/shapes.ts";
import { createRandomId } from "../../../ui/drafts/draft-storage.ts";
import { findAppliedSchemas, type ParameterRenameMap, renameInKeywords, renameInRefs } from "./rename-parameters.ts";

// The form edits the imported JSON tree directly, which preserves the fields that it has no control for. Only state
// that JSON cannot represent during editing is held separately. To persist a new property, add it to stored-form.ts.

export interface BuilderForm {
  /** The manifest, with an empty `tools` array. */
  source: TreeObject;
  tools: BuilderTool[];
  /** The fields of previously selected auth types, restored when one is selected again. */
  inactiveAuthFields?: TreeObject;
  /** The import editor's text. */
  importInput?: string;
  /** The OpenAPI file that the operation picker shows. If undefined, the picker shows `importInput`. */
  openApiFile?: OpenApiFile;
  selection?: OperationSelection;
}

export interface OpenApiFile {
  name: string;
  /** Undefined for a file that is too large to store. */
  text: string | undefined;
}

/** The state of the OpenAPI operation picker. */
export interface OperationSelection {
  apiTitle: string;
  /** Such as `GET /books/{id}`. */
  operationKeys: string[];
  /** Undefined until the user edits the document's own base URL. */
  baseUrl: string | undefined;
}

export interface BuilderTool {
  id: string;
  /** The tool's JSON. In `inputSchema.properties`, each value is `null`, except for removed parameters. */
  source: JsonTree;
  parameters: BuilderParameter[];
  /** Whether the endpoint is generated from the tool's name. True for a new tool until its endpoint is edited. */
  isEndpointGenerated?: boolean;
}

export interface BuilderParameter {
  id: string;
  name: string;
  importedName?: string;
  required: boolean;
  schema: JsonTree;
  /** Keywords that do not apply to the current type, restored when their type is selected again. */
  inactiveKeywords?: TreeEntry[];
  /** The schema before the first type change. A `$ref` to this parameter continues to resolve to it. */
  originalSchema?: JsonTree;
  inactiveItemKeywords?: TreeEntry[];
  lastTypeChange?: { from: TypedSchema; to: JsonTree } | undefined;
  /** The name of its placeholder in the endpoint, while that differs from `name`. */
  placeholderName?: string | undefined;
}

export type TypedSchema = Required<Pick<BuilderParameter, "schema" | "inactiveKeywords">>;

const PROPERTIES_PATH = ["inputSchema", "properties"];
const EXTRA_PROPERTY_KEYWORDS = ["additionalProperties", "unevaluatedProperties"];
const REQUIRED_PATH = ["inputSchema", "required"];

export const createParameter = (): BuilderParameter => ({
  id: createRandomId(),
  name: "",
  required: true,
  schema: createTreeObject({ type: "string", description: "" }),
});

export function createBuilderTool(): BuilderTool {
  const inputSchema = createTreeObject({
    type: "object",
    properties: createTreeObject({}),
    required: [],
    additionalProperties: false,
  });
  const source = createTreeObject({ name: "", description: "", endpoint: "", method: "POST", inputSchema });
  return { id: createRandomId(), source, parameters: [], isEndpointGenerated: true };
}

export function createBlankForm(): BuilderForm {
  const auth = createTreeObject({ type: "apiKey", in: "header", name: "X-API-Key" });
  return {
    source: createTreeObject({ name: "", description: "", version: "1.0.0", auth, tools: [] }),
    tools: [createBuilderTool()],
  };
}

export function renameTool(tool: BuilderTool, name: string): BuilderTool {
  const source = setTreeValue(tool.source, ["name"], name);
  if (!tool.isEndpointGenerated) return { ...tool, source };
  return { ...tool, source: setTreeValue(source, ["endpoint"], name && `/api/mcp/${name.replace(/[^\w.-]/g, "_")}`) };
}

/**
 * Renames a parameter and its endpoint placeholder, such as `{id}`. While `isFinal` is false, a `name` that equals
 * another placeholder leaves the endpoint unchanged, because the user may still be typing.
 */
export function renameParameter(tool: BuilderTool, id: string, name: string, isFinal = true): BuilderTool {
  const target = tool.parameters.find((parameter) => parameter.id === id);
  const previousName = target?.placeholderName ?? target?.name;
  const endpoint = getTreeString(getTreeValue(tool.source, "endpoint"));
  const placeholderNames = [...endpoint.matchAll(ENDPOINT_PLACEHOLDER)].map(
    ([, bracedName, colonName]) => bracedName ?? colonName,
  );
  const isDuplicate = tool.parameters.some((other) => other !== target && other.name === name);
  const shouldRenamePlaceholder =
    /^[^{}/]+$/.test(name) && !isDuplicate && (isFinal || !placeholderNames.includes(name));
  const renamedEndpoint = endpoint.replace(ENDPOINT_PLACEHOLDER, (placeholder, bracedName, colonName) => {
    if (!shouldRenamePlaceholder || (bracedName ?? colonName) !== previousName) return placeholder;
    return colonName && /^[A-Za-z_]\w*$/.test(name) ? `:${name}` : `{${name}}`;
  });
  return {
    ...tool,
    source: renamedEndpoint === endpoint ? tool.source : setTreeValue(tool.source, ["endpoint"], renamedEndpoint),
    parameters: tool.parameters.map((parameter) =>
      parameter === target
        ? { ...parameter, name, placeholderName: shouldRenamePlaceholder ? undefined : previousName }
        : parameter,
    ),
  };
}

/** Keeps the parameter's schema in `tool.source`, because another parameter may have a `$ref` to it. */
export function removeToolParameter(tool: BuilderTool, { id, importedName, schema }: BuilderParameter): BuilderTool {
  const source =
    importedName === undefined ? tool.source : setTreeValue(tool.source, [...PROPERTIES_PATH, importedName], schema);
  return { ...tool, source, parameters: tool.parameters.filter((parameter) => parameter.id !== id) };
}

/** Returns a message if a new parameter would shadow existing ones or be rejected by the schema. */
export function getReadOnlyReason(source: JsonTree): string | undefined {
  if (!canEditParameters(source))
    return "The form cannot edit the parameters of this `inputSchema`, so it is preserved as imported.";
  const schema = getTreeValue(source, "inputSchema");
  const schemaAlias = schema === undefined && TOOL_SHAPE.findAliases(Object(toPlainValue(source)), "inputSchema")[0];
  if (schemaAlias)
    return `This tool's parameters are under \`${schemaAlias}\`. Move them to \`inputSchema\` first: see Checks.`;
  const appliedSchemas = findAppliedSchemas(schema);
  const isRestricted =
    appliedSchemas.some((other) => EXTRA_PROPERTY_KEYWORDS.some((keyword) => getTreeValue(other, keyword) === false)) ||
    [schema, ...appliedSchemas].some((subschema) => getTreeValue(subschema, "propertyNames", "enum"));
  return isRestricted
    ? "A subschema or `propertyNames` restricts this tool's parameters, so the form cannot add one."
    : undefined;
}

/** Returns false if adding a parameter would overwrite another value, such as a `properties` array. */
function canEditParameters(source: JsonTree): boolean {
  const objects = [source, getTreeValue(source, "inputSchema"), getTreeValue(source, ...PROPERTIES_PATH)];
  const required = getTreeValue(source, ...REQUIRED_PATH);
  const areAllObjects = objects.every((value) => value === undefined || isTreeObject(value));
  return areAllObjects && (required === undefined || Array.isArray(required));
}

function parseTool(source: JsonTree): BuilderTool {
  const properties = canEditParameters(source) ? getTreeEntries(getTreeValue(source, ...PROPERTIES_PATH)) : [];
  if (properties.length === 0) return { id: createRandomId(), source, parameters: [] };
  const required = new Set(getTreeItems(getTreeValue(source, ...REQUIRED_PATH)));
  return {
    id: createRandomId(),
    source: setTreeValue(source, PROPERTIES_PATH, { entries: properties.map(([name]) => [name, null]) }),
    parameters: properties.map(([name, schema]) => ({
      id: createRandomId(),
      name,
      importedName: name,
      required: required.has(name),
      schema,
    })),
  };
}

export function createFormFromManifest(manifest: TreeObject): BuilderForm {
  const tools = getTreeItems(getTreeValue(manifest, "tools")).map(parseTool);
  return { source: tools.length > 0 ? setTreeValue(manifest, ["tools"], []) : manifest, tools };
}

/** Builds `required` in its imported order, with renames applied. Preserves entries that match no parameter. */
function buildRequiredArray({ source, parameters }: BuilderTool): JsonTree[] {
  const existingEntries = getTreeItems(getTreeValue(source, ...REQUIRED_PATH)).flatMap((entry) => {
    if (typeof entry === "string" && getTreeValue(source, ...PROPERTIES_PATH, entry) !== undefined) {
      return parameters.findLast(({ importedName, required }) => required && importedName === entry)?.name ?? [];
    }
    return parameters.some(({ name, required }) => name === entry && !required) ? [] : [entry];
  });
  const requiredNames = new Set(parameters.filter(({ required }) => required).map(({ name }) => name));
  return [...existingEntries, ...[...requiredNames].filter((name) => !existingEntries.includes(name))];
}

function createRenameMap({ source, parameters }: BuilderTool): ParameterRenameMap {
  const currentNames = new Map(parameters.map(({ importedName, name }) => [importedName, name]));
  const isReplaced = (originalName: string) => parameters.some(({ name }) => name === originalName);
  return new Map(
    getTreeEntries(getTreeValue(source, ...PROPERTIES_PATH))
      .map(
        ([originalName]) =>
          [originalName, currentNames.get(originalName) ?? (isReplaced(originalName) ? originalName : null)] as const,
      )
      .filter(([originalName, newName]) => newName !== originalName),
  );
}

/** Applies renames only at serialization, so a temporarily empty or duplicate name loses no data. */
function buildTool(tool: BuilderTool): JsonTree {
  if (!canEditParameters(tool.source)) return tool.source;
  const renames = createRenameMap(tool);
  const retypedEntries = tool.parameters.flatMap(({ importedName, originalSchema, schema }): TreeEntry[] =>
    importedName !== undefined &&
    originalSchema &&
    getTreeValue(originalSchema, "type") !== getTreeValue(schema, "type")
      ? [[importedName, originalSchema]]
      : [],
  );
  if (renames.size + retypedEntries.length === 0) return writeParameters(tool.source, tool);
  const schema = renameInKeywords(getTreeValue(tool.source, "inputSchema") ?? null, renames);
  const toolSource = writeParameters(setTreeValue(tool.source, ["inputSchema"], schema), tool);
  const originalSchemas = {
    entries: [...getTreeEntries(getTreeValue(tool.source, ...PROPERTIES_PATH)), ...retypedEntries],
  };
  for (const [name] of retypedEntries) renames.set(name, null);
  return setTreeValue(
    toolSource,
    ["inputSchema"],
    renameInRefs(getTreeValue(toolSource, "inputSchema") as TreeObject, renames, originalSchemas),
  );
}

function writeParameters(initialSource: JsonTree, tool: BuilderTool): JsonTree {
  let source = initialSource;
  const entries = tool.parameters.map(({ name, schema }): TreeEntry => [name, schema]);
  if (entries.length > 0 && !getTreeValue(source, "inputSchema"))
    source = setTreeValue(source, ["inputSchema", "type"], "object");
  if (entries.length > 0 || getTreeValue(source, ...PROPERTIES_PATH))
    source = setTreeValue(source, PROPERTIES_PATH, { entries });
  const required = buildRequiredArray(tool);
  const hasNewParameter = tool.parameters.some(({ importedName }) => importedName === undefined);
  const needsRequiredArray = required.length > 0 || hasNewParameter || getTreeValue(source, ...REQUIRED_PATH);
  return needsRequiredArray ? setTreeValue(source, REQUIRED_PATH, required) : source;
}

export function buildManifest({ source, tools }: BuilderForm): TreeObject {
  return tools.length > 0 ? setTreeValue(source, ["tools"], tools.map(buildTool)) : source;
}
