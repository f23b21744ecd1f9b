interface Navigator {
  /**
   * The only entry point in Firefox's prototype. Its `registerTool` returns undefined, so do not call `.then()` on it.
   */
  readonly modelContext?: WebMCP.ModelContext;
}
