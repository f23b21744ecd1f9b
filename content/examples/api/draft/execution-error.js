if ("ToolSource" in window) {
  const source = new ToolSource(window);
  source.addEventListener("change", async () => {
    try {
      await source.tools.find(({ name }) => name === "reserve")?.execute();
    } catch (error) {
      console.log(error.name); // Logs: ToolExecutionError
      console.log(error.message); // Logs: Send seats as a positive integer.
      console.log(error.cause instanceof RangeError); // Logs: true
    }
  }, { once: true });

  await window.toolManager.registerTool({
    name: "reserve",
    execute({ seats }) {
      if (Number.isInteger(seats) && seats > 0) return { seats };
      throw new RangeError("Send seats as a positive integer.");
    },
  });
}
