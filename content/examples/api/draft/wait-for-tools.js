async function registerTools() {
  const response = await fetch("/settings.json");
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const { currency } = await response.json();
  await window.toolManager?.registerTool?.({
    name: "get_currency",
    naturalLanguageProperties: {
      description: "Return the currency that this shop's prices are in.",
      inputSchema: { type: "object" },
      outputSchema: {},
    },
    execute: () => ({ currency }),
  });
}

window.toolManager?.waitForToolsUntil?.(registerTools());
