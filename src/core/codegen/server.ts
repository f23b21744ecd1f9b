import { HANDLERS_MJS, PACKAGE_JSON, ROUTER_MJS, SERVER_MJS } from "../../generated/templates.ts";
import { getTreeEntries, getTreeValue } from "../json/tree.ts";
import { fillTemplate, isIdentifier, quoteJsString, toJsKey } from "../text/quote-code.ts";
import { generatePageCode } from "./page-code.ts";
import type { SitePlan, ToolPlan } from "./plan.ts";

function generateHandler({ name, schema }: ToolPlan): string {
  const keys = getTreeEntries(getTreeValue(schema, "properties")).map(([key]) => key);
  const inputs = keys.map((key) => (isIdentifier(key) ? `input.${key}` : `input[${quoteJsString(key)}]`));
  return `  async ${toJsKey(name)}(input, { visitor, agent, req }) {
    // TODO: Implement this${inputs.length > 0 ? ` with ${inputs.join(", ")}` : ""}.
    return throwNotImplemented(${quoteJsString(name)});
  },
`;
}

/**
 * Returns the files of a runnable site. Only handlers.mjs and tools.js depend on the manifest: the router reads routes,
 * schemas and auth from mcp.json when it starts.
 */
export function generateServerFiles(manifestText: string, plan: SitePlan) {
  return {
    "handlers.mjs": fillTemplate(HANDLERS_MJS, plan.tools.map(generateHandler).join("\n")),
    "router.mjs": ROUTER_MJS,
    "server.mjs": SERVER_MJS,
    "package.json": PACKAGE_JSON,
    "mcp.json": manifestText,
    "tools.js": generatePageCode(plan),
  };
}
