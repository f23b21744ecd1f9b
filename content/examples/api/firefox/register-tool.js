const { modelContext } = navigator;

if (modelContext) {
  modelContext.registerTool({
    name: "get_page_language",
    description: "Return the language of the page that the user has open.",
    execute: () => ({ language: document.documentElement.lang }),
  });
  const result = await modelContext.invokeTool("get_page_language", {});
  console.log(result.language); // Logs: en

  modelContext.unregisterTool("get_page_language");
  console.log(modelContext.getTools().length); // Logs: 0
}
