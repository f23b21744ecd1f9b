document.modelContext.provideContext({
  tools: [{ name: "opening_hours", description: "Returns the opening hours.", execute: () => "9 to 5" }],
});
