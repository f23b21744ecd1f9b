// An example of poor tool design. clear-tool.js is the improved version.
// #region tool
const tool = {
  name: "data",
  description: "Gets data.",
  inputSchema: {
    type: "object",
    properties: { q: {}, n: {} },
  },
  async execute({ q, n }) {
    const all = await search(q);
    const found = all.filter(
      (item) => item.price <= n);
    if (!found.length) throw "E42";
    return found;
  },
};
// #endregion

async function search(query) {
  const response = await fetch("/api/mcp/search_products", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ query }),
  });
  return (await response.json()).products;
}

const controller = new AbortController(); // abort() unregisters the tool.
await registerPageTool(tool, controller.signal);

// #region helper
// Registers a tool until `signal` aborts. Without an API, it does nothing.
async function registerPageTool(
  tool,
  signal = new AbortController().signal,
) {
  if (typeof document === "undefined" || signal.aborted) return;
  const api = [
    document.modelContext,
    window.toolManager,
    navigator.modelContext,
  ].find((candidate) => typeof candidate?.registerTool === "function");
  if (!api) return;

  // Returns anything that the tool throws to the agent as data.
  async function execute(input, options) {
    try {
      // Some hosts cannot unregister a tool.
      if (signal.aborted) throw new Error("This tool is no longer available.");
      const result = await tool.execute(input, { signal: options?.signal });
      return result ?? { done: true };
    } catch (error) {
      const message = error?.message ?? error;
      return { isError: true, error: String(message) };
    }
  }

  // toolManager reads these, and hides a tool without them from agents.
  const hints = tool.annotations ?? {};
  const naturalLanguageProperties = {
    title: tool.title,
    description: tool.description,
    inputSchema: tool.inputSchema ?? { type: "object" },
    outputSchema: tool.outputSchema ?? {},
    annotations: {
      ...(hints.readOnlyHint && { effectHint: "none" }),
      ...(hints.consequentialHint && { effectHint: "consequential" }),
      ...(hints.untrustedContentHint && { outputTrustHint: "untrusted" }),
      ...(hints.debugging && { audienceHint: "developer" }),
    },
  };
  try {
    const registration = api.registerTool(
      { ...tool, execute, signal, naturalLanguageProperties },
      { signal },
    );
    // Firefox's prototype ignores the signal.
    signal.addEventListener("abort", () => api.unregisterTool?.(tool.name));
    await registration;
  } catch (error) {
    if (!signal.aborted) console.warn(`${tool.name} is not registered:`, error);
  }
}
// #endregion
