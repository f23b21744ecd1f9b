// Traverses what manifest tools and in-page tools have in common: a name, a description and an input schema.

import type { Emit } from "../diagnostics/run-rules.ts";
import type { SourceTransform } from "../json/fix.ts";
import { getChildNode, isObjectNode, type JsonNode, type JsonObject } from "../json/value.ts";
import type { ManifestEvents } from "./events.ts";
import { getSchemaDialect } from "./meta-schema.ts";
import { indexReferences, type ReferenceIndex } from "./references.ts";
import { forEachSubschema } from "./subschemas.ts";

const isStringNode = (node: JsonNode | undefined): node is JsonNode<string> => typeof node?.value === "string";

/** Skips a field that is absent or has the wrong type. */
export function traverseDefinition(
  { name, description, inputSchema }: Partial<Record<"name" | "description" | "inputSchema", JsonNode>>,
  emit: Emit<ManifestEvents>,
  convertParameterMap?: SourceTransform,
): void {
  if (isStringNode(name)) emit("toolName", name);
  if (isStringNode(description)) emit("toolDescription", description);
  if (inputSchema && isObjectNode(inputSchema)) traverseInputSchema(inputSchema, emit, convertParameterMap);
}

function traverseInputSchema(
  root: JsonNode<JsonObject>,
  emit: Emit<ManifestEvents>,
  convertParameterMap: SourceTransform | undefined,
): void {
  const dialect = getSchemaDialect(root.value.$schema);
  let references: ReferenceIndex | undefined;
  const getReferences = () => (references ??= indexReferences(root, dialect < "06" ? "id" : "$id"));
  const inputSchema = { node: root, dialect, convertParameterMap, getReferences };
  emit("inputSchema", inputSchema);
  // The keys of a parameter map are not keywords, even if they look like them.
  if (convertParameterMap) return;

  forEachSubschema(root, dialect, (node, parentKeyword) => {
    emit("subschema", { node, parentKeyword, inputSchema });
    if (typeof node.value.$ref !== "string") return;
    emit("reference", { node: getChildNode(node, "$ref"), ...getReferences().resolveRef(node.value) });
  });
  const properties = getChildNode(root, "properties");
  if (isObjectNode(properties)) emit("parameters", { node: properties, inputSchema });
}
