await document.modelContext?.registerTool({
  name: "list_reviews",
  description: "Return the text of the customer reviews on this page.",
  // Read-only, and the result contains user-generated content.
  annotations: { readOnlyHint: true, untrustedContentHint: true },
  execute: () => ({
    reviews: [...document.querySelectorAll(".review")]
      .map((review) => review.textContent),
  }),
});

const [tool] = await document.modelContext?.getTools() ?? [];
console.log(tool?.annotations.consequentialHint); // Logs: false
