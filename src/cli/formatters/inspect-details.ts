import { isObject } from "../../core/json/value.ts";
import { formatCount } from "../../core/text/format-count.ts";
import type { SourceLocation } from "../../core/text/range.ts";
import type { InspectedTool, InspectResult } from "../../node/inspect/result.ts";

const MAX_DESCRIPTION_LENGTH = 500;

const formatLocation = ({ source, line, column }: SourceLocation) =>
  line > 0 ? `${source}:${line}:${column}` : source;

function formatType(schema: unknown): string {
  if (!isObject(schema)) return "any";
  const enumValues = Array.isArray(schema.enum) && schema.enum.length <= 5 ? schema.enum : undefined;
  return (enumValues?.map((value) => JSON.stringify(value)) ?? [schema.type ?? "any"].flat()).join(" | ");
}

function formatSignature({ name, inputSchema }: InspectedTool): string {
  const { properties, required } = isObject(inputSchema) ? inputSchema : {};
  const parameters = Object.entries(isObject(properties) ? properties : {}).map(([key, schema]) => {
    const isRequired = Array.isArray(required) && required.includes(key);
    return `${key || '""'}${isRequired ? "" : "?"}: ${formatType(schema)}`;
  });
  return `${name}(${parameters.join(", ")})`;
}

function formatLiveTool(tool: InspectedTool): string[] {
  const hints = Object.entries(tool.annotations ?? {}).flatMap(([hint, isEnabled]) => (isEnabled ? hint : []));
  const description = (tool.description ?? "").replace(/\s+/g, " ").trim();
  const attributes = [
    `${tool.kind} at ${formatLocation(tool)}`,
    ...(tool.frame ? [`in the frame ${tool.frame}`] : []),
    ...(tool.previousPage ? [`on ${tool.previousPage} before it navigated`] : []),
    ...hints,
  ];
  return [
    `  ${formatSignature(tool)}`,
    `    ${description.length > MAX_DESCRIPTION_LENGTH ? `${description.slice(0, MAX_DESCRIPTION_LENGTH)}...` : description}`,
    `    ${attributes.join(", ")}`,
  ];
}

function formatTools({ page, tools }: InspectResult): string[] {
  if (!page) return tools.length > 0 ? [`  Tools: ${[...new Set(tools.map(({ name }) => name))].join(", ")}`] : [];
  if (tools.length === 0) return [`${page.browser} lists no tools.`];
  return [`${page.browser} lists ${formatCount(tools.length, "tool")}:`, ...tools.flatMap(formatLiveTool)];
}

export const formatDetails = (result: InspectResult): string[] => [
  ...formatTools(result),
  ...result.notes.map((note) => `note: ${note}`),
  ...result.unanalyzed.map((location) => `${formatLocation(location)}: not analyzed: ${location.message}`),
];
