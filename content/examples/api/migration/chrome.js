const controller = new AbortController();

await document.modelContext?.registerTool({
  name: "get_page_title",
  description: "Return the page's title.",
  annotations: { readOnlyHint: true },
  execute: () => ({ title: document.title }),
}, { signal: controller.signal });
