async function registerTools() {
  const response = await fetch("/settings.json");
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const { currency } = await response.json();
  await document.modelContext?.registerTool({
    name: "get_currency",
    description: "Return the currency that this shop's prices are in.",
    execute: () => ({ currency }),
  });
}

const registration = registerTools();
document.modelContext?.waitForToolsUntil?.(registration);
await registration;
console.log((await document.modelContext?.getTools())?.length); // Logs: 1
