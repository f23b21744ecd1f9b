// Load with <script type="module">. Without an API, it does nothing.
const controller = new AbortController(); // abort() unregisters the tool.
const { signal } = controller;
const name = "search_products";
const metadata = {
  description: "Find products by keyword. Returns the products that match.",
  inputSchema: {
    type: "object",
    properties: {
      query: { type: "string", description: "Words to look for" },
    },
    required: ["query"],
  },
  outputSchema: {},
  annotations: { readOnlyHint: true, effectHint: "none" },
};
const execute = ({ query }, { signal } = {}) => searchProducts(query, signal)
  .catch((error) => ({ isError: true, error: error.message }));

try {
  const api = [
    globalThis.document?.modelContext,
    globalThis.toolManager,
    globalThis.navigator?.modelContext,
  ].find((api) => typeof api?.registerTool === "function");
  signal.addEventListener("abort", () => api?.unregisterTool?.(name));
  await api?.registerTool(
    { name, execute, signal, ...metadata, naturalLanguageProperties: metadata },
    { signal },
  );
} catch (error) {
  if (!signal.aborted) console.warn(error);
}

async function searchProducts(query, signal) {
  if (typeof query !== "string" || !query.trim()) {
    throw new Error("Send query as a non-empty string.");
  }
  const response = await fetch("/api/mcp/search_products", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ query }),
    redirect: "error", // A 301 or 302 would turn this POST into a GET.
    signal,
  });
  const text = await response.text();
  if (response.ok) return text ? JSON.parse(text) : { done: true };
  throw new Error(`HTTP ${response.status}: ${text.slice(0, 300)}`);
}
