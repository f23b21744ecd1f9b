const metadata = {
  description: "Say when the shop is open.",
  inputSchema: { type: "object" },
  outputSchema: {},
};
const tool = {
  name: "opening_hours",
  ...metadata,
  naturalLanguageProperties: metadata,
  execute: () => ({ hours: "9 to 5" }),
};
document.modelContext?.registerTool(tool);
window.toolManager?.registerTool(tool);
