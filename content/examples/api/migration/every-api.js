const controller = new AbortController(); // abort() unregisters the tool.
const { signal } = controller;

const name = "get_page_title";
const metadata = {
  description: "Return the title of the page that the user has open.",
  inputSchema: { type: "object", properties: {} },
  outputSchema: { type: "object" },
  annotations: { readOnlyHint: true, effectHint: "none" },
};
const execute = () => ({ title: document.title });

const api = [document.modelContext, window.toolManager, navigator.modelContext]
  .find((candidate) => typeof candidate?.registerTool === "function");

// Firefox's prototype ignores the signal.
signal.addEventListener("abort", () => api?.unregisterTool?.(name));
try {
  await api?.registerTool(
    { name, execute, signal, ...metadata, naturalLanguageProperties: metadata },
    { signal },
  );
} catch (error) {
  if (!signal.aborted) console.warn(`Could not register ${name}:`, error);
}
