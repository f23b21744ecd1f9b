// Registers a tool until `signal` aborts. Without the API, it does nothing.
export async function registerPageTool(tool, signal) {
  const modelContext = document.modelContext ?? navigator.modelContext;
  if (!modelContext || signal.aborted) return;

  // Returns anything that the tool throws to the agent as data.
  async function execute(input, options) {
    try {
      const result = await tool.execute(input, { signal: options?.signal });
      // In the current draft, returning nothing gives null. This is clearer.
      return result ?? { done: true };
    } catch (error) {
      return { isError: true, error: String(error?.message ?? error) };
    }
  }

  // Firefox's prototype ignores the signal, and has this method instead.
  const unregister = () => modelContext.unregisterTool?.(tool.name);
  signal.addEventListener("abort", unregister);
  try {
    await modelContext.registerTool({ ...tool, execute }, { signal });
  } catch (error) {
    // Ignore the AbortError from an aborted registration.
    if (!signal.aborted) console.warn(error);
  }
}
