const controller = new AbortController();

await window.toolManager?.registerTool?.({
  name: "get_page_title",
  naturalLanguageProperties: {
    description: "Return the page's title.",
    inputSchema: { type: "object" },
    outputSchema: {},
    annotations: { effectHint: "none" },
  },
  execute: () => ({ title: document.title }),
  signal: controller.signal,
});
