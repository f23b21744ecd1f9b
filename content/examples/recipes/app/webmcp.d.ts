/// <reference types="webmcp-types" />

// The older entry point, and the only one in Firefox's prototype.
interface Navigator {
  readonly modelContext?: WebMCP.ModelContext;
}

// The declarative API, which only Chromium has.
interface SubmitEvent {
  readonly agentInvoked?: boolean;
  respondWith(result: unknown): void;
}
