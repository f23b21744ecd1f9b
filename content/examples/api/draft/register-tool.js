await window.toolManager?.registerTool?.({
  name: "count_words",
  naturalLanguageProperties: {
    title: "Count words",
    description: "Count the words in a text. Returns the count.",
    inputSchema: {
      type: "object",
      properties: { text: { type: "string", description: "Any text" } },
      required: ["text"],
    },
    outputSchema: {
      type: "object",
      properties: { count: { type: "integer" } },
    },
    annotations: { effectHint: "none" },
  },
  execute({ text }) {
    if (typeof text !== "string") throw new TypeError("Send text as a string.");
    return { count: text.match(/\S+/g)?.length ?? 0 };
  },
});
