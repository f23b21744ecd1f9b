// The names that the rules and the analyzer need from the current draft. A test compares them with the draft's IDL.

export const DRAFT_MEMBERS = {
  ToolManager: ["registerTool", "waitForToolsUntil"],
  ToolManagerTool: [
    "name",
    "execute",
    "naturalLanguageProperties",
    "exposedToOrigins",
    "composedUnderAncestorOrigins",
    "signal",
  ],
  NaturalLanguageProperties: ["title", "description", "inputSchema", "outputSchema", "annotations"],
};

/** The enum values of each member of the draft's `ToolAnnotations`. */
export const DRAFT_HINT_VALUES = {
  effectHint: ["unknown", "none", "modifies", "consequential"],
  outputTrustHint: ["unknown", "trusted", "untrusted"],
  audienceHint: ["unknown", "user", "developer"],
};

/** Each boolean hint of `document.modelContext`, with the draft's hint and value that mean the same as `true`. */
export const HINT_COUNTERPARTS = [
  { booleanHint: "consequentialHint", enumHint: "effectHint", enumValue: "consequential" },
  { booleanHint: "readOnlyHint", enumHint: "effectHint", enumValue: "none" },
  { booleanHint: "untrustedContentHint", enumHint: "outputTrustHint", enumValue: "untrusted" },
  { booleanHint: "debugging", enumHint: "audienceHint", enumValue: "developer" },
] as const;
