const controller = new AbortController();

await window.toolManager?.registerTool?.({
  name: "get_page_title",
  naturalLanguageProperties: {
    description: "Return the title of the page that the user has open.",
    inputSchema: { type: "object" },
    outputSchema: {},
  },
  execute: () => ({ title: document.title }),
  signal: controller.signal,
});

controller.abort(); // Unregisters the tool.
