import { McpServer, ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { ToolPlan } from "../../core/codegen/plan.ts";
import { getTreeItems, getTreeString, getTreeValue, type JsonTree } from "../../core/json/tree.ts";
import type { CallTool } from "./call-tool.ts";
import { createBridgeTool } from "./tools.ts";

/** Serves MCP until standard input closes. */
export function serveTools(manifest: JsonTree, plans: ToolPlan[], callTool: CallTool): void {
  const getField = (name: string) => getTreeString(getTreeValue(manifest, name));
  const sources = getTreeItems(getTreeValue(manifest, "tools"));
  const tools = plans.map((plan) => createBridgeTool(plan, sources[plan.index]));
  const toolsByName = new Map(tools.map((tool) => [tool.definition.name, tool]));

  serveStdio(() => {
    const serverInfo = { name: getField("name"), version: getField("version"), description: getField("description") };
    const mcp = new McpServer(serverInfo, { capabilities: { tools: { listChanged: false } } });
    mcp.server.setRequestHandler("tools/list", () => ({ tools: tools.map(({ definition }) => definition) }));
    mcp.server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
      const tool = toolsByName.get(params.name);
      if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool: ${params.name}.`);
      const result = await callTool(tool, params.arguments ?? {}, mcpReq.signal);
      return mcp.server.projectCallToolResult(result, tool.definition.outputSchema);
    });
    return mcp;
  });
}
