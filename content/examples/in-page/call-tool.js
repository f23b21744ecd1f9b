try {
  // List the tools before each call, and pass one of the entries.
  const tools = await listTools();
  console.log("Tools:", tools.map(({ name }) => name).join(", ") || "none");

  const tool = tools.find(({ name }) => name === "search_products");
  if (tool) console.log(await callTool(tool, { query: "red shoes" }));
} catch (error) {
  console.warn("The call failed:", error.name);
}

async function listTools() {
  const modelContext = globalThis.document?.modelContext;
  if (modelContext || !globalThis.ToolSource) {
    const api = modelContext ?? globalThis.navigator?.modelContext;
    return await api?.getTools?.() ?? [];
  }
  // The draft's list arrives later, and no event fires if it is empty.
  const source = new ToolSource(window);
  await new Promise((resolve) => {
    source.onchange = resolve;
    setTimeout(resolve, 1000);
  });
  return source.tools;
}

async function callTool(tool, input) {
  if (document.modelContext) {
    // Only this API returns the result as a string.
    return JSON.parse(await document.modelContext.executeTool(tool, input));
  }
  if (window.ToolSource) return tool.execute(input);
  return navigator.modelContext.invokeTool(tool.name, input); // Firefox
}
