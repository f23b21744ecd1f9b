await window.toolManager?.registerTool?.({
  name: "list_reviews",
  naturalLanguageProperties: {
    description: "Return the text of the customer reviews on this page.",
    inputSchema: { type: "object" },
    outputSchema: { type: "array", items: { type: "string" } },
    annotations: {
      effectHint: "none",
      outputTrustHint: "untrusted",
      audienceHint: "user",
    },
  },
  execute: () => [...document.querySelectorAll(".review")]
    .map((review) => review.textContent),
});
