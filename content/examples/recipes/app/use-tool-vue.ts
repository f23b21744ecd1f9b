import { onActivated, onBeforeUnmount, onDeactivated, onMounted } from "vue";
import { defineTool, type ToolDefinition } from "./define-tool";
import { registerPageTool } from "./register-tool";

export function useTool<Input = Record<string, unknown>>(tool: ToolDefinition<Input>) {
  let controller: AbortController | undefined;
  function registerTool() {
    if (controller) return; // In <KeepAlive>, mounting also activates.
    controller = new AbortController();
    registerPageTool(defineTool(tool), controller.signal);
  }
  function unregisterTool() {
    controller?.abort();
    controller = undefined;
  }
  onMounted(registerTool);
  onActivated(registerTool);
  onDeactivated(unregisterTool);
  onBeforeUnmount(unregisterTool);
}
