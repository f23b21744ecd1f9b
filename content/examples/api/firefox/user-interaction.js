navigator.modelContext?.registerTool({
  name: "ask_permission",
  description: "Ask the user whether to continue. Returns the decision.",
  execute: (_input, client) => client.requestUserInteraction(
    async () => ({ isAllowed: confirm("Continue?") }),
  ),
});

const result = await navigator.modelContext?.invokeTool("ask_permission", {});
console.log(typeof result?.isAllowed); // Logs: boolean
