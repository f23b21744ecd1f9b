const metadata = {
  description: "Say when the shop is open.",
  inputSchema: { type: "object" },
  outputSchema: {},
};
window.toolManager?.registerTool({
  name: "opening_hours",
  naturalLanguageProperties: metadata,
  execute: () => ({ hours: "9 to 5" }),
});
