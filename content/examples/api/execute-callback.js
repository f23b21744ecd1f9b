await document.modelContext?.registerTool({
  name: "get_page_source",
  description: "Download this page again. Returns the start of its HTML.",
  async execute(_input, { signal } = {}) {
    const response = await fetch(location.href, { signal });
    if (!response.ok) {
      return { isError: true, error: `HTTP ${response.status}` };
    }
    return { html: (await response.text()).slice(0, 15) };
  },
});

const tools = await document.modelContext?.getTools();
const tool = tools?.find(({ name }) => name === "get_page_source");
const result = await document.modelContext?.executeTool(tool, {});
console.log(result); // Logs: {"html":"<!DOCTYPE html>"}
