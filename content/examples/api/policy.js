if (document.modelContext) {
  const frame = document.createElement("iframe");
  frame.allow = "tools 'none'"; // The same policy, for one frame.
  document.body.append(frame);

  await frame.contentDocument.modelContext.getTools().catch((error) => {
    console.log(error.name); // Logs: NotAllowedError
  });
}
