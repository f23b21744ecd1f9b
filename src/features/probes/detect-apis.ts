export const ENTRY_POINTS = ["window.toolManager", "document.modelContext", "navigator.modelContext"] as const;

export type EntryPoint = (typeof ENTRY_POINTS)[number];

/** Tests for `registerTool`, because an element whose id or name matches an entry point is also truthy. */
export function hasEntryPoint(target: Window, entryPoint: EntryPoint): boolean {
  const [ownerName, property] = entryPoint.split(".") as ["window" | "document" | "navigator", string];
  return typeof Reflect.get(target[ownerName], property)?.registerTool === "function";
}
