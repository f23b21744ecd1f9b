import { useEffect, useLayoutEffect, useRef } from "react";
import { defineTool, parseInput, type ToolDefinition } from "./define-tool";
import { registerPageTool } from "./register-tool";

export function useTool<Input = Record<string, unknown>>(tool: ToolDefinition<Input>) {
  // Calls use the latest props and state, without registering again.
  const latest = useRef(tool);
  useLayoutEffect(() => { latest.current = tool; });

  const metadataJson = JSON.stringify(defineTool(tool));
  useEffect(() => {
    const controller = new AbortController();
    registerPageTool({
      ...JSON.parse(metadataJson),
      async execute(input, options) {
        const value = await parseInput(latest.current.inputSchema, input);
        return latest.current.execute(value, options);
      },
    }, controller.signal);
    return () => controller.abort();
  }, [metadataJson]);
}
