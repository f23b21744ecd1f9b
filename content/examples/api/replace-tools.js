let controller;

// Replaces provideContext({ tools }). With [], it replaces clearContext().
async function replaceTools(tools) {
  controller?.abort();
  controller = new AbortController();
  const { signal } = controller;
  try {
    await Promise.all(tools.map((tool) =>
      document.modelContext?.registerTool(tool, { signal })));
  } catch (error) {
    if (!signal.aborted) throw error; // A later call may have aborted it.
  }
}

await replaceTools([{
  name: "get_page_title",
  description: "Return the title of the page that the user has open.",
  execute: () => ({ title: document.title }),
}]);
await replaceTools([]);
console.log((await document.modelContext?.getTools())?.length); // Logs: 0
