const metadata = {
  description: "Say when the shop is open.",
  inputSchema: { type: "object" },
  outputSchema: {},
  annotations: { readOnlyHint: true, effectHint: "read-only" },
};
const api = document.modelContext ?? window.toolManager;
api?.registerTool({
  name: "opening_hours",
  ...metadata,
  naturalLanguageProperties: metadata,
  execute: () => ({ hours: "9 to 5" }),
});
