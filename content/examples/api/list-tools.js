await document.modelContext?.registerTool({
  name: "get_page_title",
  description: "Return the title of the page that the user has open.",
  execute: () => ({ title: document.title }),
});

for (const tool of await document.modelContext?.getTools() ?? []) {
  console.log(tool.name); // Logs: get_page_title
  console.log((tool.source ?? tool.window) === window); // Logs: true
}
