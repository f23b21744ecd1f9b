const metadata = {
  description: "Say when the shop is open.",
  inputSchema: { type: "object" },
  outputSchema: {},
};
const api = document.modelContext ?? window.toolManager;
api?.registerTool({
  name: "opening_hours",
  ...metadata,
  naturalLanguageProperties: metadata,
  execute: () => ({ hours: "9 to 5" }),
});
