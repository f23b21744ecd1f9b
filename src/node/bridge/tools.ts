// Converts a manifest's tools to MCP tool definitions.
import type { Tool } from "@modelcontextprotocol/server";
import type { ToolPlan } from "../../core/codegen/plan.ts";
import type { ToolArguments } from "../../core/http/request.ts";
import { getTreeValue, isTreeObject, type JsonTree, toPlainValue } from "../../core/json/tree.ts";
import { createInputValidator, createOutputValidator, type OutputValidator } from "./validation.ts";

const MCP_HINTS = ["destructiveHint", "idempotentHint", "openWorldHint"];

export interface BridgeTool extends Pick<ToolPlan, "method" | "endpoint"> {
  definition: Tool;
  validateInput(input: ToolArguments): Promise<void>;
  /** Set if `definition` has an outputSchema. */
  validateOutput: OutputValidator | undefined;
}

/** MCP's hints have conservative defaults, so they are inferred only as true. Only the manifest sets one to false. */
function getAnnotations({ hints }: ToolPlan, source: JsonTree | undefined): Tool["annotations"] {
  const declaredHints = MCP_HINTS.map((name) => [name, getTreeValue(source, "annotations", name)]);
  return {
    ...hints,
    ...(hints.consequentialHint && { destructiveHint: true }),
    ...(hints.untrustedContentHint && { openWorldHint: true }),
    ...Object.fromEntries(declaredHints.filter(([, value]) => typeof value === "boolean")),
  };
}

/** Clients reject the whole tool list if one property has the boolean schema `true` or `false`. */
function toMcpSchema(tree: JsonTree): Tool["inputSchema"] {
  const schema = toPlainValue(tree) as Tool["inputSchema"];
  const properties = schema.properties ?? {};
  for (const [name, value] of Object.entries(properties)) {
    if (typeof value === "boolean") properties[name] = value ? {} : { not: {} };
  }
  return schema;
}

/** `source` is the tool's entry in the manifest. */
export function createBridgeTool(plan: ToolPlan, source: JsonTree | undefined): BridgeTool {
  const { name, title, description, method, endpoint } = plan;
  const inputSchema = toMcpSchema(plan.schema);
  const outputTree = getTreeValue(source, "outputSchema");
  const outputSchema = isTreeObject(outputTree) ? toMcpSchema(outputTree) : undefined;
  const validateOutput = outputSchema && createOutputValidator(outputSchema);
  const definition = {
    name,
    ...(title && { title }),
    description,
    inputSchema,
    ...(validateOutput && { outputSchema }),
    annotations: getAnnotations(plan, source),
  };
  return { method, endpoint, definition, validateInput: createInputValidator(name, inputSchema), validateOutput };
}
