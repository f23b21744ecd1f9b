await document.modelContext?.registerTool({
  name: "count_words",
  description: "Count the words in a text. Returns the count.",
  inputSchema: {
    type: "object",
    properties: { text: { type: "string", description: "Any text" } },
    required: ["text"],
  },
  execute: ({ text }) => typeof text === "string"
    ? { count: text.match(/\S+/g)?.length ?? 0 }
    : { isError: true, error: "Send text as a string." },
});

const tools = await document.modelContext?.getTools();
const tool = tools?.find(({ name }) => name === "count_words");
if (tool) {
  const input = { text: "red shoes" };
  const json = await document.modelContext.executeTool(tool, input);
  console.log(JSON.parse(json).count); // Logs: 2
}
