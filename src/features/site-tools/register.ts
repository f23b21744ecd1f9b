// The site's own in-page tools. This counts toward each page's script budget, so their code loads on the first call.
import { registerPageTool } from "../../../content/examples/recipes/app/register-tool.ts";

const TOOLS = [
  ["search_reference", "Search this WebMCP reference. Returns the matching sections.", "query", "The search text"],
  ["read_page", "Read a page of this reference. Returns the Markdown.", "path", "The path from search_reference"],
  ["validate_manifest", "Validate a manifest. Returns the findings.", "manifest", "The mcp.json text"],
] as const;

for (const [name, description, parameter, parameterDescription] of TOOLS) {
  void registerPageTool({
    name,
    description,
    inputSchema: {
      type: "object",
      properties: { [parameter]: { type: "string", description: parameterDescription } },
      required: [parameter],
    },
    annotations: { readOnlyHint: true },
    execute: async (input) => (await import("./call-site-tool.ts")).default(name, parameter, input),
  });
}
