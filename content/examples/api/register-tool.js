const controller = new AbortController();

await document.modelContext?.registerTool({
  name: "get_page_title",
  description: "Return the title of the page that the user has open.",
  inputSchema: { type: "object", properties: {} },
  annotations: { readOnlyHint: true },
  execute: () => ({ title: document.title }),
}, { signal: controller.signal });
console.log((await document.modelContext?.getTools())?.length); // Logs: 1

controller.abort(); // Unregisters the tool.
console.log((await document.modelContext?.getTools())?.length); // Logs: 0
