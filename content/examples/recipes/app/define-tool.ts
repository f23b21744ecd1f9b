import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { PageTool } from "./register-tool";

// Plain JSON Schema is accepted too, but is neither typed nor validated.
type Schema<Value> =
  | (StandardSchemaV1<unknown, Value> & StandardJSONSchemaV1<unknown, Value>)
  | { "~standard"?: undefined; [keyword: string]: unknown };

export interface ToolDefinition<Input> extends PageTool<Input> {
  inputSchema?: Schema<Input>;
  outputSchema?: Schema<unknown>;
}

function toJsonSchema(schema: Schema<unknown> | undefined, io: "input" | "output") {
  const standard = schema?.["~standard"];
  if (!standard) return schema;
  if (!standard.jsonSchema) throw new TypeError(`${io}Schema cannot give JSON Schema.`);
  return standard.jsonSchema[io]({ target: "draft-2020-12" });
}

export async function parseInput<Input>(schema: Schema<Input> | undefined, input: unknown) {
  const result = await schema?.["~standard"]?.validate(input);
  if (!result) return input as Input;
  if (!result.issues) return (result as { value: Input }).value;
  const messages = result.issues.map(({ path = [], message }) => {
    const keys = path.map((key) => String(typeof key === "object" ? key.key : key));
    return `${keys.join(".") || "input"}: ${message}`;
  });
  throw new Error(messages.join("; "));
}

export function defineTool<Input = Record<string, unknown>>(
  tool: ToolDefinition<Input>,
): PageTool<unknown> {
  return {
    ...tool,
    inputSchema: toJsonSchema(tool.inputSchema, "input"),
    outputSchema: toJsonSchema(tool.outputSchema, "output"),
    execute: async (input, options) =>
      tool.execute(await parseInput(tool.inputSchema, input), options),
  };
}
