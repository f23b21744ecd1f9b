await document.modelContext.registerTool({
  name: "opening_hours",
  description: "Returns the opening hours.",
  execute: () => "9 to 5",
});
document.modelContext.unregisterTool("opening_hours");
