// Load with <script type="module">. Without an API, it does nothing.
const stockController = new AbortController(); // abort() unregisters the tool.

await registerPageTool({
  name: "check_stock",
  title: "Check stock",
  description: "Look up one product's stock. Call it before promising a " +
    "delivery. Returns the quantity on hand.",
  inputSchema: {
    type: "object",
    properties: {
      sku: { type: "string", description: "SKU from search_products" },
    },
    required: ["sku"],
  },
  annotations: { readOnlyHint: true },
  execute: ({ sku }, { signal }) => checkStock(sku, signal),
}, stockController.signal);

async function checkStock(sku, signal) {
  // The browser does not check arguments against the schema.
  if (typeof sku !== "string" || !sku.trim()) {
    throw new Error("Send sku as a non-empty string.");
  }
  const response = await fetch("/api/mcp/check_stock", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ sku }),
    redirect: "error", // A 301 or 302 would turn this POST into a GET.
    signal,
  });
  const text = await response.text(); // Empty after a 204.
  if (response.ok) return text ? JSON.parse(text) : { done: true };
  throw new Error(`HTTP ${response.status}: ${text.slice(0, 300)}`);
}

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
