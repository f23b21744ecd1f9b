const registerHoursTool = () =>
  document.modelContext?.registerTool({
    name: "opening_hours",
    description: "Returns the opening hours.",
    execute: () => "9 to 5",
  });
if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", registerHoursTool);
else registerHoursTool();
