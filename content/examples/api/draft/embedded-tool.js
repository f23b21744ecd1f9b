// In https://widget.example, which https://shop.example embeds with
// <iframe src="https://widget.example" allow="tool-composition">
await window.toolManager?.registerTool?.({
  name: "get_widget_title",
  naturalLanguageProperties: {
    description: "Return the title of the embedded widget.",
    inputSchema: { type: "object" },
    outputSchema: {},
  },
  execute: () => ({ title: document.title }),
  composedUnderAncestorOrigins: ["https://shop.example"],
});
