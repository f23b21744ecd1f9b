if ("ToolSource" in window) {
  const source = new ToolSource(window);
  console.log(source.tools.length); // Logs: 0

  source.addEventListener("change", () => {
    for (const tool of source.tools) {
      const isForAgents = tool.inputSchema !== null;
      console.log(tool.name, isForAgents); // Logs: ping false
    }
  });
  // Without naturalLanguageProperties, only scripts can call a tool.
  await window.toolManager.registerTool({ name: "ping", execute: () => "pong" });
}
