import { onMount } from "svelte";
import { defineTool, type ToolDefinition } from "./define-tool";
import { registerPageTool } from "./register-tool";

export function useTool<Input = Record<string, unknown>>(tool: ToolDefinition<Input>) {
  onMount(() => {
    const controller = new AbortController();
    registerPageTool(defineTool(tool), controller.signal);
    return () => controller.abort();
  });
}
