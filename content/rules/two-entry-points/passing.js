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
const api = document.modelContext ?? window.toolManager;
api?.registerTool(tool);
