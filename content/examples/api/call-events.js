const { modelContext } = document;
const controller = new AbortController();

modelContext?.addEventListener("toolactivated", (event) => {
  console.log("Started", event.toolName); // Logs: Started wait_for_click
  controller.abort();
});
modelContext?.addEventListener("toolcancel", (event) => {
  console.log("Canceled", event.toolName); // Logs: Canceled wait_for_click
});

await modelContext?.registerTool({
  name: "wait_for_click",
  description: "Wait until the user clicks anywhere in the page.",
  execute: (_input, { signal } = {}) => new Promise((resolve) => {
    const options = { once: true, signal };
    addEventListener("click", () => resolve({ clicked: true }), options);
  }),
});
const tools = await modelContext?.getTools();
const tool = tools?.find(({ name }) => name === "wait_for_click");
await modelContext?.executeTool(tool, {}, { signal: controller.signal })
  .catch((error) => { if (error.name !== "AbortError") throw error; });
