document.modelContext?.addEventListener("toolchange", async () => {
  const tools = await document.modelContext.getTools();
  console.log(tools.map(({ name }) => name).join()); // Logs: get_page_title
});

await document.modelContext?.registerTool({
  name: "get_page_title",
  description: "Return the title of the page that the user has open.",
  execute: () => ({ title: document.title }),
});
