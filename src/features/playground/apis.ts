/** The forms of the API that a page can run under. Each key is a value of the `api` query parameter. */
export const APIS = {
  chrome: { label: "Chrome's API", phrase: "Chrome's API", entryPoint: "document.modelContext" },
  draft: { label: "Current draft", phrase: "the current draft", entryPoint: "window.toolManager" },
  minimal: { label: "Minimal host", phrase: "the minimal host", entryPoint: "document.modelContext" },
};

export type ApiId = keyof typeof APIS;
