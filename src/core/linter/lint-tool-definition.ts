import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { runRules } from "../diagnostics/run-rules.ts";
import type { NodeLocation } from "../json/location.ts";
import type { JsonKey } from "../json/pointer.ts";
import { createRootNode, getChildNode, getJsonPath } from "../json/value.ts";
import { traverseDefinition } from "../manifest/traverse-definition.ts";
import { DEFINITION_RULES } from "../rules/manifest/definition-rules.ts";

/** Runs the name, description and input schema rules on one tool. Skips a field that is absent or has the wrong type. */
export function lintToolDefinition(tool: {
  name?: unknown;
  description?: unknown;
  inputSchema?: unknown;
}): Diagnostic<{ path: JsonKey[]; isKey: boolean }>[] {
  const root = createRootNode(tool);
  const fields = {
    name: getChildNode(root, "name"),
    description: getChildNode(root, "description"),
    inputSchema: getChildNode(root, "inputSchema"),
  };
  return runRules(DEFINITION_RULES, (emit) => traverseDefinition(fields, emit)).map(
    ({ rule, messageId, args, location, groupKey }) => {
      const node = location as NodeLocation;
      return { rule, messageId, args, location: { path: getJsonPath(node), isKey: node.isKey ?? false }, groupKey };
    },
  );
}
