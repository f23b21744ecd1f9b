// No published package has the IDL that browsers implement, so these signatures are ours. `shipped.ts` lists the same
// members, the model fails if the two differ, and the tests compare that list with the browsers.

/** Chromium 156, plus the members that Chrome added up to 160. */
export const DOCUMENT_IDL = `
partial interface Document { [SecureContext, SameObject] readonly attribute ModelContext modelContext; };
[Exposed=Window, SecureContext] interface ModelContext : EventTarget {
  Promise<undefined> registerTool(ModelContextTool tool, optional ModelContextRegisterToolOptions options = {});
  Promise<sequence<RegisteredTool>> getTools(optional ModelContextGetToolOptions options = {});
  Promise<DOMString?> executeTool(RegisteredTool tool, optional object inputObject, optional ModelContextExecuteToolOptions options = {});
  undefined waitForToolsUntil(Promise<any> promise);
  attribute EventHandler ontoolchange;
  attribute EventHandler ontoolactivated;
  attribute EventHandler ontoolcancel;
};
dictionary ModelContextTool {
  required DOMString name; required DOMString description; required ToolExecuteCallback execute;
  USVString title; object inputSchema; object outputSchema; ToolAnnotations annotations;
};
dictionary ToolAnnotations {
  boolean readOnlyHint = false; boolean untrustedContentHint = false;
  boolean consequentialHint = false; boolean debugging = false;
};
callback ToolExecuteCallback = Promise<any> (object inputObject, ToolExecuteCallbackOptions options);
dictionary ToolExecuteCallbackOptions { required AbortSignal signal; };
dictionary ModelContextRegisterToolOptions { AbortSignal signal; sequence<USVString> exposedTo; };
dictionary ModelContextGetToolOptions { sequence<USVString> fromOrigins; };
dictionary ModelContextExecuteToolOptions { AbortSignal signal; };
dictionary RegisteredTool {
  required DOMString name; required DOMString description; required USVString origin; required Window window;
  DOMString title; object inputSchema; ToolAnnotations annotations;
  object? outputSchema; WindowProxy? source;
};
[Exposed=Window, SecureContext] interface ToolActivatedEvent : Event {
  constructor(DOMString type, optional ToolActivatedEventInit eventInitDict = {});
  readonly attribute DOMString toolName;
};
dictionary ToolActivatedEventInit : EventInit { DOMString toolName = ""; };
[Exposed=Window, SecureContext] interface ToolCancelEvent : Event {
  constructor(DOMString type, optional ToolCancelEventInit eventInitDict = {});
  readonly attribute DOMString toolName;
};
dictionary ToolCancelEventInit : EventInit { DOMString toolName = ""; };
`;

/** The declarative API's additions to `SubmitEvent`. */
export const FORM_IDL = `
partial interface SubmitEvent {
  readonly attribute boolean agentInvoked;
  undefined respondWith(Promise<any> response);
};
`;

/** Firefox's prototype as it behaves, plus the methods that only early drafts and early Chrome versions had. */
export const NAVIGATOR_IDL = `
partial interface Navigator { readonly attribute ModelContext modelContext; };
interface ModelContext {
  undefined registerTool(ModelContextTool tool);
  undefined unregisterTool(DOMString name);
  sequence<ModelContextTool> getTools();
  Promise<any> invokeTool(DOMString name, optional object input, optional InvokeToolOptions options = {});
  undefined provideContext(optional ModelContextOptions options = {});
  undefined clearContext();
};
dictionary InvokeToolOptions { AbortSignal signal; };
dictionary ModelContextOptions { sequence<ModelContextTool> tools = []; };
interface ModelContextClient { Promise<any> requestUserInteraction(UserInteractionCallback callback); };
callback UserInteractionCallback = Promise<any> ();
`;
