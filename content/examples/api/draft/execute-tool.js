if ("ToolSource" in window) {
  const source = new ToolSource(window);
  source.addEventListener("change", async () => {
    const tool = source.tools.find(({ name }) => name === "double");
    const signal = AbortSignal.timeout(5000);
    const result = await tool?.execute({ number: 21 }, { signal });
    console.log(result?.number); // Logs: 42
  }, { once: true });

  await window.toolManager.registerTool({
    name: "double",
    execute: ({ number }) => ({ number: number * 2 }),
  });
}
