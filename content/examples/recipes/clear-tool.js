// #region tool
const tool = {
  name: "find_products",
  description:
    "Find products by keyword. " +
    "Returns the five cheapest, " +
    "and how many match in all.",
  inputSchema: {
    type: "object",
    properties: {
      query: {
        type: "string",
        description: "Words to find",
      },
      max_price: {
        type: "number",
        description: "In US dollars",
      },
    },
    required: ["query"],
  },
  annotations: { readOnlyHint: true },
  execute: (input) =>
    findProducts(input)
      .catch((error) => ({
        isError: true,
        error: error.message,
      })),
};
// #endregion

// #region implementation
async function findProducts({ query, max_price = Infinity }) {
  if (typeof query !== "string" || !query.trim()) {
    throw new Error('Send query as words to find, such as "red shoes".');
  }
  if (typeof max_price !== "number") {
    throw new Error("Send max_price as a number of US dollars, or omit it.");
  }
  const matches = (await fetchProducts(query))
    .filter(({ price }) => price <= max_price)
    .sort((a, b) => a.price - b.price);
  // An empty result is not an error.
  return { products: matches.slice(0, 5), total: matches.length };
}
// #endregion

async function fetchProducts(query) {
  const response = await fetch("/api/mcp/search_products", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ query, limit: 1000 }),
    redirect: "error", // A 301 or 302 would turn this POST into a GET.
  });
  const text = await response.text();
  if (response.ok) return JSON.parse(text).products;
  throw new Error(`HTTP ${response.status}: ${text.slice(0, 300)}`);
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
